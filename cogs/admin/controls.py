"""What each of /casino's buttons asks for."""

from cogs.core.buttons import Control


class RemovePlayer(Control, verb="remove"):
    user_id: int
    asked: int
    chips: int


class EndSeason(Control, verb="end_season"):
    guild_id: int
    season: int
    chips: int


class OlderActs(Control, verb="older_acts"):
    than: int


class NewerActs(Control, verb="newer_acts"):
    than: int


class OlderEntries(Control, verb="older_entries"):
    user_id: int
    than: int


class NewerEntries(Control, verb="newer_entries"):
    user_id: int
    than: int
