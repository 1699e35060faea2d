"""Puts /casino together from the files beside this one."""

from cogs.admin import players, refusals, seasons, settings, trail
from cogs.admin.group import casino
from cogs.core.router import ButtonCog, Route


class Admin(ButtonCog):
    explain = staticmethod(refusals.explain)

    async def cog_load(self) -> None:
        settings.offer_languages(self.bot.voices)
        self.bot.tree.add_command(casino)

    def buttons(self) -> list[Route]:
        return [*players.ROUTES, *seasons.ROUTES, *trail.ROUTES]
