"""Puts a release's sample into PostgreSQL, as that release would have left it there."""

from contextlib import closing, contextmanager

from sqlalchemy import MetaData, insert, select

from blackjack.db.migrating import upgrade
from blackjack.db.opening import locate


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
