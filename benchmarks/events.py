"""Measures an event with a great many entrants: `python -m benchmarks.events`.

A bot runs on each of two databases, one with ten times the entrants of the other, and they take turns, one
interaction at a time. Then the large event is ended while people play in another server. That is the worst
case for an ending: no run is finished, and a third of them have a hand open.
"""

import argparse
import asyncio
import random
import statistics
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, closing
from pathlib import Path

from tqdm import tqdm

from benchmarks import replies
from benchmarks.harness import command_line, in_turns, positive, print_columns, run
from benchmarks.neighbours import beside
from benchmarks.population import FIRST_ID, choose, member
from benchmarks.rig import Rig, describe_disk, running, scratch_folder
from benchmarks.scale import WARM_UP_TURNS, Side, report
from blackjack.db.opening import open_database
from blackjack.db.transaction import Transaction
from blackjack.events import holding, play
from blackjack.model import WalletId
from blackjack.wallet.caller import Caller
from tests.wire import StandIn, until
from tests.wire.events import press_public
from tests.wire.messages import Message, Snapshot
from tests.wire.payloads import EPOCH_MS
from tests.wire.users import User

HANDS, MOST_PLAYED = 20, 4
ENTRANTS_A_COMMIT = 5_000
RUN_PRESS, SOLO_PRESS = "a press in a run", "a press on a solo table"


async def populate(path: Path, entrants: int) -> Path:
    """An event in the stand-in's second server, played through the real use cases."""
    rng, guild_id, now = random.Random(0), StandIn(guilds=2).guilds[1].guild_id, int(time.time()) - 3600
    ids = iter(range(now * 1000 - EPOCH_MS << 22, 2**63))

    def callers(number: int) -> Iterator[Caller]:
        wallet = WalletId(FIRST_ID + number, guild_id)
        return (Caller(each, wallet, f"player {number}", now) for each in ids)

    with closing(open_database(f"sqlite:///{path}")) as backend:
        with backend.transaction(backend.begin_write) as tx:
            holding.hold(tx, next(callers(0)), holding.MOST_HOURS, HANDS, weekly=False)
        for first in tqdm(range(0, entrants, ENTRANTS_A_COMMIT), path.name, leave=False, disable=None):
            with backend.transaction(backend.begin_write) as tx:
                for number in range(first, min(first + ENTRANTS_A_COMMIT, entrants)):
                    _play_some(tx, callers(number), rng)
            await asyncio.sleep(0)  # lets the time limit, or Ctrl-C, stop it
    return path


def _play_some(tx: Transaction, callers: Iterator[Caller], rng: random.Random) -> None:
    """Bets of any amount give as many different stacks as there can be, which is the most work for a rank."""
    state = play.enter(tx, next(callers))
    for hands_left in reversed(range(rng.randint(1, MOST_PLAYED))):
        state = play.deal(tx, next(callers), 1, state.hand_id, str(rng.randint(10, 200)))
        if not hands_left and rng.random() < 1 / 3:
            return
        while state.view and state.in_mid_hand:
            state = play.move(tx, next(callers), 1, state.hand_id, state.move_number, choose(state.view))


def _next_move(table: Snapshot) -> str:
    return next(label for label in ("Stand", "No insurance", "Deal") if label in table.enabled)


async def visit(side: Side, event: Message, user: User) -> None:
    run_ = (await side.time("Play", press_public(user, event, "Play"), replies.is_table)).reply
    table = (await user.slash("deal", bet="10")).reply
    for _ in range(2):  # A deal and a move at each, most often.
        run_ = (await side.time(RUN_PRESS, user.press(run_, _next_move(run_)), replies.is_table)).reply
        table = (await side.time(SOLO_PRESS, user.press(table, _next_move(table)), replies.is_table)).reply
    page = (await side.time("Standings", press_public(user, event, "Standings"), replies.is_ranked)).reply
    for label in ("My rank", "Next"):
        if label in page.enabled:
            page = (await side.time(f"Standings: {label}", user.press(page, label), replies.is_ranked)).reply


async def compare_sizes(files: dict[int, Path], samples: int) -> None:
    async with AsyncExitStack() as stack:
        sides, turns = [], WARM_UP_TURNS + samples
        for entrants, file in files.items():
            rig = await stack.enter_async_context(running(guilds=2, copy_of=file))
            numbers = random.Random(0).sample(range(entrants), turns)
            users = [member(rig.discord, number).at(rig.discord.guilds[1]) for number in numbers]
            event = (await users[0].slash("event")).reply.message
            sides.append((Side(f"{entrants:,} entrants", rig), event, iter(users)))
        for side, event, visitors in in_turns(sides, turns, "Timing"):
            await visit(side, event, next(visitors))
        small, large = (side for side, _, _ in sides)
        report(small, large, skip=WARM_UP_TURNS)
        ratio = statistics.median(large.seconds[RUN_PRESS]) / statistics.median(large.seconds[SOLO_PRESS])
        print(f"With {large.name}, a press in a run takes {ratio:.2f} times as long as a solo one")


async def ending(rig: Rig, owner: User) -> None:
    asked = await owner.slash("casino event")
    for label in ("End now", "End event"):
        asked = await owner.press(asked.reply, label)
    # The stand-in forgets a token after its deadline, and this one posts the podium.
    asyncio.get_running_loop().call_later(
        rig.discord.deadline, rig.discord.interactions.setdefault, asked.token, asked
    )
    await until(lambda: "winners" in asked.reply.text or not rig.bot.running, 900)
    rig.require(
        rig.column("SELECT count(*) FROM runs WHERE NOT finished") == [0], "runs were left unfinished"
    )


async def measure(options: argparse.Namespace) -> None:
    print(describe_disk())
    with scratch_folder() as folder:
        sizes = (options.entrants // 10, options.entrants)
        files = {size: await populate(folder / f"{size}-entrants.db", size) for size in sizes}
        await compare_sizes(files, options.samples)
        figures = await beside(ending, files[options.entrants], options.players)
    print_columns({"ending it": {row: f"{figure:,.0f}" for row, figure in figures.items()}})


def main() -> None:
    parser = command_line("events", "Time an event's presses, its standings and its ending.")
    parser.add_argument("--entrants", type=positive, default=100_000, help="of the large event")
    parser.add_argument("--samples", type=positive, default=300, help="entrants who are timed in each event")
    parser.add_argument("--players", type=positive, default=10, help="in the other server, during the ending")
    options = parser.parse_args()
    if options.entrants // 10 < options.samples + WARM_UP_TURNS:
        parser.error("the small event has a tenth of the entrants, which is too few for these --samples")
    run(measure, options)


if __name__ == "__main__":
    main()
