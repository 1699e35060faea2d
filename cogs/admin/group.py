"""The command that every file here adds its subcommands to."""

import discord
from discord import app_commands

casino = app_commands.Group(
    name="casino",
    description="Manage blackjack in this server.",
    default_permissions=discord.Permissions(manage_guild=True),
    allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
)
