"""Add finished work from elsewhere to a scope's examples."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from qeeditor.formats.corpora.pooling import Conflict, Pool
from qeeditor.formats.corpora.records import to_record
from qeeditor.formats.json_line import json_line
from qeeditor.jobs.examples import scope_examples
from qeeditor.jobs.scopes import Scope
from qeeditor.jobs.store import Store
from qeeditor.labels.example import Example


@dataclass(frozen=True, slots=True)
class Imported:
    added: list[Example]
    known: int
    """How many were there already."""
    conflicts: list[Conflict]
    """Segments that the scope holds with another post-edit. What it holds stays."""


def import_examples(store: Store, scope: Scope, examples: Iterable[Example]) -> Imported:
    """Store what is new. A second import, or one after a crash, adds only what is missing."""
    pool = Pool()
    pool.add("the import", examples)
    incoming = {(example.pair.key, example.id): example for example in pool.examples}
    own = scope_examples(store, scope, with_kept_out=True).examples
    held = {(each.pair.key, each.id): each for each in own}
    pool.add("your work", (held[key] for key in incoming if key in held))
    added = [example for key, example in incoming.items() if key not in held]
    now = time.time()
    store.write_in_batches(
        "INSERT OR IGNORE INTO imported_examples VALUES (?, ?, ?, ?, ?)",
        ((scope.id, each.pair.key, each.id, json_line(to_record(each)), now) for each in added),
    )
    return Imported(added, pool.repeats, pool.conflicts)
