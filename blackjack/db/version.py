"""Which version of the schema this bot speaks, and noticing that another bot has upgraded the database."""

from pathlib import Path

from sqlalchemy import Column, MetaData, String, Table, select

from blackjack.db.link import Link

SCRIPTS = Path(__file__).with_name("migrations")
KNOWN = sorted(path.name[:4] for path in SCRIPTS.glob("versions/[0-9]*.py"))
VERSION = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))

_STORED = select(VERSION)


class Outdated(Exception):
    pass


class VersionCheck:
    """Asks as a transaction begins. The answer comes with its first read, so it costs no round trip."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._answer = link.send(_STORED, {})
        self._has_passed = False

    def check(self) -> None:
        if not self._has_passed:
            self._link.wait()
            if self._answer.fetchall() != [(KNOWN[-1],)]:
                raise Outdated
            self._has_passed = True
