"""Everything stored about one player, as JSON, less what they may not see yet."""

import json
from datetime import UTC, datetime
from typing import Any

from blackjack.game.shuffle import seed_hash
from blackjack.storage import accounts, ledger, rounds, stats
from blackjack.storage.records import PERSONAL, Entry, Kind, Seat, StoredRound
from blackjack.storage.transaction import Transaction
from blackjack.usecases.caller import DAY, Caller
from blackjack.usecases.tables import view_of


def export(tx: Transaction, caller: Caller) -> bytes:
    user_id = caller.seat.user_id
    account = accounts.load(tx, caller.seat, caller.now)
    data = {
        "user_id": str(user_id),
        "exported_at": _time(caller.now),
        "style": account.style,
        "player_seed": account.player_seed,
        "next_seed_hash": account.next_seed and seed_hash(account.next_seed),
        "break_until": _time(account.break_until),
        "kept_after_erasure": [
            {
                "server": _server(guild_id),
                "balance": balance,
                "last_daily": _time(day * DAY),
                "until": _time(until),
            }
            for guild_id, balance, day, until in accounts.erasure_marks(tx, user_id, caller.now)
        ],
        "wallets": [_wallet(tx, seat, caller.now) for seat in accounts.seats_of(tx, user_id)],
    }
    return json.dumps(data, ensure_ascii=False, indent=1).encode()


def _wallet(tx: Transaction, seat: Seat, now: int) -> dict[str, Any]:
    account = accounts.load(tx, seat, now)
    return {
        "server": _server(seat.guild_id),
        "name": account.name,
        "balance": account.balance,
        "last_daily": _time(account.daily_day * DAY),
        "stats": {kind: stats.get(tx, seat, kind)._asdict() for kind in Kind},
        "rounds": [_round(rounds.from_row(row)) for row in rounds.all_rows(tx, seat)],
        "ledger": [_entry(entry) for entry in ledger.entries(tx, seat)],
    }


def _round(stored: StoredRound) -> dict[str, Any]:
    view = view_of(stored)
    return {
        "id": str(stored.id),
        "dealt_at": _time(stored.dealt_at),
        "table": stored.kind,
        "decks": stored.rules.decks,
        "status": stored.status,
        "bet": stored.bet,
        "dealer": " ".join(card.face for card in view.dealer),
        "hands": [" ".join(card.face for card in hand.cards) for hand in view.hands],
        "moves": " ".join(move.action for move in stored.moves),
        "net": stored.net,
        "seed_hash": seed_hash(stored.seeds.server),
        "server_seed": stored.seeds.server if stored.final else None,
        "player_seed": stored.seeds.player,
    }


def _entry(entry: Entry) -> dict[str, Any]:
    return {
        "at": _time(entry.at),
        "reason": entry.reason,
        "amount": entry.amount,
        "balance": entry.balance,
        "round": entry.round_id and str(entry.round_id),
    }


def _server(guild_id: int) -> str:
    return "personal" if guild_id == PERSONAL else str(guild_id)


def _time(seconds: int) -> str | None:
    return datetime.fromtimestamp(seconds, UTC).isoformat() if seconds else None
