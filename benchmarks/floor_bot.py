"""The least that a discord.py bot can do and still show a table: no game and no storage.

It answers `/deal` and every press with the same embed and buttons, about the size of the Casino table's.
It takes all of the real bot's short cuts: in routing, bare payloads, an answer that doesn't ask for the
message back, and fewer garbage collections. It imports nothing of ours, so that its memory is a floor too.
"""

import gc
import os

import discord
from discord import app_commands
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
CARD = "<:ace_spades:1200000000000000002>"
DESCRIPTION = (
    f"**Dealer** shows 11\n## {CARD} {CARD}\n"
    f"**Your hand** is soft 13\n## {CARD} {CARD} {CARD}\n"
    "Your move: hit, stand, double or surrender.\n"
    "Stake **10** · Balance **990**"
)
FOOTER = "Six decks · Dealer stands on 17 · Blackjack pays 3:2"
TABLE = discord.Embed(title="Blackjack · Casino table", description=DESCRIPTION, colour=0x2E7D32)
TABLE.set_footer(text=FOOTER)
# No more than the Casino table has: each costs CPU, so a spare one would flatter the real bot.
ROWS = (("Hit", "Stand", "Deal", "Hint"), ("Double", "Split", "Surrender"), ("Half", "Twice"))
DISABLED = {"Deal", "Split", "Half", "Twice"}


def button(label: str) -> dict[str, object]:
    custom_id = f"bj:{label.lower()}:1200000000000000003:0"
    return {"type": 2, "style": 2, "label": label, "custom_id": custom_id, "disabled": label in DISABLED}


COMPONENTS = [{"type": 1, "components": [button(label) for label in labels]} for labels in ROWS]


class Buttons(discord.ui.View):
    def to_components(self) -> list[dict[str, object]]:
        return COMPONENTS


@app_commands.command(description="Deal a hand")
async def deal(interaction: discord.Interaction, bet: str | None = None) -> None:
    await interaction.response.send_message(embed=TABLE, view=Buttons(timeout=None))


class FloorBot(discord.Client):
    def __init__(self) -> None:
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self.tree = app_commands.CommandTree(self)

    async def setup_hook(self) -> None:
        self.tree.add_command(deal)
        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            params = interaction_message_response_params(type=7, embed=TABLE, view=Buttons(timeout=None))
            route = Route("POST", CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
            await async_context.get().request(route, interaction._session, **params._asdict())


if __name__ == "__main__":
    gc.freeze()
    gc.set_threshold(20_000)
    FloorBot().run(os.environ["DISCORD_TOKEN"])
