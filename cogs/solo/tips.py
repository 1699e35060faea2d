"""The words of each tip. A tip is one line, under a result."""

from blackjack.career import Tip
from cogs.core.voice import Label, Voice

_TIPS = {
    Tip.EVENT: Label("tip", "An event is running in this server. Type `/event` to play."),
    Tip.TRAIN: Label("tip", "Type `/train` to practise the hands that you got wrong."),
    Tip.STRATEGY: Label("tip", "Hit or stand? `/strategy` shows the best move for every hand."),
    Tip.FAIR: Label("tip", "Was that deal fair? Type `/fair` to check."),
    Tip.SKILL_BOARD: Label("tip", "You're playing well. Type `/leaderboard` and press **Skill**."),
    Tip.CHALLENGE: Label("tip", "Type `/challenge` to try today's ten difficult hands."),
    Tip.TABLE: Label("tip", "Type `/table` to play with friends."),
    Tip.LEADERBOARD: Label("tip", "Type `/leaderboard` to see your rank in this server."),
    Tip.SHARE: Label("tip", "To show your badges, type `/stats` and press **Share**."),
}


def tip_line(say: Voice, tip: Tip) -> str:
    return f"💡 {say.label(*_TIPS[tip])}"
