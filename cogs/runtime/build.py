"""Puts the bot together. No other file of the cogs knows that there is a database."""

from blackjack.db.opening import locate, open_database
from blackjack.db.runner import Database
from blackjack.host.settings import Config
from blackjack.wallet.store import Store
from cogs.admin.cog import Admin
from cogs.events.cog import Events
from cogs.guide.cog import Guide
from cogs.imports.cog import Imports
from cogs.practice.challenge_cog import Challenge
from cogs.practice.cog import Coach
from cogs.practice.training_cog import Train
from cogs.privacy.cog import Privacy
from cogs.records.cog import Records
from cogs.runtime.client import BlackjackBot
from cogs.shared.cog import Shared
from cogs.solo.cog import Solo
from cogs.solo.earning_cog import Earning
from cogs.wallet.cog import Chips
from cogs.wallet.fairness_cog import Fairness

COGS = (
    Solo,
    Earning,
    Shared,
    Events,
    Chips,
    Records,
    Coach,
    Train,
    Challenge,
    Fairness,
    Guide,
    Admin,
    Imports,
    Privacy,
)


def build_bot(config: Config) -> BlackjackBot:
    backend = open_database(config.database_url, backup_dir=config.backup_dir)
    return BlackjackBot(config, Store(Database(backend)), COGS)


class Onlooker(BlackjackBot):
    """Has the bot's commands, but starts none of its chores, so that logging in changes nothing."""

    async def setup_hook(self) -> None:
        await self.add_cogs()


def build_onlooker(config: Config) -> Onlooker:
    """Its database is never opened."""
    return Onlooker(config, Store(Database(locate(config.database_url))), COGS)
