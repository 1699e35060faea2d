"""A scratch PostgreSQL server on loopback, from the programs in the folder that POSTGRES_BIN names."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg

PROGRAMS = os.environ.get("POSTGRES_BIN")
WITHOUT_POSTGRES = "set POSTGRES_BIN to the folder of PostgreSQL's initdb to run this"
POOLER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


class ScratchPostgres:
    def __init__(self):
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        self._numbers = itertools.count()

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="blackjack-postgres-"))
        if self._user:
            shutil.chown(self._folder, self._user)
        self.port = _free_port()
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

    def new_database(self, options=""):
        name = f"test_{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self._url(name)

    @contextmanager
    def pooler(self, connections):
        """PgBouncer in front of it, giving each transaction any of a few connections. Yields its port."""
        port, settings, users = _free_port(), self._folder / "pooler.ini", self._folder / "users"
        users.write_text('"test" ""')
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = trust\nauth_file = {users}\n"
            f"pool_mode = transaction\ndefault_pool_size = {connections}\nserver_round_robin = 1\n"
        )
        with subprocess.Popen([POOLER, "--quiet", settings], user=self._user) as pooler:
            try:
                while not _is_listening(port):
                    assert pooler.poll() is None, "PgBouncer didn't start"
                    time.sleep(0.02)
                yield port
            finally:
                pooler.kill()

    def _url(self, name):
        return f"postgresql://test@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        command = [Path(PROGRAMS) / program, *arguments, "--pgdata", self._folder / "data"]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
