"""A player who is broke earns chips with right answers, and can't earn more than the rules give."""

import pytest

from blackjack.model import DAY
from tests.harness.admins import LOSS, erase, export
from tests.harness.drills import ranked_moves


async def go_broke(person):
    await person.slash("daily")
    return await person.deal(LOSS, bet="all")


async def answer(person, trainer, count):
    for _ in range(count):
        await person.press(trainer, ranked_moves(trainer)[0])


async def earn(person, table):
    trainer = await person.press(table, "Earn chips")
    await answer(person, trainer, 5)
    return trainer


@pytest.fixture
async def table(player):
    return await go_broke(player)


class TestOnBothDatabases:
    @pytest.fixture
    def harness_url(self, database_url):
        return database_url

    async def test_five_right_answers_pay_and_light_the_table(self, harness, player, admin, table):
        assert "Press Earn chips to get 200 chips for 5 right answers." in table.text
        trainer = await player.press(table, "Earn chips")
        assert trainer.private
        await answer(player, trainer, 2)
        await player.press(trainer, ranked_moves(trainer)[-1])
        assert all(words in trainer.text for words in ("❌", "💡", "2 of 5. Reward: 200 chips"))
        await player.press(trainer, "Next")
        await answer(player, trainer, 2)
        await harness.restart()
        assert await player.balance() == 0
        await answer(player, trainer, 1)

        assert "You earned 200 chips, and now have 200." in trainer.text
        assert "Balance 200" in table.text
        assert "Change bet" in table.enabled
        assert "Earn chips" not in table.buttons
        last = (await export(player))["ledger"][-1]
        assert (last["reason"], last["amount"]) == ("earn", 200)
        assert "Earned in training" in (await admin.slash("casino player", player=player.actor)).text
        assert len((await player.slash("history")).embed.fields) == 1


async def test_a_second_tap_counts_once(player, table):
    trainer = await player.press(table, "Earn chips")
    for count in range(1, 5):
        best = trainer.id_of(ranked_moves(trainer)[0])
        for _ in range(2):
            await player.press_id(trainer, best)
        assert f"{count} of 5" in trainer.text
    best = trainer.id_of(ranked_moves(trainer)[0])
    await player.press_id(trainer, best)
    assert "enough to bet" in (await player.press_id(trainer, best)).text
    await player.deal(LOSS, bet="all")
    await player.press_id(trainer, best)
    assert "0 of 5" in trainer.text
    assert await player.balance() == 0


async def test_it_pays_three_times_a_day_and_then_says_when_chips_return(harness, player, table):
    button = table.id_of("Earn chips")
    for _ in range(3):
        await earn(player, table)
        table = await player.deal(LOSS, bet="all")
        assert "Bet 200" in table.text
    assert "Earn chips" not in table.buttons
    assert "You can claim more chips <t:" in table.text
    assert "can't earn any more chips today" in (await player.press_id(table, button)).text
    player.stack("* * A T", decks=1)
    await player.press(table, "Play free")
    assert all(words in table.text for words in ("Classic", "You can claim more chips <t:"))

    harness.env.backend.advance_clock(DAY)
    assert "daily chips are ready" in (await player.press_id(table, button)).text
    assert "You earned 200" in (await earn(player, await go_broke(player))).text


async def test_a_free_round_and_a_refused_bet_offer_it_too(player, table):
    assert "Earn chips" in (await player.slash("deal", bet="100")).enabled
    free = await player.deal("* * A T")
    await earn(player, free)
    assert "Play for chips with `/deal bet:100`" in free.text


async def test_it_waits_for_the_daily_claim(player):
    table = await player.deal(LOSS, bet="all")
    assert "Daily chips" in table.enabled
    assert "Earn chips" not in table.buttons


async def test_an_erase_gives_no_extra_payment(player, table):
    button = table.id_of("Earn chips")
    await earn(player, table)
    await player.deal(LOSS, bet="all")
    await erase(player)
    free = await player.deal("* * A T")
    assert "can't earn any more" in (await player.press_id(free, button)).text
    assert await player.balance() == 0


@pytest.mark.parametrize("obstacle", ["ban", "break", "round", "grant", "off", "no daily"])
async def test_the_last_answer_pays_nothing_once_the_player_may_not_earn(player, admin, table, obstacle):
    trainer = await player.press(table, "Earn chips")
    await answer(player, trainer, 4)
    match obstacle:
        case "ban":
            await admin.slash("casino ban", player=player.actor)
        case "break":
            await player.press(await player.slash("break", days=1), "Start my break")
        case "round":
            await player.deal("* * 2 3")
        case "grant":
            await admin.slash("casino grant", player=player.actor, amount=10)
        case "off":
            await admin.slash("casino set", earn_chips=False)
        case _:
            await admin.slash("casino set", daily_chips=0)
    cause = {"ban": "banned", "break": "on a break", "round": "Finish your round", "grant": "enough to bet"}
    refusal = await player.press(trainer, ranked_moves(trainer)[0])
    assert cause.get(obstacle, "can't earn chips in this server") in refusal.text
    assert await player.balance() == (10 if obstacle == "grant" else 0)
    assert "Earn chips" not in (await player.deal("* * A T")).buttons


async def test_a_payment_below_the_smallest_bet_can_be_earned_again(player, admin):
    await admin.slash("casino set", min_bet=250, daily_chips=333)
    paid = await earn(player, await go_broke(player))
    assert all(words in paid.text for words in ("earned 133 chips", "less than the smallest bet"))
    assert "now have 266" in (await earn(player, paid)).text
