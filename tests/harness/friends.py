"""Getting several people to one table, with the cards that a test needs."""

import re

from tests.support import seed_that_deals

CARD = re.compile(r"(?:10|[2-9JQKA])[♣♦♥♠]")
# The dealer has 18 or more and no ace, and nobody has a blackjack or can bust with one card.
QUIET = "89T T " + " ".join(["2345"] * 4)
FIRST_WINS = "8 T T T T 7"


def stack(harness, cards, seats, *, by_next_bet=False, deal_id=None, decks=6):
    """Plants the table's next seed. `cards` go dealer down, dealer up, two to each seat, then draws."""

    def plant(deal_id):
        harness.last_seed = seed_that_deals(cards, deal_id, decks, "-" * (seats - 1))
        harness.sql(f"UPDATE tables SET next_seed = '{harness.last_seed}'")

    def on_event(event, payload):
        if event == "INTERACTION_CREATE" and waiting:
            waiting.clear()
            plant(int(payload["id"]))

    if waiting := [by_next_bet] * by_next_bet:
        harness.env.backend.subscribers.append(on_event)
    else:
        plant(harness.sql("SELECT max(bet_id) FROM seats")[0][0] if deal_id is None else deal_id)


async def dealt(harness, people, cards, bet="100", **options):
    """The first opens a table, the others join, and the first deals."""
    table = await people[0].slash("table", bet=bet, **options)
    for person in people[1:]:
        await person.press(table, "Join")
    stack(harness, cards, len(people))
    await people[0].press(table, "Deal")
    return table


async def started(people, **options):
    """A tournament, waiting for its first bets."""
    table = await people[0].slash("tournament", **options)
    for person in people[1:]:
        await person.press(table, "Join")
    await people[0].press(table, "Deal")
    return table


async def bet_and_deal(harness, table, bets, cards, *, away=0):
    *first, last = bets.items()
    for person, amount in first:
        await person.answer_box(table, "Change bet", str(amount))
    opened = await last[0].actor.click(table.message, label="Change bet")
    stack(harness, cards, len(bets) + away, by_next_bet=True)
    await last[0].submit(opened, str(last[1]))


async def play_hand(harness, table, bets, cards, *, away=0):
    await bet_and_deal(harness, table, bets, cards, away=away)
    for person in bets:
        await person.press(table, "Stand")


async def forfeit(person, table):
    await person.press(await person.press(table, "Leave"), "Leave tournament")


def line_of(table, name):
    """A seat's heading, and the line of its first hand."""
    lines = table.text.splitlines()
    index = next(index for index, line in enumerate(lines) if f" {name} ·" in line)
    return lines[index], lines[index + 1]
