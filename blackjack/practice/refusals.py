"""Why the coach, the trainer or the challenge says no."""

from blackjack.refusals import DeadEnd, Refusal


class HintsOff(Refusal):
    pass


class NothingToReview(DeadEnd):
    pass


class NoPairs(Refusal):
    pass


class ChallengeClosed(Refusal):
    pass
