"""Why an import can't go on. What can be wrong with a file is in `sheets/flaws.py`."""

from dataclasses import dataclass

from blackjack.model import Import
from blackjack.refusals import Refusal


@dataclass
class ImportRunning(Refusal):
    job: Import


class ImportGone(Refusal):
    """Its preview has expired or been replaced, or it ended long ago."""


@dataclass
class TooManyWallets(Refusal):
    wallets: int
    """That the server would have."""
    most: int
