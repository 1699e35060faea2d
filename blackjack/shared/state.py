"""From a stored table to what everyone in its channel may see."""

from dataclasses import dataclass

from blackjack.db import codec
from blackjack.db.queries.tables import Seat, StoredTable
from blackjack.game.rules import Rules
from blackjack.game.shuffle import seed_hash
from blackjack.game.view import View
from blackjack.model import Handle, Phase
from blackjack.shared import banks
from blackjack.shared.dealer import Dealer


@dataclass(slots=True)
class Player:
    name: str
    position: int | None
    """Which of the state's views is theirs."""
    timed_out: bool
    gone: bool
    has_bet: bool
    amount: int
    """The bet that they have placed, unless it is sealed. Otherwise what Join would bet."""
    stack: int
    rank: int
    has_won: bool
    turned_away: bool = False
    """The last deal couldn't take their bet, which is `amount`."""


@dataclass(slots=True)
class SharedState:
    """All that the cogs get of a table. It holds no seed, no shoe, no face-down card and no sealed bet."""

    id: int
    guild_id: int
    version: int
    locale: str
    phase: Phase
    number: int
    hands: int
    opening_bet: int
    rules: Rules
    hints: bool
    deadline: int
    wait: int
    is_idle: bool
    closed: bool
    next_hash: str
    views: tuple[View, ...]
    move_count: int
    players: list[Player]
    message_id: int
    handle: Handle


def state_of(dealer: Dealer) -> SharedState:
    table = dealer.table
    timed_out = {position for position, move in table.moves if move.by_clock}
    players = [
        Player(
            seat.name,
            seat.position,
            seat.position in timed_out,
            seat.gone,
            seat.bet is not None,
            seat.bet if seat.bet and not table.hands else usual_bet(table, seat),
            seat.stack,
            banks.rank_of(table, seat) if table.hands else 0,
            table.phase is Phase.PODIUM and banks.has_won(table, seat),
            not table.hands and seat.gone and seat.last_bet is not None,
        )
        for seat in table.seats
    ]
    return SharedState(
        table.id,
        table.guild_id,
        table.version,
        table.locale,
        table.phase,
        table.number,
        table.hands,
        table.opening_bet,
        table.rules,
        table.hints,
        table.deadline,
        dealer.wait,
        dealer.is_idle,
        dealer.closed,
        seed_hash(table.next_seed),
        dealer.deal.seats if dealer.deal else (),
        len(table.moves),
        players,
        table.message_id,
        codec.load_handle(table.handle, table.handle_at) or Handle("", 0),
    )


def usual_bet(table: StoredTable, seat: Seat) -> int:
    """What Join bets."""
    amount = seat.last_bet or table.opening_bet
    return min(amount, seat.stack) if table.hands else amount
