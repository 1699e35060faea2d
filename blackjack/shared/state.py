"""From a stored table to what everyone in its channel may see."""

from dataclasses import dataclass

from blackjack.db.queries.tables import Seat, StoredTable
from blackjack.game.rules import Rules
from blackjack.game.shuffle import seed_hash
from blackjack.game.view import View
from blackjack.model import Handle, Phase
from blackjack.shared import standings
from blackjack.shared.dealer import Dealer
from blackjack.shared.standings import Ending, Place


@dataclass(slots=True)
class Player:
    name: str
    position: int | None
    """Which of the state's views is theirs."""
    timed_out: bool
    gone: bool
    away: bool
    has_bet: bool
    is_awaited: bool
    """Between deals: the next one waits for their bet."""
    amount: int
    """The bet that they have placed, unless it is sealed. Otherwise what Join would bet."""
    stack: int
    place: Place
    turned_away: bool = False
    """The last deal couldn't take their bet, which is `amount`."""
    new_badges: int = 0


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
    ending: Ending | None
    message_id: int
    handle: Handle

    @property
    def is_tournament(self) -> bool:
        return self.hands > 0

    def lists(self, player: Player) -> bool:
        """Whether they have a seat in the message: as an entrant, or with the cards that they were dealt."""
        if self.is_tournament:
            return not (self.phase is Phase.ENTRY and player.gone)
        return player.position is not None


def state_of(dealer: Dealer) -> SharedState:
    table = dealer.table
    timed_out = {position for position, move in table.moves if move.by_clock}
    awaited = {seat.user_id for seat in dealer.regulars if not (seat.bet or dealer.is_idle)}
    places = standings.places(table) if table.is_tournament else [Place()] * len(table.seats)
    players = [
        Player(
            seat.name,
            seat.position,
            seat.position in timed_out,
            seat.gone,
            seat.away,
            seat.bet is not None,
            seat.user_id in awaited,
            seat.bet if seat.bet and not table.is_tournament else usual_bet(table, seat),
            seat.stack,
            place,
            not table.is_tournament and seat.gone and not seat.has_left,
            0 if seat.position is None else seat.new_badges,
        )
        for seat, place in zip(table.seats, places, strict=True)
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
        standings.ending_of(table),
        table.message_id,
        table.handle,
    )


def usual_bet(table: StoredTable, seat: Seat) -> int:
    """What Join bets, or Bet in a tournament."""
    amount = seat.last_bet or table.opening_bet
    return min(amount, seat.stack) if table.is_tournament else amount
