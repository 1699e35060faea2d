"""A season's end: the question and the answer."""

from blackjack.admin.reset import Outlook
from blackjack.model import Season
from cogs.admin import controls
from cogs.core.message import Message, confirmation
from cogs.core.voice import Voice


def confirm_reset(say: Voice, outlook: Outlook) -> Message:
    lines = [
        say("**End season {number} and reset everyone's chips?**", number=outlook.season + 1),
        say.plural("- Everyone will have {n} chip.", "- Everyone will have {n} chips.", outlook.chips),
        say(
            "- Open rounds will be closed.\n"
            "- The leaderboards and Casino stats will start again.\n"
            "- I'll keep the top ten of each leaderboard, and post the winners here.\n"
            "\nThis can't be undone."
        ),
    ]
    return confirmation(
        # Translators: ends the season: everyone's chips, the leaderboards and Casino stats start again.
        say,
        "\n".join(lines),
        say.label("button", "Reset economy"),
        controls.EndSeason(*outlook),
    )


def reset_done(say: Voice, began: Season, rounds_closed: int) -> Message:
    everyone = say.plural(
        "A new season has started, and everyone has {n} chip.",
        "A new season has started, and everyone has {n} chips.",
        began.chips,
    )
    closed = say.plural("{n} open round was closed.", "{n} open rounds were closed.", rounds_closed)
    return Message(f"{everyone} {closed}")
