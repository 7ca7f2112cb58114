"""Retrain the model of a client, or of a job that has none, from the store."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from qeeditor.errors import UserError
from qeeditor.jobs.catalog import list_jobs
from qeeditor.jobs.examples import scope_examples
from qeeditor.jobs.learning.shelf import Shelf, pair_of
from qeeditor.jobs.scopes import Scope
from qeeditor.jobs.store import Store
from qeeditor.models.personal.outcome import Outcome, Verdict
from qeeditor.text.languages import LanguagePair
from qeeditor.text.markup import strip_tags

MEMORY_ENTRIES = 30_000  # The latest. A language model of more would be slow to open a job with.


def retrain_scope(
    post: Callable[[tuple[str, float]], object], store: Store, scope: Scope, pair: LanguagePair
) -> tuple[Outcome, Path | None]:
    """Return the outcome and, if a better model was shelved, its folder.

    It is the caller who puts that model to `use`, so killing this work changes nothing.
    """
    # The window imports this module only to name the function for its child process.
    from qeeditor.models.encoder.cache import EncodingCache
    from qeeditor.models.personal.retraining import Work, retrain
    from qeeditor.models.personal.saved import load_or_bundled

    shelf = Shelf.of(store, scope, pair)
    with shelf.adding(store) as place:
        allowed = _allowed(store, scope)
        selection = scope_examples(store, scope, pair, for_learning=True)
        names = [scope.client] if scope.client else [job.name for job in list_jobs(store, scope)]
        work = Work(
            selection.examples, pair, _memory(store, scope, pair), tuple(names), (scope.key,)
        )
        notices: dict[str, None] = {}
        current, base = (
            load_or_bundled(folder, notices.setdefault)
            for folder in (shelf.current(), shelf.base())
        )
        outcome = retrain(
            work,
            place,
            current=current,
            base=base,
            cache=EncodingCache(),
            report=lambda *news: post(news),
        )
        if not allowed <= _allowed(store, scope):
            shelf.remove(place)
            raise UserError("A job was deleted or taken out of learning meanwhile. Retrain again.")
    left_out = Counter({str(why): count for why, count in selection.left_out.items()})
    left_out.update(outcome.left_out)
    outcome = replace(outcome, left_out=left_out, notices=tuple(notices))
    return outcome, place if outcome.verdict is Verdict.BETTER else None


def learned_pairs(store: Store, scope: Scope) -> list[LanguagePair]:
    """Return each language pair in which the scope has jobs or imported work."""
    keys = store.query(
        "SELECT pair FROM jobs WHERE scope = ?1 UNION SELECT pair FROM imported_examples"
        " WHERE scope = ?1",
        (scope.id,),
    )
    return [pair_of(key) for (key,) in keys]


def _allowed(store: Store, scope: Scope) -> set[str]:
    """Return the keys of the scope and of the jobs in it that may be learned from."""
    rows = store.query(
        "SELECT key FROM scopes WHERE id = ?1"
        " UNION SELECT key FROM jobs WHERE scope = ?1 AND learn",
        (scope.id,),
    )
    return {key for (key,) in rows}


def _memory(store: Store, scope: Scope, pair: LanguagePair) -> Iterator[tuple[str, str]]:
    for source, target in store.query(
        "SELECT source, target FROM memory_entries WHERE memory_id IN"
        " (SELECT id FROM memories WHERE scope = ? AND pair = ?) ORDER BY id DESC LIMIT ?",
        (scope.id, pair.key, MEMORY_ENTRIES),
    ):
        yield strip_tags(source), strip_tags(target)
