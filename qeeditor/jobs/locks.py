"""One window at a time may work on a job."""

import sqlite3
from typing import Self

from qeeditor.errors import UserError
from qeeditor.jobs.store import Store

LOCKS = "locks"


class JobInUseError(UserError):
    pass


class JobLock:
    """SQLite's lock on an empty file: alike on every system, and gone when its process is."""

    def __init__(self, store: Store, key: str, name: str) -> None:
        folder = store.folder / LOCKS
        with store.explaining_errors():
            folder.mkdir(mode=0o700, exist_ok=True)
            self._db = sqlite3.connect(
                folder / key, timeout=0, autocommit=True, check_same_thread=False
            )
        try:
            self._db.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            self._db.close()
            raise JobInUseError(
                f"{name} is open in another qeeditor window. Continue there, or close it first."
            ) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        self._db.close()
