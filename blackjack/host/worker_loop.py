"""The worker process's own end of the pipes. It imports little, as all of that counts against small hosts."""

import os
import pickle
import signal
import sys
import threading
import traceback
from contextlib import suppress

BROKEN_PIPE = (EOFError, OSError, pickle.UnpicklingError)
_answering = threading.Lock()


def _serve() -> None:
    # Signals are for the bot, which may still need this process to finish a reply. The pipe's end stops it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    # A picture gives up the GIL hundreds of times, and beside a long job it waits this long for it each time.
    sys.setswitchinterval(0.0001)
    with suppress(*BROKEN_PIPE):
        while True:
            threading.Thread(target=_work, args=pickle.load(sys.stdin.buffer)).start()
    os._exit(0)  # A normal exit would wait for the jobs, and complain of the broken pipe.


def _work(number: int, job: bytes) -> None:
    try:
        answer = pickle.dumps((pickle.loads(job)(), None))
    except Exception:
        answer = pickle.dumps((None, traceback.format_exc()))
    with _answering, suppress(OSError):
        pickle.dump((number, answer), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
