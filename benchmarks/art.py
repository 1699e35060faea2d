"""What the pictures cost, in CPU time and bytes: python -m benchmarks.art"""

import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from blackjack import CASINO, Action, Round
from blackjack.art.cards import card_emojis
from blackjack.art.career_card import draw_career
from blackjack.art.chips_chart import draw_chips_chart
from blackjack.art.strategy_chart import draw_strategy
from blackjack.art.table import draw_table
from blackjack.career import Badge, Medals
from blackjack.coach.strategy import strategy_chart
from blackjack.game.cards import DECK, HIDDEN
from blackjack.game.shuffle import Seeds, Shoe
from blackjack.game.view import View

ROUNDS = 300
CHART_RUNS = 10
BETS = (0, 10, 100, 2_500, 123_456, 1_000_000_000)


def seeded_views(rng: random.Random) -> Iterator[View]:
    """Every frame of random play that splits whenever it can, as split hands make the busiest pictures."""
    for number in range(ROUNDS):
        round_ = Round.deal(CASINO, Shoe(CASINO.decks, Seeds("art", deal_id=number)), bet=rng.choice(BETS))
        yield round_.view
        while legal := sorted(round_.legal_actions):
            round_ = round_.play(Action.SPLIT if Action.SPLIT in legal else rng.choice(legal))
            yield round_.view


def report(name: str, jobs: Sequence[Callable[[], bytes]], target: str = "") -> None:
    times, sizes = [], []
    for job in jobs:
        start = time.process_time()
        sizes.append(len(job()) / 1000)
        times.append((time.process_time() - start) * 1000)
    figures = (statistics.median(times), max(times), statistics.median(sizes), max(sizes))
    print(f"{name:<24}{''.join(f'{figure:>11.1f}' for figure in figures)}   {target}".rstrip())


def main() -> None:
    rng = random.Random(21)
    frames = [partial(draw_table, view, ",") for view in seeded_views(rng)]
    points = [(1_700_000_000 + day * 86_400, rng.randrange(5_000)) for day in range(100)]
    chart = strategy_chart(CASINO)

    print(f"{'':<24}{'median ms':>11}{'worst ms':>11}{'median KB':>11}{'worst KB':>11}   target")
    report("First frame, cold", frames[:1], "300 ms")
    report(f"Next {len(frames) - 1} frames", frames[1:], "15 ms, 60 KB")
    report("All 53 emojis", [lambda: b"".join(card_emojis([*DECK, HIDDEN]))], "1000 ms")
    report("Chips chart", [partial(draw_chips_chart, points, ",")] * CHART_RUNS)
    report("Career", [partial(draw_career, 12_345, 678, Medals(3, 2, 1), sum(Badge), ",")] * CHART_RUNS)
    report("Strategy chart", [lambda: b"".join(draw_strategy(chart, {}).values())] * CHART_RUNS)


if __name__ == "__main__":
    main()
