"""Add finished work from elsewhere to a scope's examples."""

import json
import re
import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace

from qeeditor.jobs.examples import scope_examples, stable_id
from qeeditor.jobs.scopes import Scope
from qeeditor.jobs.store import Store
from qeeditor.labels.example import Example

_STABLE_ID = re.compile("[0-9a-f]{24}")
_DETAILS = (
    *("tokenized", "word_tags", "gap_tags", "source_tags", "hter"),
    *("annotations", "highlights", "highlighted_by", "seconds"),
)


@dataclass(slots=True)
class Pooled:
    added: list[Example] = field(default_factory=list)
    known: int = 0
    """How many were there already."""
    conflicts: list[tuple[Example, Example]] = field(default_factory=list)
    """The same segment, finished in two ways: the one that was kept, and the one that was not."""


def pool(present: Iterable[Example], incoming: Iterable[Example]) -> Pooled:
    """Sort incoming examples into new, known and conflicting ones. This needs no store."""
    by_id = {example.id: example for example in present}
    result = Pooled()
    for example in map(_identified, incoming):
        if (kept := by_id.get(example.id)) is None:
            by_id[example.id] = example
            result.added.append(example)
        elif _judgement(kept) == _judgement(example):
            result.known += 1
        else:
            result.conflicts.append((kept, example))
    return result


def import_examples(store: Store, scope: Scope, examples: Iterable[Example]) -> Pooled:
    """Store what is new. A second import, or one after a crash, adds only what is missing."""
    result = pool(scope_examples(store, scope).examples, examples)
    now = time.time()
    store.write_in_batches(
        "INSERT OR IGNORE INTO imported_examples VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        ((scope.id, *_values(example), now) for example in result.added),
    )
    return result


def _identified(example: Example) -> Example:
    """Line numbers and the like recur in every file, so they do not tell examples apart."""
    if _STABLE_ID.fullmatch(example.id):
        return example
    return replace(example, id=stable_id(example.pair, example.id, example.source, example.mt))


def _judgement(example: Example) -> tuple[object, ...]:
    labels = example.word_tags if example.post_edit is None else None
    return example.post_edit, example.annotations, labels


def _values(example: Example) -> tuple[object, ...]:
    pair = example.pair
    details = {name: value for name in _DETAILS if (value := getattr(example, name)) is not None}
    stored = json.dumps(details, ensure_ascii=False, default=asdict)
    texts = example.source, example.mt, example.post_edit
    return example.id, pair.key, pair.source, pair.target, example.job, *texts, stored
