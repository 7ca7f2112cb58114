"""A capped, disposable store of the encoder's output, so that a job reopens without recomputing.

It holds hashes and numbers, never text. Losing it costs only time, so a cache that is damaged,
locked or on a full disk behaves as an empty one.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from qeeditor.paths import data_folder

MOST_SEGMENTS = 200_000  # About 700 MB. The oldest go first.


def cache_key(encoder_id: str, source: Sequence[str], mt: Sequence[str]) -> bytes:
    return hashlib.blake2b(json.dumps([encoder_id, source, mt]).encode(), digest_size=16).digest()


class EncodingCache:
    """Safe to share between threads and processes: each call has its own connection."""

    def __init__(self, path: Path | None = None, *, most_segments: int = MOST_SEGMENTS) -> None:
        self.path = path or data_folder() / "cache" / "encodings.sqlite"
        self._most_segments = most_segments

    def get(self, keys: Iterable[bytes]) -> dict[bytes, bytes]:
        found: dict[bytes, bytes] = {}
        with suppress(sqlite3.Error, OSError), self._open() as database:
            for key in keys:
                found.update(database.execute("SELECT * FROM encoding WHERE key = ?", [key]))
        return found

    def put(self, encodings: Mapping[bytes, bytes]) -> None:
        with suppress(sqlite3.Error, OSError), self._open() as database:
            database.executemany("INSERT OR IGNORE INTO encoding VALUES (?, ?)", encodings.items())
            database.execute(
                "DELETE FROM encoding WHERE rowid <= (SELECT max(rowid) FROM encoding) - ?",
                [self._most_segments],
            )

    def clear(self) -> None:
        for suffix in ("", "-journal"):
            self.path.with_name(self.path.name + suffix).unlink(missing_ok=True)

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)
        try:
            with closing(sqlite3.connect(self.path)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS encoding (key BLOB UNIQUE, data BLOB)")
                yield database
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname in {"SQLITE_CORRUPT", "SQLITE_NOTADB"}:
                self.clear()
            raise
