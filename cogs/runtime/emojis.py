"""Uploads the card faces as application emojis. Until the set is whole, tables use text."""

import logging

from blackjack.art.jobs import card_emojis
from cogs.core.base_bot import BaseBot
from cogs.core.faces import EMOJI_NAMES
from cogs.runtime.chores import Lease

log = logging.getLogger(__name__)


async def load_emojis(bot: BaseBot, lease: Lease) -> bool:
    have = await _fetch(bot)
    if not have.keys() >= set(EMOJI_NAMES.values()):
        if not await lease.take():
            return False
        # The last holder may have added some between the look and the lease.
        have = await _fetch(bot)
        missing = [card for card, name in EMOJI_NAMES.items() if name not in have]
        for card, image in zip(missing, await bot.workers.quick.run(card_emojis, missing), strict=True):
            # A rate limit can outlast the lease, and then another process has taken over.
            if not await lease.take():
                return False
            emoji = await bot.create_application_emoji(name=EMOJI_NAMES[card], image=image)
            have[emoji.name] = str(emoji)
        log.info("Uploaded %d card emojis.", len(missing))
    bot.emoji_faces = {card.face: have[name] for card, name in EMOJI_NAMES.items()}
    return True


async def _fetch(bot: BaseBot) -> dict[str, str]:
    return {emoji.name: str(emoji) for emoji in await bot.fetch_application_emojis()}
