"""Runs an unmodified bot as its own process, against the stand-in."""

import asyncio
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.wire.payloads import TOKEN

LAUNCHER = Path(__file__).with_name("launcher.py")
ROOT = Path(__file__).resolve().parents[2]
# A developer's own token, database and proxies must not reach the bot.
INHERITED = ("PATH", "HOME", "LANG", "LD_LIBRARY_PATH", "PYTHONPATH", "SYSTEMROOT", "TMPDIR")


async def until(condition, seconds=30):
    """Waits for `condition()` to hold, or raises TimeoutError."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting after {seconds} s")
        await asyncio.sleep(0.01)


class BotProcess:
    """`script` is relative to the repository, and runs in `folder`, which processes may share.

    `async with` starts it, waits until its `shards` are connected, and kills it at the end.
    """

    python = sys.executable

    def __init__(self, discord, script, *arguments, folder, env=None, shards=1):
        self.discord = discord
        self.command = [str(ROOT / script), *map(str, arguments)]
        self.folder = folder
        self.env = {"DISCORD_TOKEN": TOKEN} | (env or {})
        self.shards = shards
        self.port = discord.port
        descriptor, name = tempfile.mkstemp(".log", "bot-", folder)
        os.close(descriptor)
        self.log_file = Path(name)
        self._process = None

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *exc_info):
        await self.kill()

    def spawn(self):
        """Starts it without waiting."""
        inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
        with self.log_file.open("ab") as log:
            self._process = subprocess.Popen(
                [self.python, "-P", "-u", LAUNCHER, str(self.port), *self.command],
                cwd=self.folder,
                env=inherited | self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def start(self):
        self.spawn()
        try:
            await until(lambda: self.ready or not self.running, seconds=60)
            if not self.running:
                raise RuntimeError(f"the bot exited with {self._process.returncode}")
        except BaseException as error:
            await self.kill()
            error.add_note(self.log)
            raise

    async def run(self, seconds=60):
        """Runs it to its end, as for a subcommand or a failed start. Returns the exit code."""
        self.spawn()
        return await self.wait(seconds)

    async def wait(self, seconds=30):
        """The exit code. It is killed if it has not exited in time."""
        try:
            await until(lambda: not self.running, seconds)
        finally:
            await self.kill()
        return self._process.returncode

    async def stop(self, how=signal.SIGTERM):
        self._process.send_signal(how)
        return await self.wait()

    async def kill(self):
        """`kill -9`, for its children too."""
        for process in self._family():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        await until(lambda: not self.running and not (self._process and self._sessions))

    async def restart(self):
        await self.kill()
        await self.start()

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.poll() is None

    @property
    def ready(self):
        """Whether a player could use it: connected, with commands to choose from."""
        return len(self._sessions) >= self.shards and any(self.discord.commands.values())

    @property
    def log(self):
        """Its output, over all restarts."""
        return self.log_file.read_text(encoding="utf-8", errors="replace")

    @property
    def cpu_seconds(self):
        """User and system time since it last started, with that of its children, living or not."""
        return self._total(lambda process: sum(process.cpu_times()[:4]))

    @property
    def rss(self):
        """Resident bytes, with those of its children."""
        return self._total(lambda process: process.memory_info().rss)

    @property
    def workers(self):
        return self._family()[1:]

    @property
    def _sessions(self):
        return [session for session in self.discord.gateway.connected() if session.pid == self.pid]

    def _family(self):
        if not self.running:  # its id may be another process's by now
            return []
        process = psutil.Process(self.pid)
        return [process, *process.children(recursive=True)]

    def _total(self, measure):
        total = 0
        for process in self._family():
            with suppress(psutil.NoSuchProcess):
                total += measure(process)
        return total
