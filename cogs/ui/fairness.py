"""The checkable deal, before and after."""

import discord

from blackjack.usecases.fairness import Commitment, Proof
from cogs.ui.message import BLUE, Message


def commitment(found: Commitment, *, changed: bool) -> Message:
    embed = discord.Embed(
        title="A deal you can check",
        description=(
            "Your next shuffle comes from a secret number, the server seed, which is already drawn. "
            "Its fingerprint, or hash, is below.\n"
            "1. Note the hash.\n"
            "2. Play a round, then press **Review**, which reveals the seed.\n"
            "3. Run the line shown there. It checks the hash and deals the same cards."
        ),
        colour=BLUE,
    )
    embed.add_field(name="Next round's hash (SHA-256)", value=f"`{found.next_hash}`", inline=False)
    if found.open_hash:
        embed.add_field(name="Hash of the round in play", value=f"`{found.open_hash}`", inline=False)
    if not found.player_seed:
        yours = "None yet. Stir your own into every shuffle with `/fair seed:lucky_7`."
    elif changed:
        yours = f"Now `{found.player_seed}`, from your next round on."
    else:
        yours = f"`{found.player_seed}` is stirred into every shuffle."
    return Message(embed=embed.add_field(name="Your seed", value=yours, inline=False))


def add_proof(embed: discord.Embed, proof: Proof) -> None:
    yours = f" --player-seed {proof.player_seed}" if proof.player_seed else ""
    line = (
        f"python bot.py verify --hash {proof.hash} --seed {proof.server_seed}{yours} "
        f"--deal {proof.deal_id} --decks {proof.decks} --cards {proof.cards}"
    )
    if proof.committed:
        lead = "This repeats the shuffle on any computer with the bot's code. `/fair` explains."
    else:
        lead = "This round had no earlier hash, as it was your first. You can still repeat its shuffle."
    embed.add_field(name="Check this deal", value=f"{lead}\n`{line}`", inline=False)
    if proof.next_hash:
        embed.add_field(name="Next round's hash", value=f"`{proof.next_hash}`", inline=False)
