"""The checkable deal, before and after."""

from dataclasses import replace
from functools import cache
from html import escape
from pathlib import Path
from urllib.parse import urlencode

import discord

from blackjack.wallet.fairness import NO_DEAL_ID, Commitment, Proof
from cogs.core.buttons import Button, LinkButton
from cogs.core.faces import write
from cogs.core.message import BLUE, File, Message
from cogs.core.voice import Voice
from cogs.wallet import controls

_PAGE = "verify.html"
_BOX = '<textarea id="line" rows="9" autocapitalize="off" spellcheck="false">'
"""The attached page comes with the line already in this box, as copying from an embed is hard on a phone."""
_LONGEST_LINK = 512
_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")


def commitment(say: Voice, found: Commitment, *, changed: bool) -> Message:
    embed = discord.Embed(
        title=say("A deal you can check"),
        description=say(
            "Your next shuffle comes from a secret number, the server seed. "
            "I have already chosen this seed. Its fingerprint, called a hash, is below.\n"
            "1. Copy the hash, or take a screenshot.\n"
            "2. Play a round. Press **Review**, then **Check deal**, to see the seed.\n"
            "3. Open the page that I give you. "
            "The page checks that the seed matches your hash and your cards."
        ),
        colour=BLUE,
    )
    embed.add_field(name=say("Next round's hash (SHA-256)"), value=f"`{found.next_hash}`", inline=False)
    if found.seated:
        text = say(
            "The hash above is for your next solo round. A shared table shows its own hash between rounds. "
            "The table's shuffle uses every player's seed, and **Check deal** shows your seed to the others."
        )
        embed.add_field(name=say.label("heading", "At a shared table"), value=text, inline=False)
    if found.open_hash:
        # Translators: a hash is the fingerprint of a seed.
        embed.add_field(name=say("Hash of the round in play"), value=f"`{found.open_hash}`", inline=False)
    if changed and not found.player_seed:
        yours = say("Your seed is removed, starting with your next round.")
    elif not found.player_seed:
        yours = say("You have no seed yet. To add your own seed to every shuffle, type `/fair seed:lucky_7`.")
    elif changed:
        yours = say("Your seed is `{seed}`, starting with your next round.", seed=found.player_seed)
    else:
        yours = say(
            "Every shuffle uses your seed, `{seed}`. To remove it, type `/fair clear:True`.",
            seed=found.player_seed,
        )
    return Message(embed=embed.add_field(name=say("Your seed"), value=yours, inline=False))


def with_check_button(say: Voice, review: Message, round_id: int) -> Message:
    check = Button(say.label("button", "Check deal"), controls.CheckDeal(round_id))
    return replace(review, rows=[*review.rows, [check]])


def proof(say: Voice, found: Proof, verify_url: str | None) -> Message:
    dealt = say(
        "These cards were dealt, in this order, starting with the dealer's two: {cards}",
        cards=write(found.cards),
    )
    how = (
        say("To check the shuffle, press **Check in browser**.")
        if verify_url
        else say("To check the shuffle, download the attached file and open it in a web browser.")
    )
    embed = discord.Embed(
        title=say("A deal you can check"),
        description="\n".join([dealt, *_cannot_prove(say, found), how]),
        colour=BLUE,
    )
    line = _line(found)
    embed.add_field(
        name=say("Or run this on a computer with the bot's code"), value=f"`{line}`", inline=False
    )
    if found.next_hash:
        embed.add_field(name=say("Next round's hash"), value=f"`{found.next_hash}`", inline=False)
    if verify_url:
        link = LinkButton(say.label("button", "Check in browser"), _link(verify_url, found))
        return Message(embed=embed, rows=[[link]])
    return Message(embed=embed, file=File(_PAGE, _page().replace(_BOX, f"{_BOX}{escape(line)}").encode()))


def _cannot_prove(say: Voice, found: Proof) -> list[str]:
    if found.committed:
        return []
    if found.deal_id == NO_DEAL_ID:
        return [
            say(
                "Nobody placed a bet on this hand, so no player's press went into its shuffle. "
                "The bot's host could have picked the cards in advance."
            )
        ]
    return [
        say("This round's hash wasn't shown before the deal, so there is no earlier hash to compare with.")
    ]


@cache
def _page() -> str:
    return (Path(__file__).parents[2] / "docs" / _PAGE).read_text("utf-8")


def _line(found: Proof) -> str:
    # A shared round's seed can begin with a dash, and only = keeps that from reading as an option.
    options = (f"--{name}{'=' if value[0] == '-' else ' '}{value}" for name, value in _values(found).items())
    return f"python bot.py verify {' '.join(options)}"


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
