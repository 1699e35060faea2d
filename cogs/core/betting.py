"""The box in which a bet is typed, at any table."""

from blackjack.wallet.bets import MAX_LENGTH
from cogs.core.buttons import Control, Modal
from cogs.core.voice import Voice


def bet_modal(say: Voice, control: Control, *, limits: tuple[int, int] | None = None) -> Modal:
    """A box opens without the database, so `limits` are those that its button's id carried."""
    return Modal(
        # Translators: keep the word "change", as the button beside it also bets.
        say.label("title of a box", "Change bet"),
        say.label("what to type in a box", "Your bet"),
        control,
        MAX_LENGTH,
        # Translators: the bot must be able to read each example as a bet. A test tries them.
        placeholder=say.label("help in a box", "100, 1.5k, 25%, half or all"),
        description=say.label("help in a box", "From {low} to {high}", low=limits[0], high=limits[1])
        if limits
        else None,
    )
