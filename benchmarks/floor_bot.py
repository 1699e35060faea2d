"""The least that a discord.py bot can do and still show a table: no game and no storage.

It answers `/deal` and every press with the same embed and buttons, about the size of the Casino table's.
"""

import os

import discord
from discord import app_commands

CARD = "<:ace_spades:1200000000000000002>"
DESCRIPTION = (
    f"**Dealer** shows 11\n## {CARD} {CARD}\n"
    f"**Your hand** is soft 13\n## {CARD} {CARD} {CARD}\n"
    "Your move: hit, stand, double or surrender.\n"
    "Stake **10** · Balance **990**"
)
FOOTER = "Six decks · Dealer stands on 17 · Blackjack pays 3:2"
ROWS = (("Hit", "Stand", "Deal", "Hint"), ("Double", "Split", "Surrender"), ("Half", "Twice", "Daily"))
DISABLED = {"Deal", "Split", "Half", "Twice", "Daily"}


class Press(discord.ui.DynamicItem[discord.ui.Button], template=r"bj:(?P<verb>\w+):\d+:\d+"):
    def __init__(self, label: str, row: int | None = None) -> None:
        custom_id = f"bj:{label.lower()}:1200000000000000003:0"
        button = discord.ui.Button(label=label, custom_id=custom_id, disabled=label in DISABLED)
        super().__init__(button, row=row)

    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(match["verb"])

    async def callback(self, interaction: discord.Interaction) -> None:
        await interaction.response.edit_message(embed=table(), view=buttons())


def table() -> discord.Embed:
    embed = discord.Embed(title="Blackjack · Casino table", description=DESCRIPTION, colour=0x2E7D32)
    return embed.set_footer(text=FOOTER)


def buttons() -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row, labels in enumerate(ROWS):
        for label in labels:
            view.add_item(Press(label, row))
    view.stop()  # discord.py then keeps nothing for this message, and presses still arrive
    return view


@app_commands.command(description="Deal a hand")
async def deal(interaction: discord.Interaction, bet: str | None = None) -> None:
    await interaction.response.send_message(embed=table(), view=buttons())


class FloorBot(discord.Client):
    def __init__(self) -> None:
        super().__init__(intents=discord.Intents(guilds=True))
        self.tree = app_commands.CommandTree(self)

    async def setup_hook(self) -> None:
        self.add_dynamic_items(Press)
        self.tree.add_command(deal)
        await self.tree.sync()


if __name__ == "__main__":
    FloorBot().run(os.environ["DISCORD_TOKEN"])
