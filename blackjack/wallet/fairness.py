"""Committing to a seed before the deal, and revealing it after."""

from dataclasses import dataclass

from blackjack.db.queries import accounts, rounds, tables
from blackjack.db.records import Account, StoredRound
from blackjack.db.transaction import Transaction
from blackjack.game.cards import Card
from blackjack.game.rules import Rules
from blackjack.game.shuffle import (
    PLAYER_SEED,
    PLAYER_SEED_LENGTH,
    SEAT_SEPARATOR,
    Seeds,
    Shoe,
    new_server_seed,
    seed_hash,
)
from blackjack.model import Kind
from blackjack.wallet import locks
from blackjack.wallet.caller import Caller
from blackjack.wallet.refusals import BadPlayerSeed
from blackjack.wallet.replay import replay

NO_DEAL_ID = 0
"""Of a tournament hand on which the clock placed every bet."""


@dataclass(frozen=True, slots=True)
class Commitment:
    next_hash: str
    player_seed: str
    open_hash: str | None
    """Of the round in play here, if there is one."""
    seated: bool
    """At a shared table, or still shown at one, whose next deal doesn't come from `next_hash`."""


@dataclass(frozen=True, slots=True)
class Proof:
    """A finished round's seeds, which are now safe to show."""

    server_seed: str
    hash: str
    player_seed: str
    deal_id: int
    decks: int
    seats: int
    cards: tuple[Card, ...]
    """All that were shown, in the order dealt."""
    committed: bool
    next_hash: str | None


@locks.player
def commitment(
    tx: Transaction, caller: Caller, player_seed: str | None = None, clear: bool = False
) -> Commitment:
    account = accounts.load(tx, caller.wallet, caller.now)
    if clear:
        account.player_seed = ""
    if player_seed is not None:
        if not PLAYER_SEED.fullmatch(player_seed := player_seed.strip()):
            raise BadPlayerSeed(PLAYER_SEED_LENGTH)
        account.player_seed = player_seed
    next_seed = commit_to_a_seed(tx, account)
    in_play = rounds.open_at(tx, caller.wallet)
    open_hash = seed_hash(in_play.seeds.server) if in_play else None
    seated = bool(tables.visited_by(tx, caller.wallet))
    return Commitment(seed_hash(next_seed), account.player_seed, open_hash, seated)


def commit_to_a_seed(tx: Transaction, account: Account) -> str:
    # An existing seed is kept: one drawn after seeing the player's would prove nothing.
    account.next_seed = account.next_seed or new_server_seed()
    accounts.save_player(tx, account)
    return account.next_seed


def new_round(
    tx: Transaction, caller: Caller, account: Account, kind: Kind, rules: Rules, bet: int, *, hints: bool
) -> StoredRound:
    """One player's round, yet to be stored. It takes the seed that was committed to, and draws the next."""
    stored = StoredRound(
        id=caller.interaction_id,
        wallet=account.wallet,
        kind=kind,
        rules=rules,
        bet=bet,
        hints=hints,
        seeds=Seeds(account.next_seed or new_server_seed(), account.player_seed, caller.interaction_id),
        committed=account.next_seed is not None,
        dealt_at=caller.now,
    )
    account.next_seed = new_server_seed()
    accounts.save_player(tx, account)
    return stored


def proof(stored: StoredRound, account: Account) -> Proof:
    assert stored.final, "a seed is revealed only once its round is over"
    if stored.share:
        return proof_of(
            stored.seeds, stored.rules, replay(stored)[-1].drawn, stored.committed, next_seed=None
        )
    shown = len(stored.final.dealer) + sum(len(hand.cards) for hand in stored.final.hands)
    return proof_of(stored.seeds, stored.rules, shown, stored.committed, account.next_seed)


def proof_of(seeds: Seeds, rules: Rules, shown: int, committed: bool, next_seed: str | None) -> Proof:
    return Proof(
        seeds.server,
        seed_hash(seeds.server),
        seeds.player,
        seeds.deal_id,
        rules.decks,
        seeds.player.count(SEAT_SEPARATOR) + 1,
        tuple(Shoe(rules.decks, seeds)[:shown]),
        committed,
        seed_hash(next_seed) if next_seed else None,
    )
