"""Take finished work from elsewhere as training data, so that a new user starts with a model."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from qeeditor.errors import UserError
from qeeditor.formats.corpora.pooling import Pool
from qeeditor.formats.inputs import Input
from qeeditor.jobs.imports import import_examples
from qeeditor.jobs.learning.shelf import pair_of
from qeeditor.jobs.scopes import Scope
from qeeditor.jobs.store import Store
from qeeditor.jobs.training_data import read_examples
from qeeditor.text.languages import LanguagePair


@dataclass(frozen=True, slots=True)
class Intake:
    added: int
    pair: LanguagePair
    """The one that most of the work is in."""
    notes: list[str]


def import_finished_work(store: Store, scope: Scope, inputs: Sequence[Input]) -> Intake:
    pool = read_examples(inputs)
    if not all(example.pair.known for example in pool.examples):
        raise UserError("These files do not name their languages. Say which they are.")
    imported = import_examples(store, scope, pool.examples)
    notes = [*pool.notes(), *Pool(conflicts=imported.conflicts).notes()]
    if imported.known:
        notes.insert(0, f"Already there: {imported.known:,}.")
    pairs = Counter(example.pair.key for example in pool.examples)
    if len(pairs) > 1:
        notes.append("By languages: " + ", ".join(f"{n:,} {key}" for key, n in pairs.items()) + ".")
    return Intake(len(imported.added), pair_of(pairs.most_common(1)[0][0]), notes)
