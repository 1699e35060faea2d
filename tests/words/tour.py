"""A walk through every command and button. It knows buttons by their verbs, so any language will do."""

from simcord.actors import _component_interaction

from blackjack.model import Board
from cogs.core.buttons import parse_custom_id
from cogs.core.cooldowns import Cooldowns
from cogs.practice.drills import MOVES
from tests.harness.admins import LOSS, OPEN, WIN
from tests.harness.bot import Shown, last_word
from tests.harness.drills import ranked_moves
from tests.harness.friends import QUIET, stack


def button(shown, verb):
    buttons = [each for row in shown.message.components for each in row["components"]]
    return next((each for each in buttons if parse_custom_id(each.get("custom_id", ""))[0] == verb), None)


def is_lit(shown, verb):
    return bool(found := button(shown, verb)) and not found.get("disabled")


async def click(person, shown, verb, *numbers, lit=True):
    """With numbers, it is a button that the message doesn't have."""
    if numbers:
        custom_id = ":".join(["bj", verb, *map(str, numbers)])
    else:
        assert is_lit(shown, verb) if lit else button(shown, verb), f"no {verb} on:\n{shown.text}"
        custom_id = button(shown, verb)["custom_id"]
    data = {"custom_id": custom_id, "component_type": 2}
    return await _component_interaction(person.actor, shown.message._message, data)


async def press(*args, **kwargs):
    return last_word(await click(*args, **kwargs))


async def answer(person, shown, verb, text):
    return await person.submit(await click(person, shown, verb), text)


async def finish(people, table, prefix=""):
    while verbs := [verb for verb in (f"{prefix}decline_insurance", f"{prefix}stand") if is_lit(table, verb)]:
        for person in people:
            if is_lit(table, verbs[0]):  # The others may have been dealt blackjacks.
                await press(person, table, verbs[0])


