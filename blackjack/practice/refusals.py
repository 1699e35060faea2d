"""Why the coach, the trainer or the challenge says no."""

from blackjack.refusals import DeadEnd, Refusal


class HintsOff(Refusal):
    pass


class NothingToReview(DeadEnd):
    pass


class CasinoOnly(Refusal):
    """Other rules, or card counting, were asked for at the Classic table."""


class NoPairs(Refusal):
    pass


class ChallengeClosed(Refusal):
    pass
