"""A slow second opinion that shares no code with the coach.

It deals one card at a time by plain recursion, and works out after every card what the peek says about the
face-down one. A shoe is a tuple of counts by points, aces first, that includes the face-down card.
"""

from functools import cache

from blackjack import Action


def points(card):
    return 1 if card.value == "A" else card.score


def total(hand):
    return sum(hand) + (10 if 1 in hand and sum(hand) <= 11 else 0)


def add(hand, card):
    return tuple(sorted((*hand, card)))


def remove(shoe, card):
    return (*shoe[: card - 1], shoe[card - 1] - 1, *shoe[card:])


def deal(shoe, never=None):
    """Each card that can come next, with its chance and the shoe that it leaves."""
    size = sum(count for card, count in enumerate(shoe, 1) if card != never)
    return [(c, count / size, remove(shoe, c)) for c, count in enumerate(shoe, 1) if count and c != never]


class Oracle:
    def __init__(self, view):
        self.view, self.rules, self.upcard = view, view.rules, points(view.upcard)
        self.hand = tuple(sorted(map(points, view.hands[view.active].cards)))
        self.shoe = (4 * self.rules.decks,) * 9 + (16 * self.rules.decks,)
        for card in [view.upcard, *(card for hand in view.hands for card in hand.cards)]:
            self.shoe = remove(self.shoe, points(card))
        peeks = not self.rules.twenty_one_wins and self.upcard in (1, 10)
        self.ruled_out = 11 - self.upcard if peeks else None
        self.dealer, self.stand, self.hit = cache(self.dealer), cache(self.stand), cache(self.hit)

    def values(self):
        if Action.INSURE not in self.view.legal_actions:
            return {action: self.value(action) for action in self.view.legal_actions}
        ten = self.shoe[9] / sum(self.shoe)
        if total(self.hand) == 21:
            against_blackjack, otherwise = 0, float(self.rules.blackjack_pays)
        else:
            moves = [Action.HIT, Action.STAND]
            moves += [Action.DOUBLE] * self.rules.double + [Action.SURRENDER] * self.rules.surrender
            moves += [Action.SPLIT] * (self.hand[0] == self.hand[1] and self.rules.max_hands > 1)
            against_blackjack, otherwise = -1, max(map(self.value, moves))
        return {
            Action.INSURE: ten * (against_blackjack + 1) + (1 - ten) * (otherwise - 0.5),
            Action.DECLINE_INSURANCE: ten * against_blackjack + (1 - ten) * otherwise,
        }

    def value(self, action):
        if action is Action.SURRENDER:
            return -0.5
        if action is Action.SPLIT:
            return self.split(2, self.rules.max_hands - len(self.view.hands) - 1, self.shoe)
        return getattr(self, action.value)(self.hand, self.shoe)

    def bust_chance(self):
        return sum(chance for card, chance, _ in self.draw(self.shoe) if sum(self.hand) + card > 21)

    def draw(self, shoe):
        chances = dict.fromkeys(range(1, 11), 0.0)
        for _, hole_chance, rest in deal(shoe, never=self.ruled_out):
            for card, count in enumerate(rest, 1):
                chances[card] += hole_chance * count / sum(rest)
        return [(card, chance, remove(shoe, card)) for card, chance in chances.items() if chance]

    def dealer(self, hand, shoe):
        """The chance of each final total."""
        finals = {}
        for card, chance, rest in deal(shoe, never=self.ruled_out if len(hand) == 1 else None):
            drawn = add(hand, card)
            score = total(drawn)
            hits_soft_17 = self.rules.hits_soft_17 and score == 17 and sum(drawn) == 7
            stops = score >= self.rules.dealer_stands_on and not hits_soft_17
            for final, share in ({score: 1} if stops else self.dealer(drawn, rest)).items():
                finals[final] = finals.get(final, 0) + chance * share
        return finals

    def stand(self, hand, shoe):
        score = total(hand)
        if score > 21:
            return -1
        if score == 21 and self.rules.twenty_one_wins:
            return 1
        tie = 1 if self.rules.player_wins_ties else 0
        return sum(
            chance * (1 if final > 21 or final < score else tie if final == score else -1)
            for final, chance in self.dealer((self.upcard,), shoe).items()
        )

    def hit(self, hand, shoe):
        return sum(chance * self.best(add(hand, card), rest) for card, chance, rest in self.draw(shoe))

    def double(self, hand, shoe):
        return 2 * sum(chance * self.stand(add(hand, card), rest) for card, chance, rest in self.draw(shoe))

    def best(self, hand, shoe):
        stand = self.stand(hand, shoe)
        return stand if total(hand) >= 21 else max(stand, self.hit(hand, shoe))

    def split_hand(self, hand, shoe):
        if self.hand == (1, 1) or total(hand) == 21:
            return self.stand(hand, shoe)
        if self.rules.double and self.rules.double_after_split:
            return max(self.best(hand, shoe), self.double(hand, shoe))
        return self.best(hand, shoe)

    def split(self, waiting, resplits, shoe):
        """Second cards are dealt in turn while a resplit is possible. After that the hands are alike."""
        pair, value = self.hand[0], 0
        for card, chance, rest in self.draw(shoe) if waiting else ():
            if not resplits or pair == 1:
                value += chance * waiting * self.split_hand(add((pair,), card), rest)
            elif card == pair:
                value += chance * self.split(waiting + 1, resplits - 1, rest)
            else:
                others = self.split(waiting - 1, resplits, rest)
                value += chance * (self.split_hand(add((pair,), card), rest) + others)
        return value
