"""A use case that declares the wrong lock fails at once, even on SQLite, where nothing could race it."""

import pytest

from blackjack.admin import moderation, reset, settings
from blackjack.db.transaction import WrongLock
from blackjack.model import HOUSEKEEPING, PERSONAL, Lock, Style, Target, WalletId
from blackjack.privacy import erasure
from blackjack.shared import opening
from blackjack.solo import play
from blackjack.wallet import chips, personal
from blackjack.wallet.locks import Write
from tests.harness.driver import ADMIN, PLAYER, Driver

SERVER = Lock.server(PLAYER.guild_id)
LOCKS = {
    "the player's": Lock.player(*PLAYER),
    "the player's, in another server": Lock.player(PLAYER.user_id, 99),
    "the player's everywhere": Lock.player_everywhere(PLAYER.user_id),
    "the admin's": Lock.player(*ADMIN),
    "the server's": SERVER,
    "another server's": Lock.server(99),
    "housekeeping": HOUSEKEEPING,
}
THEIR_WALLET = {"the player's", "the player's everywhere", "the server's"}
TARGET = Target(PLAYER.user_id, "player")
# Who does it, what with, and the locks that are enough.
CASES = {
    "erase": (PLAYER, erasure.erase, (), {}, {"the player's everywhere"}),
    "reset": (ADMIN, reset.end_season, (0, 1000), {}, {"the server's"}),
    "settings": (ADMIN, settings.change_settings, ({"min_bet": 20},), {}, {"the server's"}),
    "grant": (ADMIN, settings.adjust, (TARGET, 5), {"take": False}, THEIR_WALLET),
    "ban": (ADMIN, moderation.ban, (TARGET,), {}, THEIR_WALLET),
    "table": (PLAYER, opening.open_table, (None, 30), {}, {"the server's"}),
    # It draws the player's next seed, which they have in common with other servers.
    "deal": (PLAYER, play.deal, ("10",), {}, THEIR_WALLET - {"the server's"}),
    "style": (PLAYER, personal.set_style, (Style.TEXT,), {}, THEIR_WALLET - {"the server's"}),
}
TABLES = ("players", "wallets", "ledger", "rounds", "servers", "admin_log", "bans", "tables", "erasures")


@pytest.fixture
def driver(sqlite_url):
    with Driver(sqlite_url) as driver:
        driver.do(PLAYER, chips.claim_daily)
        yield driver


@pytest.mark.parametrize("case", CASES)
def test_each_lock_that_is_not_enough_fails_and_changes_nothing(driver, case):
    def stored():
        return [driver.sql(f"SELECT * FROM {table}") for table in TABLES]

    who, use_case, args, kwargs, enough = CASES[case]
    before = stored()
    for name in LOCKS.keys() - enough:
        with pytest.raises(WrongLock):
            driver.do(who, Write(use_case.work, lambda *_, name=name: LOCKS[name]), *args, **kwargs)
    assert stored() == before
    driver.do(who, use_case, *args, **kwargs)
    assert stored() != before


def test_a_read_cannot_write(driver):
    with pytest.raises(WrongLock, match="read"):
        driver.do(ADMIN, chips.claim_daily.work)


def test_a_players_lock_covers_their_personal_wallet_wherever_they_are(driver):
    """Where the bot isn't installed, a command comes from a server and uses the personal wallet."""
    caller = driver.caller(WalletId(PLAYER.user_id, PERSONAL))
    caller.guild_id = 99
    assert driver.do(caller, chips.claim_daily).balance == 1500
