"""Imported memories in the store. Each is indexed as it comes in, so that jobs open quickly."""

import hashlib
import time
from collections.abc import Iterable, Iterator
from itertools import batched
from pathlib import Path

import numpy as np

from qeeditor.assist.memory.index import POSTING, Index, postings
from qeeditor.assist.words import unit_texts
from qeeditor.errors import UserError
from qeeditor.formats.tmx import read_pairs
from qeeditor.jobs.scopes import Scope
from qeeditor.jobs.store import BATCH_ROWS, Store
from qeeditor.text.languages import LanguagePair
from qeeditor.text.markup import strip_tags

OWN_MEMORIES = "scope = :scope AND pair = :pair AND complete"


def import_memory(store: Store, scope: Scope, pair: LanguagePair, path: Path) -> Iterator[int]:
    """Import a TMX file, yielding the count so far. It is used only once it is in whole."""
    try:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise UserError(f"Could not read {path}: {error.strerror}.") from error
    yield from add_memory(store, scope, pair, path.name, digest, read_pairs(path, pair))


def add_memory(
    store: Store,
    scope: Scope,
    pair: LanguagePair,
    name: str,
    digest: str,
    pairs: Iterable[tuple[str, str]],
) -> Iterator[int]:
    same = "scope = ? AND pair = ? AND digest = ?", (scope.id, pair.key, digest)
    if known := store.query(f"SELECT name FROM memories WHERE complete AND {same[0]}", same[1]):
        raise UserError(f"{name} is in the memory already, as {known[0][0]}.")
    store.execute(f"DELETE FROM memories WHERE {same[0]}", same[1])  # Left by a crash.
    memory = store.execute(
        "INSERT INTO memories (scope, pair, digest, name) VALUES (?, ?, ?, ?)", (*same[1], name)
    ).lastrowid
    assert memory
    size = 0
    try:
        for batch in batched(_distinct(pairs), BATCH_ROWS, strict=False):
            _add_entries(store, memory, batch)
            yield (size := size + len(batch))
        if not size:
            raise UserError(f"{name} holds no translations for {pair}.")
    except UserError, GeneratorExit:
        for _ in remove_memory(store, memory):
            pass
        raise
    store.execute("UPDATE memories SET complete = 1, size = ? WHERE id = ?", (size, memory))


def imported_memories(store: Store, scope: Scope, pair: LanguagePair) -> list[tuple[int, str, int]]:
    """Return each one's id, name and number of entries."""
    return store.query(
        f"SELECT id, name, size FROM memories WHERE {OWN_MEMORIES} ORDER BY id",
        {"scope": scope.id, "pair": pair.key},
    )


def remove_memory(store: Store, memory: int) -> Iterator[None]:
    """Delete in steps, since a confirmation waits for whoever is writing."""
    store.execute("UPDATE memories SET complete = 0 WHERE id = ?", (memory,))
    for table, rows in ("memory_entries", 4 * BATCH_ROWS), ("memory_indexes", 10):
        some = f"SELECT id FROM {table} WHERE memory_id = ? LIMIT {rows}"
        while store.execute(f"DELETE FROM {table} WHERE id IN ({some})", (memory,)).rowcount:
            time.sleep(0.002)
            yield
    store.execute("DELETE FROM memories WHERE id = ?", (memory,))


def load_index(store: Store, scope: Scope, pair: LanguagePair) -> Index:
    packed = bytearray()
    with store.explaining_errors():
        for (block,) in store.db.execute(
            "SELECT postings FROM memory_indexes JOIN memories ON memories.id = memory_id"
            f" WHERE {OWN_MEMORIES}",
            {"scope": scope.id, "pair": pair.key},
        ):
            packed += block
    return Index(np.frombuffer(packed, POSTING))


def _distinct(pairs: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    seen = set[int]()
    for tagged_source, tagged_target in pairs:
        source, target = entry = strip_tags(tagged_source), strip_tags(tagged_target)
        if source.strip() and target.strip() and hash(entry) not in seen:
            seen.add(hash(entry))
            yield entry


def _add_entries(store: Store, memory: int, entries: tuple[tuple[str, str], ...]) -> None:
    # Indexed before the transaction begins, under ids from 0, to keep the transaction short.
    block = postings(enumerate(unit_texts(source) for source, _ in entries))
    with store.transaction() as db:
        (first,) = db.execute("SELECT coalesce(max(id), 0) + 1 FROM memory_entries").fetchone()
        db.executemany(
            "INSERT INTO memory_entries VALUES (?, ?, ?, ?)",
            ((entry, memory, *texts) for entry, texts in enumerate(entries, first)),
        )
        db.execute(
            "INSERT INTO memory_indexes (memory_id, postings) VALUES (?, ?)",
            (memory, (block + first).tobytes()),
        )
