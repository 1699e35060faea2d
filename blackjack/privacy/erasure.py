"""Erasing a player, and first finishing the rounds in which they have chips, wherever those are."""

from dataclasses import dataclass, replace
from functools import partial

from blackjack.db.queries import accounts, admin_log, erasures, history, imports, rounds
from blackjack.db.records import Account, StoredRound
from blackjack.db.transaction import Transaction
from blackjack.game.view import Action, View
from blackjack.model import DAY, PERSONAL, Lock, Status
from blackjack.privacy.departures import delete_more_history
from blackjack.solo import play
from blackjack.wallet import locks
from blackjack.wallet.caller import Caller, own_round
from blackjack.wallet.replay import view_of
from blackjack.wallet.store import Store

MARK_DAYS = 30


@dataclass(frozen=True, slots=True)
class Stake:
    guild_id: int
    round_id: int
    move_number: int
    view: View | None
    """None at a shared table, which only its own buttons and its clock can move."""


def stake_in_play(tx: Transaction, caller: Caller) -> Stake | None:
    return None if history.is_erasing(tx, caller.wallet.user_id) else _first_stake(tx, _accounts(tx, caller))


@locks.holding(lambda caller, guild_id, *_: Lock.player(caller.wallet.user_id, guild_id))
def move(
    tx: Transaction, caller: Caller, _guild_id: int, round_id: int, move_number: int, action: Action
) -> Stake | None:
    """A move made from the prompt, perhaps far from the round's server. None if the round was closed."""
    stored = own_round(tx, caller, round_id)
    there = replace(caller, wallet=stored.wallet, name=accounts.load(tx, stored.wallet, caller.now).name)
    if stored.status is Status.OPEN and move_number == len(stored.moves):
        play.type_move(tx, there, action)
        stored = own_round(tx, caller, round_id)
    return None if stored.status is Status.VOID else _stake(stored)


@locks.player_everywhere
def erase(tx: Transaction, caller: Caller) -> Stake | None:
    """Returns what stands in the way, if anything does. If not, `finish` must follow."""
    user_id = caller.wallet.user_id
    if history.is_erasing(tx, user_id):
        return None
    theirs = _accounts(tx, caller)
    if stake := _first_stake(tx, theirs):
        return stake
    _remember(tx, user_id, caller.now)
    for account in theirs:
        wallet = account.wallet
        start = account.settings.starting_chips
        # Only where coming back as a newcomer would gain chips is anything kept.
        if account.balance < start or account.daily_day >= caller.now // DAY:
            until = caller.now + MARK_DAYS * DAY
            accounts.add_erasure_mark(tx, wallet, min(account.balance, start), account.daily_day, until)
    if history.long_wallet_of(tx, user_id):
        history.mark_erasing(tx, user_id, [account.wallet for account in theirs])
    else:
        delete_all(tx, user_id)
    return None


async def finish(store: Store, user_id: int) -> None:
    """A long history goes in many short transactions, and other servers play on between them."""
    while await store.until_it_works(lambda: store.write(erase_more, user_id)):
        pass
    await store.scrub()


async def finish_all(store: Store) -> None:
    """Those that a stop or a crash cut short: of players, and of wallets in a server that has left."""
    for user_id in await store.until_it_works(lambda: store.read(history.erasing_players)):
        await finish(store, user_id)
    for wallet in await store.until_it_works(lambda: store.read(history.erasing_wallets)):
        while await store.until_it_works(partial(store.write, delete_more_history, wallet.guild_id)):
            pass


@locks.holding(Lock.player_everywhere)
def erase_more(tx: Transaction, user_id: int) -> bool:
    """True while there is more."""
    if not history.is_erasing(tx, user_id):
        return False  # Whatever they have now is new.
    if wallet := history.long_wallet_of(tx, user_id):
        history.delete_portion(tx, wallet)
    else:
        delete_all(tx, user_id)
    return wallet is not None


def delete_all(tx: Transaction, user_id: int) -> None:
    accounts.delete_player(tx, user_id)
    admin_log.forget_player(tx, user_id)
    imports.forget_player(tx, user_id)


def _remember(tx: Transaction, user_id: int, now: int) -> None:
    """So that an import skips them in each of their servers, and a restore erases them again."""
    servers = {wallet.guild_id for wallet in accounts.wallets_of(tx, user_id)}
    servers |= {guild_id for guild_id, _, _ in imports.rows_of(tx, user_id)}
    for guild_id in {PERSONAL, *servers}:
        erasures.note(tx, erasures.Erasure(user_id, guild_id, now + MARK_DAYS * DAY))


def _accounts(tx: Transaction, caller: Caller) -> list[Account]:
    return [accounts.load(tx, each, caller.now) for each in accounts.wallets_of(tx, caller.wallet.user_id)]


def _first_stake(tx: Transaction, theirs: list[Account]) -> Stake | None:
    for account in theirs:
        if account.in_play and (stored := rounds.open_at(tx, account.wallet)):
            return _stake(stored)
    return None


def _stake(stored: StoredRound) -> Stake:
    view = None if stored.share else view_of(stored)
    return Stake(stored.wallet.guild_id, stored.id, len(stored.moves), view)
