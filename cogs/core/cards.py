"""A round's cards as lines of text, for every message that shows a hand."""

from blackjack.game.rules import Rules
from blackjack.game.view import Action, Hand, Verdict, View
from blackjack.model import Kind
from cogs.core import results, words
from cogs.core.faces import Faces, write
from cogs.core.message import Message
from cogs.core.voice import Voice

MARKS = {Verdict.WIN: "🏆", Verdict.PUSH: "🤝", Verdict.LOSS: "❌"}


def typed_move_line(say: Voice, before: View, view: View, action: Action) -> Message:
    """The private answer to `/hit` or `/stand`."""
    index = before.active or 0
    cards = view.hands[index].cards
    total = words.total(say, cards)
    if action is Action.HIT:
        lines = [say("You drew **{card}** and have **{total}**.", card=write(cards[-1:]), total=total)]
    else:
        lines = [say("You stand on **{total}** with {cards}.", total=total, cards=write(cards))]
    if view.is_over:
        lines.append(f"{results.headline(say, view)}.")
        if view.bet:
            # Translators: chips won minus chips lost. It can be negative, so avoid the word for profit.
            lines.append(say("Net **{net}**", net=say.signed(view.net)) + ".")
    elif view.active is not None and view.active != index:
        total = words.total(say, view.hands[view.active].cards)
        lines.append(say("Now play hand {number}. It has **{total}**.", number=view.active + 1, total=total))
    return Message(" ".join(lines))


def rules_line(say: Voice, view: View) -> str:
    rules = view.rules
    if Kind.of(view) is Kind.CLASSIC:
        # Translators: the dealer stops at {total} or more. One line of a phone, if it can be.
        return say("Dealer stands on {total} · You win on 21 or a tie", total=rules.dealer_stands_on)
    return casino_rules_line(say, rules)


def casino_rules_line(say: Voice, rules: Rules) -> str:
    pays = words.ratio(rules.blackjack_pays)
    if rules.hits_soft_17:
        return say("Dealer hits soft 17 · Blackjack pays {ratio}", ratio=pays)
    return say("Dealer stands on 17 · Blackjack pays {ratio}", ratio=pays)


def card_lines(say: Voice, view: View, faces: Faces, *, large: bool = True) -> list[str]:
    # Only a heading makes emojis large. Split hands get a line each, to stay on a phone's screen.
    if not large:
        layout = "**{title}** · {cards}{state}"
    elif len(view.hands) > 1:
        layout = "### {title} · {cards}{state}"
    else:
        layout = "### {title}{state}\n# {cards}"
    lines = [layout.format(title=words.dealer(say, view), cards=write(view.dealer, faces), state="")]
    for index, hand in enumerate(view.hands):
        title, *states = _hand_labels(say, view, index, hand)
        state = "".join([f" ·\u00a0{each}" for each in states])
        lines.append(layout.format(title=title, cards=write(hand.cards, faces), state=state))
    return lines


def _hand_labels(say: Voice, view: View, index: int, hand: Hand) -> list[str]:
    total = words.total(say, hand.cards)
    states = [say.label("hand", "doubled")] if hand.doubled else []
    if len(view.hands) == 1:
        return [say("You: {total}", total=total), *states]
    title = say("Hand {number}: {total}", number=index + 1, total=total)
    if index == view.active:
        return [f"👉 {title}", say.label("hand", "in play")]
    if result := results.in_a_word(say, hand):
        net = view.hand_net(hand)
        states.append(f"{result}\u00a0({say.signed(net)})" if net else result)
    return [title, *states]
