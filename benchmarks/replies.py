"""Tells the answer that was asked for from a refusal, which is quicker and would flatter any timing."""

import re

from tests.wire.interactions import Interaction


def text(interaction: Interaction) -> str:
    return interaction.reply.text if interaction.answered else "(no answer)"


def has_embed(interaction: Interaction) -> bool:
    """A refusal is always a bare line of text."""
    return interaction.answered and bool(interaction.reply.payload["embeds"])


def has_file(interaction: Interaction) -> bool:
    return interaction.answered and bool(interaction.reply.files)


def is_table(interaction: Interaction) -> bool:
    return interaction.answered and "Stand" in interaction.reply.buttons


def is_balance(interaction: Interaction) -> bool:
    return bool(re.search(r"\*\*[\d,]+ chips?\*\*", text(interaction)))


def is_ranked(interaction: Interaction) -> bool:
    """A player who isn't on the board has no rank to look up."""
    return has_embed(interaction) and bool(re.search(r"#\d|not in the top", text(interaction)))


def cooldown(interaction: Interaction) -> int | None:
    """The seconds that a refusal asks the player to wait."""
    match = not has_embed(interaction) and re.search(r"(\d+) seconds?\b", text(interaction))
    return int(match[1]) if match else None
