"""The engine: one shoe, one dealer and up to seven seats. A move is a function from one deal to the next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from blackjack.game.cards import HIDDEN, Card, calculate_hand_score, is_soft
from blackjack.game.rules import FEWEST_SHARED_DECKS, MAX_SEATS, Rules
from blackjack.game.shuffle import Shoe
from blackjack.game.view import Action, Hand, Insurance, Outcome, View


class IllegalMove(ValueError):
    """A real move that the rules don't allow right now."""


def shared_rules(rules: Rules) -> Rules:
    """The same table, with a shoe that seven seats of four hands can't empty."""
    return replace(rules, decks=max(rules.decks, FEWEST_SHARED_DECKS))


def clock_move(view: View) -> Action:
    """The move made for a seat that ran out of time. It stakes nothing and can't bust."""
    if view.active is None or view.awaits_peek:
        raise IllegalMove("The clock has no move for a seat that owes none.")
    if view.insurance is Insurance.OFFERED:
        return Action.DECLINE_INSURANCE
    return Action.HIT if view.hands[view.active].score <= 11 else Action.STAND


@dataclass(frozen=True, slots=True)
class Deal:
    """Seats count from 0, and move in any order."""

    seats: tuple[View, ...]
    """As the whole table sees them: without `others`, which only the coach needs."""
    _shoe: Sequence[Card] = field(repr=False)
    drawn: int
    """How many cards have left the shoe."""

    @classmethod
    def start(cls, rules: Rules, cards: Iterable[Card], bets: Sequence[int]) -> "Deal":
        """Deal from `cards` in order: dealer face down, dealer face up, then two to each seat in turn."""
        if not 1 <= len(bets) <= MAX_SEATS:
            raise ValueError(f"A deal takes from 1 to {MAX_SEATS} bets, not {len(bets)}.")
        shoe = cards if isinstance(cards, Shoe) else tuple(card.turned(face_down=False) for card in cards)
        drawn = 2 + 2 * len(bets)
        if len(shoe) < drawn:
            raise ValueError(f"A deal takes {drawn} cards, and the shoe has {len(shoe)}.")
        upcard, seats = shoe[1], []
        insurance = Insurance.OFFERED if rules.insurance and upcard.value == "A" else Insurance.NOT_OFFERED
        for seat, bet in enumerate(bets):
            if not isinstance(bet, int) or bet < 0:
                raise ValueError(f"bet must be a whole number of chips, 0 or more, not {bet!r}.")
            hand = Hand((shoe[2 + 2 * seat], shoe[3 + 2 * seat]))
            seats.append(View(rules, bet, (HIDDEN, upcard), (hand,), 0, insurance))
        dealer = _Scratch(seats, shoe, drawn)
        dealer.peek_when_ready()
        return dealer.result()

    def play(self, seat: int, action: Action) -> "Deal":
        before, action = self._seat(seat), Action(action)
        if action not in before.legal_actions:
            why_none = "the round is over" if before.is_over else "this seat waits for the others"
            legal = ", ".join(sorted(before.legal_actions)) or f"none, as {why_none}"
            raise IllegalMove(f"Can't {action} now. Legal moves: {legal}.")
        dealer = _Scratch(list(self.seats), self._shoe, self.drawn)
        if before.insurance is Insurance.OFFERED:
            answer = Insurance.TAKEN if action is Action.INSURE else Insurance.DECLINED
            dealer.seats[seat] = replace(before, insurance=answer, awaits_peek=True)
            dealer.peek_when_ready()
        else:
            dealer.seats[seat] = _Turn(before, dealer).play(action)
        return dealer.result()

    def view(self, seat: int) -> View:
        """All that this seat may see. Only this leaves the use cases."""
        own = self._seat(seat)
        if len(self.seats) == 1 or own.is_over:
            return own
        others = self.seats[:seat] + self.seats[seat + 1 :]
        return replace(own, others=tuple(card for o in others for hand in o.hands for card in hand.cards))

    @property
    def views(self) -> tuple[View, ...]:
        return tuple(map(self.view, range(len(self.seats))))

    @property
    def is_over(self) -> bool:
        return self.seats[0].is_over

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that owe a move now."""
        return tuple(seat for seat, view in enumerate(self.seats) if view.legal_actions)

    def _seat(self, seat: int) -> View:
        if not 0 <= seat < len(self.seats):
            raise ValueError(f"seat must be from 0 to {len(self.seats) - 1}, not {seat}.")
        return self.seats[seat]


class _Scratch:
    """Scratch space for one move: the shoe, and the two steps that wait for every seat."""

    def __init__(self, seats: list[View], shoe: Sequence[Card], drawn: int) -> None:
        self.seats = seats
        self.rules = seats[0].rules
        self.shoe = shoe
        self.drawn = drawn

    def draw(self) -> Card:
        if self.drawn == len(self.shoe):
            raise ValueError(f"The shoe ran out after {self.drawn} cards: deal from a longer one.")
        self.drawn += 1
        return self.shoe[self.drawn - 1]

    def peek_when_ready(self) -> None:
        if Insurance.OFFERED not in [seat.insurance for seat in self.seats]:
            has_blackjack = self.rules.has_blackjacks and self.shoe[0].score + self.shoe[1].score == 21
            self.seats = [_Turn(seat, self).begin(has_blackjack) for seat in self.seats]

    def result(self) -> Deal:
        if all(seat.is_done for seat in self.seats):
            self.reveal()
        return Deal(tuple(self.seats), self.shoe, self.drawn)

    def reveal(self) -> None:
        cards: tuple[Card, ...] = (self.shoe[0], self.shoe[1])
        standing = None in [hand.outcome for seat in self.seats for hand in seat.hands]
        total = calculate_hand_score(cards)
        while standing and self.rules.dealer_draws(total, is_soft(cards)):
            cards += (self.draw(),)
            total = calculate_hand_score(cards)
        for index, seat in enumerate(self.seats):
            hands = [hand if hand.outcome else hand.settled(self.compare(hand, total)) for hand in seat.hands]
            self.seats[index] = View(self.rules, seat.bet, cards, tuple(hands), None, seat.insurance)

    def compare(self, hand: Hand, dealer: int) -> Outcome:
        if dealer > 21:
            return Outcome.DEALER_BUST
        if (player := hand.score) == dealer:
            return Outcome.TIE_WON if self.rules.player_wins_ties else Outcome.PUSH
        return Outcome.HIGHER if player > dealer else Outcome.LOWER


class _Turn:
    """Scratch space for one seat's move and all that follows from it, up to that seat's next choice."""

    def __init__(self, before: View, dealer: _Scratch) -> None:
        self.before = before
        self.rules = before.rules
        self.dealer = dealer
        self.hands = list(before.hands)
        self.active = before.active or 0

    def begin(self, dealer_has_blackjack: bool) -> View:
        has_21 = self.hands[0].score == 21
        if dealer_has_blackjack:
            return self.end_with(Outcome.PUSH if has_21 else Outcome.DEALER_BLACKJACK)
        if has_21:
            return self.end_with(Outcome.BLACKJACK if self.rules.has_blackjacks else Outcome.TWENTY_ONE)
        return self.result(self.active) if self.before.awaits_peek else self.before

    def play(self, action: Action) -> View:
        match action:
            case Action.HIT:
                self.take_card()
                return self.continue_hand()
            case Action.DOUBLE:
                self.take_card(doubled=True)
            case Action.SPLIT:
                pair = self.hands[self.active].cards
                self.hands[self.active : self.active + 1] = [Hand((card,)) for card in pair]
                return self.start_split_hand()
            case Action.SURRENDER:
                return self.end_with(Outcome.SURRENDERED)
        return self.next_hand()

    def start_split_hand(self) -> View:
        self.take_card()
        return self.next_hand() if self.hands[self.active].cards[0].value == "A" else self.continue_hand()

    def continue_hand(self) -> View:
        return self.next_hand() if self.hands[self.active].score >= 21 else self.result(self.active)

    def next_hand(self) -> View:
        hand = self.hands[self.active]
        if (score := hand.score) > 21:
            self.hands[self.active] = hand.settled(Outcome.BUST)
        elif score == 21 and self.rules.twenty_one_wins:
            self.hands[self.active] = hand.settled(Outcome.TWENTY_ONE)
        self.active += 1
        return self.start_split_hand() if self.active < len(self.hands) else self.result(None)

    def end_with(self, outcome: Outcome) -> View:
        self.hands[0] = self.hands[0].settled(outcome)
        return self.result(None)

    def take_card(self, *, doubled: bool = False) -> None:
        self.hands[self.active] = Hand((*self.hands[self.active].cards, self.dealer.draw()), doubled)

    def result(self, active: int | None) -> View:
        before = self.before
        return View(self.rules, before.bet, before.dealer, tuple(self.hands), active, before.insurance)
