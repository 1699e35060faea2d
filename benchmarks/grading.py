"""What grading a round costs, in the bot and in its worker: `python -m benchmarks.grading`."""

import pickle
import random
import time
from tempfile import TemporaryDirectory

from blackjack.coach.strategy import chart_move
from blackjack.model import WalletId
from blackjack.records import grading
from blackjack.records.grades import grade_all
from blackjack.solo import play
from tests.harness.driver import Driver

PLAYERS, ROUNDS = 40, 25
SLIPS = 0.2
"""The share of moves that are made at random."""


def play_rounds(driver: Driver, dice: random.Random) -> None:
    for number in range(PLAYERS * ROUNDS):
        wallet = WalletId(1 + number % PLAYERS, 2**61)
        table = driver.do(wallet, play.deal, None, casino=True)
        while legal := table.view.legal_actions:
            move = dice.choice(sorted(legal)) if dice.random() < SLIPS else chart_move(table.view, legal)
            table = driver.press(wallet, table, move)


def main() -> None:
    with TemporaryDirectory() as folder, Driver(f"sqlite:///{folder}/grading.db") as driver:
        play_rounds(driver, random.Random(21))
        in_bot = in_worker = 0.0
        while True:
            began = time.process_time()
            with driver.backend.transaction(driver.backend.begin_read) as tx:
                job = pickle.dumps(portion := grading.next_portion(tx, 2**63 - 1))
            if not portion:
                break
            sent = time.process_time()
            grades = grade_all(pickle.loads(job))
            graded = time.process_time()
            for each in grades:
                driver.write(grading.record, each)
            in_worker += graded - sent
            in_bot += time.process_time() - graded + sent - began
    rounds = PLAYERS * ROUNDS
    print(f"Grading {rounds:,} Casino rounds of {PLAYERS} players, with the chart already worked out")
    print(f"CPU for each round: {in_bot / rounds * 1000:.3f} ms in the bot, ", end="")
    print(f"{in_worker / rounds * 1000:.3f} ms in the worker")


if __name__ == "__main__":
    main()
