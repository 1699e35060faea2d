"""The checkable deal, before and after."""

from dataclasses import replace
from urllib.parse import urlencode

import discord

from blackjack.wallet.fairness import NO_DEAL_ID, Commitment, Proof
from cogs.core.buttons import Button, LinkButton
from cogs.core.faces import write
from cogs.core.message import BLUE, Message
from cogs.core.voice import Voice
from cogs.wallet import controls

_LONGEST_LINK = 512
_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")


def commitment(say: Voice, found: Commitment, *, changed: bool) -> Message:
    embed = discord.Embed(
        title=say("A deal you can check"),
        description=say(
            "Your next shuffle comes from a secret number, the server seed, which is already drawn. "
            "Its fingerprint, or hash, is below.\n"
            "1. Note the hash.\n"
            "2. Play a round, then press **Review** and **Check deal**, which reveals the seed.\n"
            "3. Run the line shown there, or follow its link if it has one. It checks the hash and the cards."
        ),
        colour=BLUE,
    )
    embed.add_field(name=say("Next round's hash (SHA-256)"), value=f"`{found.next_hash}`", inline=False)
    if found.seated:
        text = say(
            "The hash above is for your next solo round. Your table shows its own between rounds. "
            "It stirs in each player's seed, and **Check deal** shows them to the others."
        )
        embed.add_field(name=say.label("heading", "At a shared table"), value=text, inline=False)
    if found.open_hash:
        embed.add_field(name=say("Hash of the round in play"), value=f"`{found.open_hash}`", inline=False)
    if changed and not found.player_seed:
        yours = say("Removed, from your next round on.")
    elif not found.player_seed:
        yours = say("None yet. Stir your own into every shuffle with `/fair seed:lucky_7`.")
    elif changed:
        yours = say("Now `{seed}`, from your next round on.", seed=found.player_seed)
    else:
        yours = say(
            "`{seed}` is stirred into every shuffle. `/fair clear:True` removes it.", seed=found.player_seed
        )
    return Message(embed=embed.add_field(name=say("Your seed"), value=yours, inline=False))


def with_check_button(say: Voice, review: Message, round_id: int) -> Message:
    check = Button(say.label("button", "Check deal"), controls.CheckDeal(round_id))
    return replace(review, rows=[*review.rows, [check]])


def proof(say: Voice, found: Proof, verify_url: str | None) -> Message:
    embed = discord.Embed(
        title=say("A deal you can check"),
        description=say(
            "These cards were dealt, in this order, starting with the dealer's two: {cards}",
            cards=write(found.cards),
        ),
        colour=BLUE,
    )
    add_proof(say, embed, found)
    if not verify_url:
        return Message(embed=embed)
    return Message(
        embed=embed, rows=[[LinkButton(say.label("button", "Check in browser"), _link(verify_url, found))]]
    )


def add_proof(say: Voice, embed: discord.Embed, found: Proof) -> None:
    # A shared round's seed can begin with a dash, and only = keeps that from reading as an option.
    options = (f"--{name}{'=' if value[0] == '-' else ' '}{value}" for name, value in _values(found).items())
    if found.committed:
        lead = say("This repeats the shuffle on any computer with the bot's code. `/fair` explains.")
    elif found.deal_id == NO_DEAL_ID:
        lead = say(
            "Nobody placed a bet on this hand, so the bot could have picked its shuffle in advance. "
            "You can still repeat it."
        )
    else:
        lead = say("This was a first round, so it had no earlier hash. You can still repeat its shuffle.")
    line = f"`python bot.py verify {' '.join(options)}`"
    embed.add_field(name=say("Check this deal"), value=f"{lead}\n{line}", inline=False)
    if found.next_hash:
        embed.add_field(name=say("Next round's hash"), value=f"`{found.next_hash}`", inline=False)


def _values(found: Proof) -> dict[str, str]:
    values = {
        "hash": found.hash,
        "seed": found.server_seed,
        # Where no seat had a seed, the number of seats says it all.
        "player-seed": found.player_seed.strip("-") and found.player_seed,
        "deal": str(found.deal_id),
        "decks": str(found.decks),
        "seats": str(found.seats) if found.seats > 1 else "",
        "shown": " ".join(card.face for card in found.cards).translate(_SUIT_LETTERS),
    }
    return {name: value for name, value in values.items() if value}


def _link(page: str, found: Proof) -> str:
    """The values go in the fragment, which a browser never sends. Too many, and the line has to be pasted."""
    link = f"{page}#{urlencode(_values(found))}"
    return link if len(link) <= _LONGEST_LINK else page
