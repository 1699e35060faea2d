"""A season's end: the question and the answer."""

from blackjack.admin.reset import Outlook
from blackjack.model import Season
from cogs.admin import controls
from cogs.core.message import Message, confirmation
from cogs.core.voice import Voice


def confirm_reset(say: Voice, outlook: Outlook) -> Message:
    lines = [
        say("**End season {number} and reset this server's economy?**", number=outlook.season + 1),
        say.plural(
            "Everyone goes back to {n} chip, open rounds are closed, and the leaderboards and Casino stats "
            "start again.",
            "Everyone goes back to {n} chips, open rounds are closed, and the leaderboards and Casino stats "
            "start again.",
            outlook.chips,
        ),
        say("The top ten of each board are kept, and I'll post the podium here. This can't be undone."),
    ]
    return confirmation(
        say, "\n".join(lines), say.label("button", "Reset economy"), controls.EndSeason(*outlook)
    )


def reset_done(say: Voice, began: Season, rounds_closed: int) -> Message:
    everyone = say.plural(
        "The economy is reset: everyone is back at {n} chip.",
        "The economy is reset: everyone is back at {n} chips.",
        began.chips,
    )
    closed = say.plural("{n} open round closed.", "{n} open rounds closed.", rounds_closed)
    return Message(f"{everyone} {closed}")
