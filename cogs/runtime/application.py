"""What the host has set in Discord's developer portal, as read at login."""

from discord import app_commands

from cogs.core.base_bot import BaseBot

PORTAL = "https://discord.com/developers/applications"


def endpoint_problem(bot: BaseBot) -> str | None:
    if not (bot.application and bot.application.interactions_endpoint_url):
        return None
    return (
        "The application has an Interactions Endpoint URL, so Discord sends every command there and none "
        f"here: empty that field on the General Information page at {PORTAL}."
    )


def installs(bot: BaseBot) -> app_commands.AppInstallationType:
    assert bot.application
    guild = bot.application.guild_integration_config is not None
    user = bot.application.user_integration_config is not None
    # The field is optional. Without it, assume what a new application has: both.
    return app_commands.AppInstallationType(guild=guild or not user, user=user or not guild)


def fit_commands_to_installs(bot: BaseBot) -> None:
    """A command may ask only for the install types that its application has."""
    allowed = bot.tree.allowed_installs = installs(bot)
    for command in bot.tree.get_commands():
        if not allowed.guild and command.allowed_installs and not command.allowed_installs.user:
            bot.tree.remove_command(command.name)
