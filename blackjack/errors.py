"""Failures that are the host's to fix, or nobody's. Players' refusals are in `refusals`."""


class SetupError(Exception):
    """Its text is one plain sentence with the cause and the cure, shown without a traceback."""


class Duplicate(Exception):
    """Discord delivered an interaction again, and the first delivery has acted on it."""


class RunAgain(Exception):
    """No refusal: work has met something overdue. The store puts that right, and runs the work again."""


class Unconfirmed(Exception):
    """The database went away during the commit. Unlike after a refusal, the write may have happened."""
