"""What must be true after any fault."""

import asyncio
import re

from blackjack.wallet.replay import replay
from cogs.core import refusals
from tests.faults.screens import is_table, read, read_shared, says_try_again
from tests.support import ENGLISH
from tests.wire.events import press_public, private_answer
from tests.wire.party import bet_button, is_shared
from tests.wire.payloads import TOKEN

_NEVER_LOGGED = {
    "a traceback": r"Traceback|Exception ignored|never (retrieved|awaited)|Unclosed|Task was destroyed",
    "the bot's token": re.escape(TOKEN),
    "an interaction's token": r"\d\.[\w-]{100}",
    "a seed": r"[0-9a-f]{64}",
}
# A reset's rounds are void, though their rows say so only when each wallet is next used.
_IN_PLAY = (
    "SELECT id, user_id FROM rounds WHERE status = 'open' "
    "AND season = coalesce((SELECT current_season FROM servers WHERE guild_id = rounds.guild_id), 0)"
)


def assert_log_is_clean(log):
    for what, pattern in _NEVER_LOGGED.items():
        found = re.search(pattern, log)
        assert not found, f"the log has {what}:\n{log[max(0, found.start() - 500) :][:5000]}"


async def assert_audit_is_clean(audit):
    assert await audit.run(seconds=300) == 0, audit.log
    assert "all agree" in audit.log


def assert_what_was_shown_is_stored(discord, records):
    rounds = records.rounds() | records.event_hands()
    for shown in map(read, filter(is_table, discord.shown)):
        if not shown.round_id:  # A run before its first hand.
            continue
        stored = rounds.get(shown.round_id)
        assert stored, f"shown, but never stored: {shown}"
        assert shown.move <= len(stored.moves), f"a move was shown, but not stored: {shown}"
        view = replay(stored)[shown.move].view
        hands = [view.dealer, *(hand.cards for hand in view.hands)]
        assert shown.cards == [[card.face for card in hand] for hand in hands], f"other cards: {shown}"
        assert shown.net == (stored.net if view.is_over else None), f"another result: {shown}"


def assert_shared_results_are_stored(discord, records):
    names = dict(records.rows("SELECT user_id, display_name FROM wallets"))
    stored = [
        (
            names[each.wallet.user_id],
            _faces(each.final.dealer),
            [_faces(hand.cards) for hand in each.final.hands],
            each.net,
        )
        for each in records.rounds().values()
        if each.share and each.final
    ]
    results = [
        read_shared(shown) for shown in discord.shown if is_shared(shown) and "Review" in shown.enabled
    ]
    assert results
    known = set(map(repr, stored))
    for dealer, seats in results:
        for name, (hands, net) in seats.items():
            assert repr((name, dealer, hands, net)) in known, "a result was shown, but not stored"


def _faces(cards):
    return [card.face for card in cards]


async def assert_shared_hands_play_on(records, parties):
    async def finish(party):
        for _ in range(50):
            playing = records.column(
                "SELECT user_id FROM seats JOIN tables ON id = table_id "
                "WHERE phase = 'playing' AND position IS NOT NULL"
            )
            if not (seated := [user for user in party.users if user.id in playing]):
                return
            if not party.message or bet_button(party.message.latest) or not party.message.latest.enabled:
                await party.find_table(seated[0])  # What would have shown the deal was lost.
            await party.move()
        raise AssertionError(f"a table is stuck:\n{party.message.latest.text}")

    await asyncio.gather(*map(finish, parties))
    assert not records.rows(f"{_IN_PLAY} AND share IS NOT NULL")


async def assert_runs_come_back(records, crowd):
    """Play shows each entrant the hand that is stored as open, even if the event's message was lost."""
    in_mid_hand = dict(
        records.rows(
            "SELECT user_id, id FROM event_hands JOIN events USING (guild_id) "
            "WHERE status = 'open' AND event = number AND stage = 'running'"
        )
    )
    for user in (each.user for each in crowd.entrants if each.user.id in in_mid_hand):
        message = crowd.organisers[0].message or (await user.slash("event")).reply.message
        if "Play" not in message.latest.enabled:
            await press_public(user, message, "Standings")
        run = private_answer(await press_public(user, message))
        assert read(run).round_id == in_mid_hand[user.id]


def assert_events_ended_once(records):
    """The audit checks the stacks, and so the charges."""
    assert records.rows("SELECT * FROM event_hands")
    due = "SELECT user_id, medal, count(*) FROM runs WHERE medal IS NOT NULL GROUP BY 1, 2"
    given = "SELECT user_id, place, won FROM medals WHERE contest = 'event'"
    assert sorted(records.rows(given)) == sorted(records.rows(due))


def assert_no_hand_went_back(discord):
    """A lost move that the player then made again would leave no trace in the database."""
    for press in discord.interactions.values():
        if is_table(press.clicked) and is_table(press.reply):
            before, after = read(press.clicked), read(press.reply)
            assert after.round_id != before.round_id or after.move >= before.move, f"{before}, then {after}"


def assert_refusals_were_true(discord, records):
    """Every write leaves a receipt, in its own transaction."""
    written = set(records.column("SELECT id FROM receipts"))
    for interaction in discord.interactions.values():
        for snapshot in interaction.shown:
            assert not snapshot.text.startswith(refusals.our_fault(ENGLISH).text.partition("`")[0])
            if says_try_again(snapshot):
                assert snapshot.ephemeral
                # A process that gives up can't know of another that heard the event too.
                if len(interaction.heard_by) == 1:
                    assert interaction.id not in written, "told to try again, though it had happened"


async def assert_open_hands_play_on(discord, records, users):
    """From the buttons on each player's screen, or with /deal if no message shows that round."""
    on_screen = [message.latest for message in discord.messages.values() if not message.deleted]
    last_seen = {read(snapshot).round_id: snapshot for snapshot in filter(is_table, on_screen)}
    users = {user.id: user for user in users}

    async def finish(round_id, user_id):
        user = users[user_id]
        table = last_seen.get(round_id) or (await user.slash("deal")).reply
        while ways_out := {"Stand", "No insurance"}.intersection(table.enabled):
            move = read(table).move
            table = (await user.press(table, *ways_out)).reply
            if table and "out of date" in table.text:  # It had moved to a reply to /deal that was lost.
                table = (await user.slash("deal")).reply
                table = (
                    await user.press(table, *{"Stand", "No insurance"}.intersection(table.enabled))
                ).reply
            assert is_table(table), f"round {round_id} is stuck"
            assert read(table).move > move

    still_open = f"{_IN_PLAY} AND share IS NULL"
    assert await asyncio.gather(*(finish(*row) for row in records.rows(still_open)))
    assert not records.rows(still_open)
