"""The worker process's own end of the pipes. It imports little, as all of that counts against small hosts."""

import os
import pickle
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from typing import BinaryIO

BROKEN_PIPE = (EOFError, OSError, pickle.UnpicklingError)
PULSE = -1
"""In place of a job's number: this message says how much CPU time the process has used."""
_PULSE_EVERY = 0.5
_answering = threading.Lock()


def _serve() -> None:
    jobs, answers = _take_pipes()
    # Signals are for the bot, which may still need this process to finish a reply. The pipe's end stops it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    # A picture gives up the GIL hundreds of times, and beside a long job it waits this long for it each time.
    sys.setswitchinterval(0.0001)
    threading.Thread(target=_pulse, args=(answers,), daemon=True).start()
    with suppress(*BROKEN_PIPE):
        while True:
            threading.Thread(target=_work, args=(answers, *pickle.load(jobs)), daemon=True).start()
    os._exit(0)  # A normal exit would complain of the broken pipe.


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the pipes off the standard streams, where libraries can reach them.

    On Windows, importing numpy hangs while another thread is reading standard input.
    """
    jobs, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    return jobs, answers


def _pulse(answers: BinaryIO) -> None:
    while True:
        time.sleep(_PULSE_EVERY)
        _answer(answers, PULSE, time.process_time())


def _work(answers: BinaryIO, number: int, job: bytes) -> None:
    try:
        answer = pickle.dumps((pickle.loads(job)(), None))
    except Exception as error:
        answer = pickle.dumps((None, (_is_from_loading(error), traceback.format_exc())))
    _answer(answers, number, answer)


def _is_from_loading(error: Exception) -> bool:
    """On a processor that is too old for it, numpy raises something other than an ImportError."""
    frames = traceback.walk_tb(error.__traceback__)
    return isinstance(error, ImportError) or any(frame.f_code.co_name == "<module>" for frame, _ in frames)


def _answer(answers: BinaryIO, number: int, answer: object) -> None:
    with _answering, suppress(OSError):
        pickle.dump((number, answer), answers)
        answers.flush()


if __name__ == "__main__":
    _serve()
