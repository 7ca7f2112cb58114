"""Progress on standard error, shown only on a terminal and only once the work takes a while."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

DELAY_SECONDS = 0.5


def progress[T](
    items: Iterable[T], total: int | None = None, unit: str = "segments"
) -> Iterable[T]:
    """Return `items`, counted on the terminal as they are taken."""
    if not sys.stderr.isatty() or sys.stdout.isatty():
        # Results that scroll by on the same terminal are their own progress.
        return items
    from tqdm import tqdm

    return tqdm(items, total=total, unit=f" {unit}", leave=False, delay=DELAY_SECONDS)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None]]:
    """Yield a function to call with the name of the current step and the share done, 0 to 1."""
    from tqdm import tqdm

    with tqdm(
        total=1.0,
        bar_format="{l_bar}{bar}| {elapsed}",
        leave=False,
        disable=None,
        delay=DELAY_SECONDS,
    ) as bar:

        def report(step: str, share: float) -> None:
            bar.set_description_str(f"{step} ", refresh=False)
            bar.update(min(share, 1.0) - bar.n)

        yield report
