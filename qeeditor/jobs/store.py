"""The SQLite file that holds all the translator's work: connections, transactions, its format."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import resources
from itertools import batched
from pathlib import Path
from typing import Any, Self

from qeeditor.errors import UserError
from qeeditor.paths import data_folder

FILE_NAME = "store.sqlite"
BACKUPS = "backups"
FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"qeed")
BUSY_SECONDS = 30.0
BATCH_ROWS = 500

type Parameters = Sequence[object] | Mapping[str, object]


class DamagedStoreError(UserError):
    """The file is not a sound store. `backups.recover` sets it aside."""


class _Connection(sqlite3.Connection):
    def __del__(self) -> None:
        self.close()  # Its thread has ended, or the store was closed.


class Store:
    """Usable from any thread, since each gets its own connection.

    A child process makes its own with `Store(folder)`, which is also how one is sent to it.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder()
        self.path = self.folder / FILE_NAME
        self._local = threading.local()
        self._writing = threading.RLock()
        self.open()

    def open(self) -> None:
        """Check the file, or create it. Call this again after the file has been replaced."""
        try:
            with self.explaining_errors():
                self._prepare()
        except BaseException:
            if hasattr(self._local, "db"):  # A store that is refused stays as it is.
                self._local.db.setconfig(sqlite3.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE)
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[type[Self], tuple[Path]]:
        return type(self), (self.folder,)

    def close(self) -> None:
        """Let go of every connection. One that another thread is using closes when it is done."""
        with self._writing:
            if hasattr(self._local, "db"):
                self._local.db.close()
            self._local = threading.local()

    @property
    def db(self) -> sqlite3.Connection:
        """This thread's connection."""
        if not hasattr(self._local, "db"):
            self._local.db = db = _Connection(
                self.path, timeout=BUSY_SECONDS, autocommit=True, check_same_thread=False
            )
            db.executescript(
                "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
                "PRAGMA journal_size_limit = 16000000"
            )
        connection: sqlite3.Connection = self._local.db
        return connection

    def query(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Return all rows, as tuples. Reading never waits for a writer."""
        with self.explaining_errors():
            return self.db.execute(sql, parameters).fetchall()

    def execute(self, sql: str, parameters: Parameters = ()) -> sqlite3.Cursor:
        """Run one statement that writes."""
        with self.transaction() as db:
            return db.execute(sql, parameters)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Write all or nothing, durably. Keep it short: a confirmation waits for it."""
        with self._writing, self.explaining_errors():
            db = self.db
            if db.in_transaction:
                yield db
                return
            db.execute("BEGIN IMMEDIATE")
            try:
                yield db
                db.execute("COMMIT")
            finally:
                if db.in_transaction:
                    db.execute("ROLLBACK")

    def write_in_batches(self, sql: str, rows: Iterable[Parameters]) -> int:
        """Run a statement for many rows, letting other writers in. Return the rows changed."""
        changed = 0
        for batch in batched(rows, BATCH_ROWS, strict=False):
            with self.transaction() as db:
                changed += db.executemany(sql, batch).rowcount
            time.sleep(0.001)  # Locks are not fair: this thread would take it straight back.
        return changed

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        """Turn what the disk can do to the store into messages."""
        try:
            yield
        except OSError as error:
            raise UserError(f"Could not use {self.folder}: {error.strerror or error}.") from error
        except UnicodeEncodeError as error:
            raise UserError(
                "The file's text or path holds a broken character, and cannot be stored."
            ) from error
        except sqlite3.DatabaseError as error:
            match getattr(error, "sqlite_errorcode", 0) & 0xFF:
                case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                    raise self.damaged() from error
                case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                    cause = "the disk is full or failing. Free some space"
                case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                    cause = "it is read-only or out of reach. Check the folder's permissions"
                case sqlite3.SQLITE_BUSY:
                    cause = "another program is holding it. Close that program"
                case _:
                    raise
            raise UserError(f"Could not save to {self.path}: {cause}.") from error

    def damaged(self) -> DamagedStoreError:
        return DamagedStoreError(f"The store of your jobs, {self.path}, is damaged.")

    def _prepare(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.path.exists():
            # SQLite gives its log and its index the permissions of this file.
            os.close(os.open(self.path, os.O_CREAT | os.O_WRONLY, 0o600))
        application, version, tables = self.db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_schema)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if version > FORMAT_VERSION:
            raise UserError(
                f"{self.path} was written by a newer version of qeeditor, and was left untouched."
                " Update qeeditor to open it."
            )
        emptied = not tables and any(self.folder.glob(f"{BACKUPS}/*.sqlite"))
        if emptied or (tables and application != APPLICATION_ID):
            raise self.damaged()
        self.db.execute("PRAGMA journal_mode = WAL")
        if not tables:
            self._create()

    def _create(self) -> None:
        schema = resources.read_text(__package__, "schema.sql", encoding="utf-8")
        with self.transaction() as db:
            if not db.execute("PRAGMA user_version").fetchone()[0]:  # Or another process just did.
                db.executescript(
                    f"{schema}; PRAGMA application_id = {APPLICATION_ID};"
                    f"PRAGMA user_version = {FORMAT_VERSION}"
                )
