"""The engine: a move is a function from one round to the next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from blackjack.game.cards import HIDDEN, Card, calculate_hand_score, is_soft
from blackjack.game.rules import Rules
from blackjack.game.shuffle import Shoe
from blackjack.game.view import Action, Hand, Insurance, Outcome, View


class IllegalMove(ValueError):
    """A real move that the rules don't allow right now."""


@dataclass(frozen=True, slots=True)
class Round:
    view: View
    """All that the player may see. Only this leaves the use cases."""
    _shoe: Sequence[Card] = field(repr=False)
    _drawn: int = field(repr=False)

    @classmethod
    def deal(cls, rules: Rules, cards: Iterable[Card], bet: int = 0) -> "Round":
        """Deal from `cards` in order: dealer face down, dealer face up, player, player."""
        if not isinstance(bet, int) or bet < 0:
            raise ValueError(f"bet must be a whole number of chips, 0 or more, not {bet!r}.")
        shoe = cards if isinstance(cards, Shoe) else tuple(card.turned(face_down=False) for card in cards)
        if len(shoe) < 4:
            raise ValueError(f"A deal takes 4 cards, and the shoe has {len(shoe)}.")
        upcard = shoe[1]
        insurance = Insurance.OFFERED if rules.insurance and upcard.value == "A" else Insurance.NOT_OFFERED
        view = View(rules, bet, (HIDDEN, upcard), (Hand((shoe[2], shoe[3])),), 0, insurance)
        dealt = cls(view, shoe, 4)
        return dealt if insurance is Insurance.OFFERED else _Turn(dealt).begin(insurance)

    def play(self, action: Action) -> "Round":
        action = Action(action)
        if action not in self.legal_actions:
            legal = ", ".join(sorted(self.legal_actions)) or "none, as the round is over"
            raise IllegalMove(f"Can't {action} now. Legal moves: {legal}.")
        turn = _Turn(self)
        match action:
            case Action.HIT:
                return turn.hit()
            case Action.STAND:
                return turn.next_hand()
            case Action.DOUBLE:
                return turn.double()
            case Action.SPLIT:
                return turn.split()
            case Action.SURRENDER:
                return turn.end_with(Outcome.SURRENDERED)
            case Action.INSURE:
                return turn.begin(Insurance.TAKEN)
            case Action.DECLINE_INSURANCE:
                return turn.begin(Insurance.DECLINED)

    @property
    def legal_actions(self) -> frozenset[Action]:
        return self.view.legal_actions

    @property
    def is_over(self) -> bool:
        return self.view.is_over

    @property
    def net(self) -> int | None:
        """Chips won (+) or lost (-), or None until the round is over."""
        return self.view.net if self.is_over else None


class _Turn:
    """Scratch space for one move and all that follows from it, up to the player's next choice."""

    def __init__(self, before: Round) -> None:
        self.before = before.view
        self.rules = before.view.rules
        self.shoe = before._shoe
        self.drawn = before._drawn
        self.hands = list(before.view.hands)
        self.active = before.view.active or 0
        self.insurance = before.view.insurance

    def begin(self, insurance: Insurance) -> Round:
        self.insurance = insurance
        if self.rules.has_blackjacks:
            player_has_one = self.hands[0].score == 21
            if self.shoe[0].score + self.shoe[1].score == 21:
                return self.end_with(Outcome.PUSH if player_has_one else Outcome.DEALER_BLACKJACK)
            if player_has_one:
                return self.end_with(Outcome.BLACKJACK)
        return self.continue_hand()

    def hit(self) -> Round:
        self.take_card()
        return self.continue_hand()

    def double(self) -> Round:
        self.take_card(doubled=True)
        return self.next_hand()

    def split(self) -> Round:
        self.hands[self.active : self.active + 1] = [Hand((card,)) for card in self.hands[self.active].cards]
        return self.start_split_hand()

    def start_split_hand(self) -> Round:
        self.take_card()
        return self.next_hand() if self.hands[self.active].cards[0].value == "A" else self.continue_hand()

    def continue_hand(self) -> Round:
        if self.hands[self.active].score >= 21:
            return self.next_hand()
        return self.result(self.before.dealer, self.active)

    def next_hand(self) -> Round:
        score = self.hands[self.active].score
        if score > 21:
            self.settle(self.active, Outcome.BUST)
        elif score == 21 and self.rules.twenty_one_wins:
            self.settle(self.active, Outcome.TWENTY_ONE)
        self.active += 1
        return self.start_split_hand() if self.active < len(self.hands) else self.reveal()

    def end_with(self, outcome: Outcome) -> Round:
        self.settle(0, outcome)
        return self.reveal()

    def reveal(self) -> Round:
        dealer = [self.shoe[0], self.shoe[1]]
        standing = [index for index, hand in enumerate(self.hands) if hand.outcome is None]
        total = calculate_hand_score(dealer)
        while standing and self.rules.dealer_draws(total, is_soft(dealer)):
            dealer.append(self.draw())
            total = calculate_hand_score(dealer)
        for index in standing:
            self.settle(index, self.compare(self.hands[index].score, total))
        return self.result(tuple(dealer), active=None)

    def compare(self, player: int, dealer: int) -> Outcome:
        if dealer > 21:
            return Outcome.DEALER_BUST
        if player == dealer:
            return Outcome.TIE_WON if self.rules.player_wins_ties else Outcome.PUSH
        return Outcome.HIGHER if player > dealer else Outcome.LOWER

    def settle(self, index: int, outcome: Outcome) -> None:
        hand = self.hands[index]
        self.hands[index] = Hand(hand.cards, hand.doubled, outcome)

    def take_card(self, *, doubled: bool = False) -> None:
        self.hands[self.active] = Hand((*self.hands[self.active].cards, self.draw()), doubled)

    def draw(self) -> Card:
        if self.drawn == len(self.shoe):
            raise ValueError(f"The shoe ran out after {self.drawn} cards: deal from a longer one.")
        self.drawn += 1
        return self.shoe[self.drawn - 1]

    def result(self, dealer: tuple[Card, ...], active: int | None) -> Round:
        view = View(self.rules, self.before.bet, dealer, tuple(self.hands), active, self.insurance)
        return Round(view, self.shoe, self.drawn)
