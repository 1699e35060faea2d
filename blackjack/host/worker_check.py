"""The part of `check` that tries the worker process."""

from functools import partial

from blackjack.art.jobs import card_emojis
from blackjack.coach import expected_values
from blackjack.errors import SetupError
from blackjack.game.cards import DECK
from blackjack.game.round import Round
from blackjack.game.rules import CLASSIC
from blackjack.host.worker_process import Failed, Process, Stuck


def check_worker() -> None:
    try:
        process = Process()
        try:
            process.ask(partial(_use_numpy_and_pillow), leeway=1)
        finally:
            process.stop()
    except Failed as failure:
        said = f" The error was: {failure.details.splitlines()[-1]}" if failure.details else ""
        raise SetupError(f"{failure}{said}") from None
    except Stuck:
        raise SetupError("The worker process froze: reinstall the bot, and check its CPU limit.") from None


def _use_numpy_and_pillow() -> None:
    expected_values(Round.deal(CLASSIC, DECK))
    card_emojis([DECK[0]])