class Tour:
    """Its people's names and words have no Latin letter, so that any on a screen is the bot's."""

    def __init__(self, harness):
        self.harness, channel = harness, harness.server()
        self.admin = harness.join(channel, "Аня", admin=True)
        self.friend = harness.join(channel, "Боря")
        self.commands, self.verbs = set(), set()
        harness.env.backend.subscribers.append(self._see)

    async def walk(self):
        for leg in (
            *(
                self._guides,
                self._alone,
                self._out_of_chips,
                self._coach,
                self._counting,
                self._table,
                self._tournament,
            ),
            *(self._event, self._casino, self._imports, self._seasons, self._leaving),
        ):
            await leg(self.admin, self.friend)

    def _see(self, event, payload):
        if event != "INTERACTION_CREATE":
            return
        self.harness.env.bot.cooldowns = Cooldowns()  # Nobody else is this quick.
        data = payload["data"]
        if "custom_id" in data:
            self.verbs.add(parse_custom_id(data["custom_id"])[0])
        else:
            below = [option["name"] for option in data.get("options") or () if option["type"] == 1]
            self.commands.add(" ".join([data["name"], *below]))

    async def _guides(self, me, _friend):
        for command in ("help", "rules", "balance", "stats", "history", "leaderboard", "fair", "casino log"):
            await me.slash(command)
        await me.slash("fair", seed="7")
        await me.slash("fair", clear=True)
        await me.actor.autocomplete(me.channel, "deal", "bet", "1")
        await self.harness.in_dm(me).slash("balance")

    async def _alone(self, me, _friend):
        table = await me.deal("* T 2345 2345 2345 2345")
        for verb in ("hint", "hit"):
            await press(me, table, verb)
        await me.slash("hit")
        await me.slash("stand")
        await press(me, await press(me, table, "decisions"), "proof")

        await me.slash("style", style="picture")
        table = await me.deal("789 A T T 2345", bet="20")
        for verb in ("hint", "insure", "split"):
            await press(me, table, verb)
        await finish([me], table)
        await me.slash("style", style="text")
        table = await me.deal("789 A 2345 2345", bet="20")
        for verb in ("decline_insurance", "hint", "double"):
            await press(me, table, verb)
        table = await me.deal("89T T 2345 2345", bet="20")
        for verb in ("surrender", "deal", "deal_twice", "deal_half"):
            await press(me, table, verb)
            await finish([me], table)
        await answer(me, await answer(me, table, "change_bet", "?"), "change_bet_again", "10")
        await finish([me], table)
        await press(me, await me.slash("history"), "history", 1)
        stats = await me.slash("stats")
        for verb in ("appraise", "badges"):
            await press(me, stats, verb)
        await press(me, await press(me, stats, "career_share"), "career_hide")

    async def _out_of_chips(self, _me, friend):
        table = await friend.deal(LOSS, bet="all")
        await press(friend, table, "daily")
        await friend.slash("daily")
        table = await friend.deal(LOSS, bet="all")
        await press(friend, table, "deal_free")
        await finish([friend], table)
        trainer = await press(friend, table, "earn")
        await press(friend, trainer, f"earn_{ranked_moves(trainer)[-1].lower()}")
        await press(friend, trainer, "earn_next")
        for _ in range(5):
            await press(friend, trainer, f"earn_{ranked_moves(trainer)[0].lower()}")
        await self.admin.slash("casino grant", player=friend.actor, amount=1_021, reason="приз")
        await friend.slash("history")
        await self.admin.slash("daily")

    async def _coach(self, me, _friend):
        await me.slash("strategy")
        for table in ("classic", "casino"):
            trainer = await me.slash("train", table=table)
            await press(me, trainer, f"chart_{table}")
        for move in MOVES:
            await press(me, trainer, f"train_{move}", lit=False)
            await press(me, trainer, "train_next", lit=False)
        challenge = await me.slash("challenge")
        for move in MOVES:
            await press(me, challenge, f"challenge_{move}", lit=False)
        while is_lit(challenge, "challenge_stand"):
            await press(me, challenge, "challenge_stand")
        await press(me, challenge, "challenge_share")

    async def _counting(self, me, _friend):
        await me.slash("strategy", rules="1 H17")
        trainer = await me.slash("train", focus="counting")
        for score in (0, 20, 20, 20, 24):
            self.harness.sql(f"UPDATE trainees SET score = {score}")
            while is_lit(trainer, "count_more"):
                await press(me, trainer, "count_more")
            await press(me, trainer, "count_answer")
            if is_lit(trainer, "train_next"):
                await press(me, trainer, "train_next")
        trainer = await me.slash("train", focus="deviations", rules="server")
        await press(me, trainer, "deviations")
        for _ in range(4):
            move = "hit" if button(trainer, "deviation_hit") else "insure"
            await press(me, trainer, f"deviation_{move}")
            await press(me, trainer, "train_next", lit=False)

    async def _table(self, me, friend):
        alone = await me.deal(WIN, bet="10")
        table = await me.slash("table", bet="20")
        for verb in ("deal", "fetch"):
            await press(me, alone, verb)
        await me.slash("help")
        await answer(friend, table, "table_ask", "30")
        stack(self.harness, "56789 A T T 2345 2345", 2)
        await press(me, table, "table_deal")
        for person, verb in (
            *((me, "insure"), (friend, "decline_insurance")),
            *((me, "hint"), (me, "split"), (friend, "double")),
        ):
            await press(person, table, f"table_{verb}")
        await finish([me], table, "table_")
        await press(me, table, "table_review")
        await press(me, table, "table_join")
        stack(self.harness, QUIET, 2, by_next_bet=True)
        for person, verb in ((friend, "join"), (me, "hit"), (friend, "surrender")):
            await press(person, table, f"table_{verb}")
        await me.slash("stand")
        for person in (me, friend):
            await press(person, table, "table_leave")
        [(table_id,)] = self.harness.sql("SELECT id FROM tables")
        await press(me, table, "table_fetch", table_id)
        await self.harness.env.advance_time(15 * 60)

    async def _tournament(self, me, friend):
        table = await me.slash("tournament", hands=3)
        await press(friend, table, "table_enter")
        await press(me, table, "table_deal")
        while not button(table, "table_rematch"):
            await answer(me, table, "table_ask", "50")
            await press(friend, table, "table_join")
            await finish([me, friend], table, "table_")
        await press(me, table, "table_check")
        rematch = await press(me, table, "table_rematch")
        await press(friend, table, "table_rematch")
        await press(me, rematch, "table_deal")
        await press(me, await press(me, rematch, "table_leave"), "table_forfeit")
        await self.harness.env.advance_time(15 * 60)

    async def _event(self, me, friend):
        await friend.slash("event")
        event = await me.slash("casino event", hours=1, hands=5, weekly=True)
        run = await press(me, event, "event_play")
        await answer(me, run, "run_change_bet", "?")
        for cards, verbs in (
            ("789 A T T 2345 2345", ("insure", "split", "stand", "stand")),
            ("789 A 2345 2345", ("decline_insurance", "double")),
            ("89T T 2345 2345", ("surrender",)),
            ("89T T 2345 2345 2345", ("hit", "stand")),
            (WIN, ("proof",)),
        ):
            me.stack(cards)
            for verb in ("deal", *verbs):
                await press(me, run, f"run_{verb}")
        await press(me, run, "event_standings_of")

        unfinished = await press(friend, event, "event_play")
        for cards in (LOSS, OPEN):
            friend.stack(cards)
            await press(friend, unfinished, "run_deal")
        page = await press(friend, event, "event_standings")
        for verb in ("event_above", "event_below", "event_own_page"):
            await press(friend, page, verb, lit=False)

        for verb in ("end", "stop"):
            question = await press(me, await me.slash("casino event"), f"event_ask_{verb}")
            await press(me, question, f"event_{verb}")
        await press(friend, unfinished, "run_stand")
        await friend.slash("event")
        await me.slash("casino log")

    async def _casino(self, me, friend):
        await me.slash("casino settings")
        await me.slash("casino set", season="monthly", hints=False, min_bet=5)
        await me.slash("casino take", player=friend.actor, amount=5)
        for command in ("ban", "player", "unban"):
            await me.slash(f"casino {command}", player=friend.actor)
        await press(me, await me.slash("casino remove", player=friend.actor, reason="так"), "remove")
        ledger = await me.slash("casino player", player=me.actor)
        log = await me.slash("casino log")
        for way in ("older", "newer"):
            await press(me, ledger, f"{way}_entries")
            await press(me, log, f"{way}_acts", lit=False)

    async def _imports(self, me, friend):
        await me.slash("casino export")
        rows = f"{me.id},2000\n{friend.id},700.5\n{friend.id + 1},-5\n{friend.id + 2},\n"
        await press(me, await me.slash("casino import", file=("a.csv", rows.encode())), "cancel_import")
        preview = await me.slash("casino import", file=("a.csv", rows.encode()))
        _, [import_id] = parse_custom_id(button(preview, "import")["custom_id"])
        await press(me, preview, "import")
        await press(me, preview, "watch_import", import_id)
        await me.slash("casino log")

    async def _seasons(self, me, _friend):
        await me.deal(WIN, bet="10")
        boards = await me.slash("leaderboard")
        for board in reversed(Board):
            await press(me, boards, f"top_{board}")
            await press(me, boards, f"page_{board}", me.id, 0)
        await press(me, boards, "season_chips")
        [podium] = (await click(me, await me.slash("casino reset"), "end_season")).followups
        past = await press(me, Shown(podium), "season_chips")
        for board in reversed(Board):
            await press(me, past, f"past_{board}")
            await press(me, past, f"season_{board}", me.id, 0)
        await me.slash("casino log")

    async def _leaving(self, me, friend):
        await press(friend, await friend.slash("break", days=1), "cancel")
        await press(friend, await friend.slash("break", days=2), "break_until")
        await friend.slash("balance")

        policy = await me.slash("privacy")
        await press(me, policy, "export")
        await me.deal("789 A 2345 2345 2345", bet="10")
        stake = await press(me, policy, "ask_erase")
        for verb in ("finish_decline_insurance", "finish_hit", "finish_stand"):
            await press(me, stake, verb)
        await press(me, await press(me, stake, "ask_erase"), "erase")
