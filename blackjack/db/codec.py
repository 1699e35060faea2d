"""The text forms of stored values. They are a data format: extend them, never reorder them."""

import json
from dataclasses import fields
from fractions import Fraction
from functools import lru_cache

from blackjack.db.records import Move, SeatMove, Share, StoredRound
from blackjack.game.cards import DECK, Card
from blackjack.game.rules import Rules
from blackjack.game.view import Action, Hand, Insurance, Outcome, View
from blackjack.model import Handle, ServerSettings

# Every round carries its rules, so they are a short list and not a named mapping. A new field goes at the
# end, and has a default in `Rules`: the value that older rounds, whose lists stop short, were played with.
_RULE_FIELDS = {
    "decks": int,
    "dealer_stands_on": int,
    "hits_soft_17": bool,
    "twenty_one_wins": bool,
    "player_wins_ties": bool,
    "double": bool,
    "double_after_split": bool,
    "max_hands": int,
    "surrender": bool,
    "insurance": bool,
}
# Stored by name: one that a text lacks takes its default, and one that has been dropped is ignored.
_SETTINGS_FIELDS = tuple(field.name for field in fields(ServerSettings) if field.name != "rules")
_ACTIONS = {
    "H": Action.HIT,
    "S": Action.STAND,
    "D": Action.DOUBLE,
    "P": Action.SPLIT,
    "R": Action.SURRENDER,
    "I": Action.INSURE,
    "N": Action.DECLINE_INSURANCE,
}
_MOVES = {
    (letter.lower() if short else letter): Move(action, short)
    for letter, action in _ACTIONS.items()
    for short in (False, True)
}
_MOVES |= {letter: Move(_ACTIONS[usual], by_clock=True) for letter, usual in zip("XYZ", "HSN", strict=True)}
_LETTERS = {move: letter for letter, move in _MOVES.items()}
_CARDS = {card.face: card for card in DECK}


@lru_cache(maxsize=256)
def dump_rules(rules: Rules) -> str:
    """Such as ``3/2,6,17,0,0,0,1,1,4,1,1``."""
    return ",".join([str(rules.blackjack_pays), *(str(int(getattr(rules, name))) for name in _RULE_FIELDS)])


@lru_cache(maxsize=256)
def load_rules(text: str) -> Rules:
    pays, *numbers = text.split(",")
    # Still strict about a list that is too long: a rule that this version lacks can't be played.
    known = list(_RULE_FIELDS.items())[: len(numbers)]
    stored = {name: read(int(n)) for (name, read), n in zip(known, numbers, strict=True)}
    return Rules(blackjack_pays=Fraction(pays), **stored)


def dump_settings(settings: ServerSettings) -> str:
    return json.dumps(
        {"rules": dump_rules(settings.rules), **{n: getattr(settings, n) for n in _SETTINGS_FIELDS}}
    )


@lru_cache(maxsize=1024)
def load_settings(text: str | None) -> ServerSettings:
    if text is None:
        return ServerSettings()
    stored = json.loads(text)
    kept = {name: stored[name] for name in _SETTINGS_FIELDS if name in stored}
    return ServerSettings(rules=load_rules(stored["rules"]), **kept)


def dump_moves(moves: tuple[Move, ...]) -> str:
    """A letter a move, in lower case where the player was short of chips. X, Y and Z are the clock's."""
    return "".join([_LETTERS[move] for move in moves])


def load_moves(text: str) -> tuple[Move, ...]:
    return tuple([_MOVES[letter] for letter in text])


def dump_bets(bets: tuple[int, ...]) -> str:
    return " ".join(map(str, bets))


def load_bets(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split()))


def dump_seat_moves(moves: tuple[SeatMove, ...]) -> str:
    """Each move's letter after its seat's digit, such as ``0H2S0S``."""
    return "".join([f"{seat}{_LETTERS[move]}" for seat, move in moves])


def load_seat_moves(text: str) -> tuple[SeatMove, ...]:
    return tuple([SeatMove(int(text[at]), _MOVES[text[at + 1]]) for at in range(0, len(text), 2)])


def dump_share(share: Share, deal_id: int) -> str:
    return f"{deal_id};{share.seat};{dump_bets(share.bets)};{dump_seat_moves(share.moves)}"


def load_share(text: str) -> tuple[Share, int]:
    deal_id, seat, bets, moves = text.split(";")
    return Share(int(seat), load_bets(bets), load_seat_moves(moves)), int(deal_id)


def dump_handle(handle: Handle | None) -> tuple[str | None, int]:
    """For two columns: the token, then a follow-up's id and `private` if they apply; and the time."""
    if not handle:
        return None, 0
    extras = (handle.follow_up_id, handle.private and "private")
    return " ".join([handle.token, *(str(extra) for extra in extras if extra)]), handle.at


def load_handle(text: str | None, at: int | None) -> Handle | None:
    if not text:
        return None
    token, _, follow_up_id = text.removesuffix(" private").partition(" ")
    return Handle(token, at or 0, int(follow_up_id) if follow_up_id else None, text.endswith(" private"))


def dump_play(stored: StoredRound) -> dict[str, object]:
    """The columns that a move changes, which a wallet's round and an event's hand have in common."""
    return {
        "moves": dump_moves(stored.moves),
        "status": stored.status.value,
        "staked": stored.staked,
        "result": dump_result(stored.final) if stored.final else None,
        "net": stored.net,
    }


def dump_result(view: View) -> str:
    """Such as ``not_offered;10♠ 8♦;higher,1,9♣ 2♣ 10♣;push,0,9♥ 9♠``, where the 1 marks a double."""
    hands = [f"{hand.outcome},{hand.doubled:d},{_dump_cards(hand.cards)}" for hand in view.hands]
    return ";".join([view.insurance, _dump_cards(view.dealer), *hands])


def load_result(text: str, rules: Rules, bet: int) -> View:
    insurance, dealer, *hands = text.split(";")
    return View(rules, bet, _load_cards(dealer), tuple(map(_load_hand, hands)), None, Insurance(insurance))


def _load_hand(text: str) -> Hand:
    outcome, doubled, cards = text.split(",")
    return Hand(_load_cards(cards), doubled == "1", Outcome(outcome))


def _dump_cards(cards: tuple[Card, ...]) -> str:
    return " ".join([card.face for card in cards])


def _load_cards(text: str) -> tuple[Card, ...]:
    return tuple([_CARDS[face] for face in text.split()])
