"""A progress bar for jobs that turn out to be long."""

from collections.abc import Iterator
from contextlib import contextmanager

from blackjack.db.whole_database import Progress


@contextmanager
def progress_bar(title: str, unit: str) -> Iterator[Progress]:
    from tqdm import tqdm  # Here, as the running bot never shows one.

    # `disable=None` shows it only on a terminal.
    with tqdm(desc=title, unit=f" {unit}", delay=1, mininterval=0.5, disable=None) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show
