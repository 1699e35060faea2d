"""Why a player's record can't be shown."""

from blackjack.refusals import DeadEnd, Refusal


class CareerNotShared(Refusal):
    """Also for someone who has never played, so that nobody can find out who has."""


class ReviewIsPrivate(Refusal):
    pass


class NothingToShare(DeadEnd):
    pass
