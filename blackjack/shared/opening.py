"""Opening a table or a tournament, or finding the one that a player is already at."""

from blackjack.db.queries import accounts, rounds, tables
from blackjack.db.queries.tables import StoredTable
from blackjack.db.records import Account
from blackjack.db.transaction import Transaction
from blackjack.game.deal import shared_rules
from blackjack.game.shuffle import new_server_seed
from blackjack.model import Phase
from blackjack.refusals import OutOfRange
from blackjack.shared import betting
from blackjack.shared.dealer import IDLE_SECONDS, Dealer
from blackjack.shared.presses import Pressed, PressResult, Remark, dealer_at
from blackjack.shared.refusals import AlreadyOpened, TableClosed, TooManyTables
from blackjack.shared.state import SharedState, state_of
from blackjack.wallet import bets, chips, locks
from blackjack.wallet.caller import Caller, check_may_bet, own_account

FASTEST, USUAL_SECONDS, SLOWEST = 10, 30, 300
FEWEST_HANDS, USUAL_HANDS, MOST_HANDS = 3, 10, 30
MOST_TABLES = 50
_FIRST_TOURNAMENT_BET = 100
_LULL = 60
"""Seconds without a bet, after which last round's players are taken to have stopped."""


@locks.server
def open_table(tx: Transaction, caller: Caller, bet: str | None, seconds: int | None) -> PressResult:
    account = own_account(tx, caller)
    wants_another = bet is not None or seconds is not None
    current = _current_table(tx, caller, account)
    if current and not (wants_another and _gives_way(current, caller)):
        return PressResult(state_of(current), Remark.BROUGHT_BACK if wants_another else None)
    check_may_bet(account, caller.now)
    settings = account.settings
    if bet is None:
        opening_bet = settings.usual_bet
    else:
        chips.check_can_bet(account, caller.now)
        opening_bet = bets.read_bet(bet, account.balance, settings, caller.locale)
    replaced = make_way(tx, caller.wallet.guild_id, caller)
    dealer = _open(tx, caller, account, opening_bet, USUAL_SECONDS if seconds is None else seconds, hands=0)
    if bet is not None:
        betting.place_bet(tx, caller, dealer, None)
    dealer.save()
    return PressResult(state_of(dealer), replaced=replaced)


@locks.server
def open_tournament(tx: Transaction, caller: Caller, hands: int, seconds: int) -> PressResult:
    account = own_account(tx, caller)
    if account.table_id and not _gives_way(current := dealer_at(tx, caller, account.table_id), caller):
        return PressResult(state_of(current), Remark.BROUGHT_BACK)
    OutOfRange.check("hands", hands, FEWEST_HANDS, MOST_HANDS)
    replaced = make_way(tx, caller.wallet.guild_id, caller)
    dealer = _open(tx, caller, account, _FIRST_TOURNAMENT_BET, seconds, hands)
    betting.add_entrant(tx, caller, dealer)
    dealer.save()
    return PressResult(state_of(dealer), replaced=replaced)


@locks.server
def rematch(tx: Transaction, caller: Caller, pressed: Pressed) -> PressResult:
    """The first press opens it, in a new message so that the podium stays. The others join that one."""
    old = dealer_at(tx, caller, pressed.table_id).table
    if old.phase is not Phase.PODIUM:
        raise TableClosed
    if old.rematch_id and (new := tables.get(tx, old.rematch_id)) and new.phase is Phase.ENTRY:
        return betting.enter(tx, caller, Pressed(new.id, None, pressed.outage_ended))
    result = open_tournament(tx, caller, old.hands, old.seconds)
    if result.notice is not Remark.BROUGHT_BACK:
        result.notice = Remark.LATE_REMATCH if old.rematch_id else None
        old.rematch_id = result.state.id
        tables.save(tx, old)
    return result


@locks.server
def fetch(tx: Transaction, caller: Caller, table_id: int) -> PressResult:
    """For an opener who has no seat at their table, and can't find its message."""
    return PressResult(state_of(dealer_at(tx, caller, table_id)))


def own_table(tx: Transaction, caller: Caller) -> int | None:
    """The table that `/hit` and `/stand` are for. Between its rounds, an open solo round comes first."""
    account = accounts.load(tx, caller.wallet, caller.now)
    if account.table_id or rounds.open_at(tx, caller.wallet):
        return account.table_id
    dealer = _current_table(tx, caller, account)
    return dealer.table.id if dealer else None


def opened_elsewhere(tx: Transaction, caller: Caller) -> int | None:
    """The other server in which they have opened a table."""
    table = tables.opened_by(tx, caller.wallet.user_id)
    return table.guild_id if table and table.guild_id != caller.wallet.guild_id else None


@locks.server_by_id
def make_way(tx: Transaction, guild_id: int, caller: Caller) -> SharedState | None:
    """Close the table that they opened in that server, if nobody would miss it."""
    table = tables.opened_by(tx, caller.wallet.user_id)
    if not table or table.guild_id != guild_id:
        return None
    dealer = Dealer(tx, table, caller.now)
    if not _gives_way(dealer, caller):
        return None
    dealer.closed = True
    dealer.save()
    return state_of(dealer)


def _gives_way(dealer: Dealer, caller: Caller) -> bool:
    table, user_id = dealer.table, caller.wallet.user_id
    # Neither one that is still being posted, nor one newer than a command that Discord delivers again.
    if table.opener_id != user_id or not table.message_id or table.id > caller.interaction_id:
        return False
    if table.phase is not (Phase.ENTRY if table.is_tournament else Phase.BETTING):
        return False
    in_a_lull = dealer.is_idle and caller.now >= table.deadline - IDLE_SECONDS + _LULL
    others = [seat for seat in table.seats if seat.user_id != user_id and not seat.gone]
    return not any(table.holds(seat) or (seat.position is not None and not in_a_lull) for seat in others)


def _current_table(tx: Transaction, caller: Caller, account: Account) -> Dealer | None:
    """Between rounds too, since a player who has only to press Join is still at the table."""
    for table_id in [account.table_id] if account.table_id else tables.visited_by(tx, account.wallet):
        dealer = dealer_at(tx, caller, table_id)
        table, seat = dealer.table, dealer.table.seat_of(caller.wallet.user_id)
        if seat and (table.holds(seat) or not (table.is_tournament or seat.gone or seat.position is None)):
            return dealer
    return None


def _open(tx: Transaction, caller: Caller, account: Account, bet: int, seconds: int, hands: int) -> Dealer:
    OutOfRange.check("seconds", seconds, FASTEST, SLOWEST)
    user_id, guild_id = account.wallet
    if other := tables.opened_by(tx, user_id):
        raise AlreadyOpened(other.id if other.guild_id == guild_id else None)
    if tables.count_live(tx, guild_id) >= MOST_TABLES:
        raise TooManyTables(MOST_TABLES)
    table = StoredTable(
        id=caller.interaction_id,
        guild_id=guild_id,
        locale=account.settings.language or caller.locale,
        seconds=seconds,
        opening_bet=bet,
        hands=hands,
        opener_id=user_id,
        phase=Phase.ENTRY if hands else Phase.BETTING,
        deadline=0,
        rules=shared_rules(account.settings.rules),
        hints=account.settings.hints and not hands,
        next_seed=new_server_seed(),
        handle=caller.handle,
    )
    dealer = Dealer(tx, table, caller.now)
    dealer.restart_clock()
    if not tables.add(tx, table):
        raise AlreadyOpened(None)
    return dealer
