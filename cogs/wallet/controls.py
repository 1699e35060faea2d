"""What each of the buttons for a break and for a proof asks for."""

from cogs.core.buttons import Control


class StartBreak(Control, verb="break_until"):
    days: int
    until: int


class CheckDeal(Control, verb="proof"):
    round_id: int


class CheckTableDeal(Control, verb="table_check"):
    table_id: int
    number: int


class Earn(Control, verb="earn"):
    """It acts on the wallet of whoever presses it."""
