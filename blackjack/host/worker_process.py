"""One worker process, as the bot sees it: sending it jobs, watching it, and finding out why it failed."""

import itertools
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import blackjack
from blackjack.host import worker_loop
from blackjack.host.settings import NAMES

STALL_LIMIT = 10.0
"""Seconds that a job may wait on a worker that uses no CPU, before the worker is taken to be frozen."""
CPU_LIMIT = 60.0
"""Seconds of CPU that the worker may use during one job, before the job is taken to be endless."""
_LEAST_PROGRESS = 0.005
"""Of one core. A frozen worker's pulse uses less, and the weakest host gives more."""

# Left to itself, glibc keeps the room that the largest pictures took, which is 9 MiB.
_THRIFT = {
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
    "MALLOC_MMAP_THRESHOLD_": "1000000",
    "MALLOC_TRIM_THRESHOLD_": "2000000",
}
_OLD_PROCESSOR = 'On an old processor or a kvm64 virtual machine, run `pip install "numpy==2.3.5"`.'
_CANNOT_LOAD = (
    "it can't load numpy or Pillow. Use a 64-bit Python, and run "
    f"`pip install --force-reinstall numpy pillow`. {_OLD_PROCESSOR}"
)
_ILLEGAL_INSTRUCTION = (-signal.SIGILL, 0xC000001D)
_KILLED = -9


class Failed(Exception):
    """A job has no answer. `cause` is the same each time that the same thing goes wrong."""

    def __init__(self, cause: str, details: str = "") -> None:
        super().__init__(f"The worker process, which runs the coach and draws the pictures, failed: {cause}")
        self.cause, self.details = cause, details.strip()


class Died(Failed):
    """The process ended by itself, or was ended from outside."""


class Stopped(Exception):
    """The bot ended the process, for a reason that has nothing to do with this job."""


class Stuck(Exception):
    """The job got nowhere, so the bot ended the process."""


class Process:
    def __init__(self) -> None:
        env = {name: value for name, value in os.environ.items() if name not in NAMES}
        try:
            self._child = subprocess.Popen(
                [sys.executable, "-m", worker_loop.__name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=Path(blackjack.__file__).parent.parent,
                env=env | _THRIFT,
                # Out of reach of a Ctrl-C, which it can't ignore until it has loaded.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise Failed(
                f"it can't be started ({error.strerror}). Let the bot run a second process."
            ) from None
        self.is_alive = True
        self.waiting: dict[int, Future[bytes]] = {}
        self._why_ended: Callable[[], Exception] = Stopped
        self._cpu_used = 0.0
        self._last_words: deque[bytes] = deque(maxlen=20)
        self._numbers = itertools.count()
        self._sending = threading.Lock()
        threading.Thread(target=self._listen, name="worker", daemon=True).start()

    def ask(self, job: partial[Any], leeway: int) -> Any:
        """Blocks. A slow job is left to finish, as long as the process is getting on with it."""
        done, stuck = threading.Event(), threading.Event()
        # Not a timeout on the answer: sending to a frozen process can block too.
        threading.Thread(target=self._watch, args=(leeway, done, stuck), name="worker", daemon=True).start()
        try:
            result, failure = pickle.loads(self._send(pickle.dumps(job)).result())
        except Stopped:
            if stuck.is_set():
                raise Stuck from None
            raise
        finally:
            done.set()
        if failure:
            from_loading, trace = failure
            raise Failed(_CANNOT_LOAD if from_loading else f"{job.func} raised an error.", trace)
        return result

    def stop(self) -> None:
        self.is_alive = False
        self._child.kill()

    def _watch(self, leeway: int, done: threading.Event, stuck: threading.Event) -> None:
        first = last = self._cpu_used
        stall_limit, cpu_limit = leeway * STALL_LIMIT, leeway * CPU_LIMIT
        while not done.wait(stall_limit):
            if self._cpu_used - last < _LEAST_PROGRESS * stall_limit or self._cpu_used - first > cpu_limit:
                stuck.set()
                self.stop()
                return
            last = self._cpu_used

    def _send(self, job: bytes) -> Future[bytes]:
        assert self._child.stdin
        with self._sending:
            if not self.is_alive:
                raise self._why_ended()
            number, answer = next(self._numbers), Future[bytes]()
            self.waiting[number] = answer
            with suppress(OSError):  # `_listen` will find that it has died.
                pickle.dump((number, job), self._child.stdin)
                self._child.stdin.flush()
        return answer

    def _listen(self) -> None:
        assert self._child.stdout
        stderr = threading.Thread(target=self._keep_last_words, name="worker", daemon=True)
        stderr.start()
        with suppress(*worker_loop.BROKEN_PIPE):
            while True:
                number, answer = pickle.load(self._child.stdout)
                if number == worker_loop.PULSE:
                    self._cpu_used = answer
                else:
                    self.waiting.pop(number).set_result(answer)
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(1)  # Its pipe closes a moment before it has an exit code.
        if self.is_alive:
            self._why_ended = self._death
        self._child.kill()
        stderr.join()
        with self._sending, suppress(OSError), self._child:  # Closes the pipes, and reaps it.
            self.is_alive = False
            for unanswered in self.waiting.values():
                unanswered.set_exception(self._why_ended())

    def _keep_last_words(self) -> None:
        assert self._child.stderr
        for line in self._child.stderr:
            self._last_words.append(line)

    def _death(self) -> Died:
        code, details = self._child.wait(), b"".join(self._last_words).decode(errors="replace")
        if code == _KILLED:
            return Died("it was killed, most likely for lack of memory. Give the bot more.", details)
        if code in _ILLEGAL_INSTRUCTION:
            return Died(f"it used an instruction that this processor lacks. {_OLD_PROCESSOR}", details)
        return Died(f"it exited with code {code}. Reinstall the bot, and check its memory limit.", details)
