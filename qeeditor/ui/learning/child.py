"""What this feature's child processes start with. It imports no Qt."""

from collections.abc import Callable


def call[T](post: object, work: Callable[[], T]) -> T:
    """Run work that has no progress to report."""
    return work()
