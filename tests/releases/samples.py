"""Puts a release's sample into PostgreSQL, as that release would have left it there."""

import shutil
from contextlib import closing, contextmanager
from pathlib import Path

from simcord import UserHandle
from simcord.backend.models import User
from sqlalchemy import MetaData, insert, select

from blackjack.db.migrating import upgrade
from blackjack.db.opening import locate
from tests.harness.bot import Person


@contextmanager
def _connected(url):
    with closing(locate(url)) as backend, backend.connect(backend.begin_alone) as connection:
        yield connection


def load_into_postgresql(sample, url, revision):
    with _connected(f"sqlite:///{sample}") as reader, _connected(url) as writer:
        upgrade(writer, revision)
        old = MetaData()
        old.reflect(writer, only=lambda name, _: name != "alembic_version")
        for table in old.sorted_tables:
            for row in reader.execute(select(table)).mappings():
                writer.execute(insert(table), dict(row))


def copy_of(release, revision, database_url, tmp_path):
    """Puts the sample at `database_url`, which on SQLite is that of the fixture."""
    sample = shutil.copy(Path(__file__).with_name(f"{release}.db"), tmp_path / "blackjack.db")
    if not database_url.startswith("sqlite"):
        load_into_postgresql(sample, database_url, revision)


def everything_in(url):
    """Each table's rows, whichever schema it has."""
    with _connected(url) as connection:
        stored = MetaData()
        stored.reflect(connection, only=lambda name, _: name != "alembic_version")
        return {
            name: [dict(row) for row in connection.execute(select(table)).mappings()]
            for name, table in stored.tables.items()
        }


def member(harness, channel, sample, role):
    """One of a sample's people, as an admin of its server."""
    user = harness.env.backend.users[sample[role]] = User(id=sample[role], name=role)
    roles = [channel.guild.roles["admins"]]
    return Person(harness, channel.guild.add_member(UserHandle(harness.env, user), roles=roles), channel)
