"""A scratch PostgreSQL server on loopback, from the programs in the folder that POSTGRES_BIN names."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

PROGRAMS = os.environ.get("POSTGRES_BIN")
WITHOUT_POSTGRES = "set POSTGRES_BIN to the folder of PostgreSQL's initdb to run this"


class ScratchPostgres:
    def __init__(self):
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        self._numbers = itertools.count()

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="blackjack-postgres-"))
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._run("initdb", "--auth=trust", "--username=test", "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *exc_info):
        if (self._folder / "data" / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self._folder}"
        self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log", "--options", options)

    def crash(self):
        """Stop without a checkpoint, so that the next start has to recover."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def new_database(self):
        name = f"test_{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://test@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        command = [Path(PROGRAMS) / program, *arguments, "--pgdata", self._folder / "data"]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)
