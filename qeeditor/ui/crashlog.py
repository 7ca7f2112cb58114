"""Log unexpected errors without clients' text: where each happened, never its message."""

import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from qeeditor.paths import data_folder

_MAX_BYTES = 1_000_000


class ChildCrashed(Exception):
    """A child process failed. The message is a `describe` of its error, so it may be logged."""


def log_path() -> Path:
    return data_folder() / "errors.log"


def describe(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    detail = f"\n{error}" if isinstance(error, ChildCrashed) else ""
    return f"{frames}{type(error).__qualname__}{detail}"


def log(error: BaseException) -> None:
    path = log_path()
    # A full disk may be the very error, and the user must still be told of it.
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        full = path.exists() and path.stat().st_size > _MAX_BYTES
        with path.open("w" if full else "a", encoding="utf-8") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{describe(error)}\n\n")
