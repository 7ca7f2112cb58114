"""Keep the cycle collector out of work that builds objects for every segment of a file."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Its passes over all that is already built would make the time grow faster than the file."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # What was built is old from the start, or the next passes would go over all of it.
        gc.freeze()
        gc.unfreeze()
        if was_enabled:
            gc.enable()
