"""Find how a word or a phrase was translated before, in any script and inside compounds."""

from collections.abc import Iterator

from qeeditor.assist.advice import Entry
from qeeditor.assist.memory.imports import OWN_MEMORIES
from qeeditor.assist.words import phrase_pattern
from qeeditor.jobs.scopes import Scope
from qeeditor.jobs.store import Store
from qeeditor.text.languages import LanguagePair
from qeeditor.text.markup import strip_tags

MOST_LINES = 100
ROWS_PER_STEP = 10_000


def concordance(
    store: Store, scope: Scope, pair: LanguagePair, phrase: str
) -> Iterator[list[Entry]]:
    """Yield, in steps, the entries whose source or target holds the phrase: the latest first."""
    if not (words := strip_tags(phrase).split()):
        return
    pattern = phrase_pattern(phrase)
    seen = set[tuple[str, str]]()
    own = {"scope": scope.id, "pair": pair.key, "like": _like(max(words, key=len))}
    for rows in _steps(store, own):
        found = []
        for tagged_source, tagged_target, origin in rows:
            source, target = texts = strip_tags(tagged_source), strip_tags(tagged_target)
            if texts not in seen and (pattern.search(source) or pattern.search(target)):
                seen.add(texts)
                found.append(Entry(source, target, origin))
                if len(seen) == MOST_LINES:
                    yield found
                    return
        yield found


def _like(word: str) -> str:
    """Return a quick first test. LIKE knows the case of ASCII letters only."""
    plain = (c if c.isascii() or c.lower() == c.upper() else "_" for c in word[:100])
    return f"%{''.join(plain)}%"


def _steps(store: Store, own: dict[str, object]) -> Iterator[list[tuple[str, str, str]]]:
    holds = "(source LIKE :like OR target LIKE :like)"
    yield store.query(
        "SELECT source, target, job_name FROM confirmed WHERE scope = :scope AND pair = :pair"
        # A tag may lie within the word.
        f" AND ({holds} OR instr(source, char(0xFDD0))) ORDER BY confirmed_at DESC",
        own,
    )
    yield store.query(
        "SELECT * FROM (SELECT source, post_edit AS target, batch FROM imported_examples"
        f" WHERE scope = :scope AND pair = :pair AND post_edit NOT NULL) WHERE {holds}",
        own,
    )
    for memory, name, first, last in store.query(
        "SELECT id, name, (SELECT min(id) FROM memory_entries WHERE memory_id = memories.id),"
        " (SELECT max(id) FROM memory_entries WHERE memory_id = memories.id)"
        f" FROM memories WHERE {OWN_MEMORIES} ORDER BY id DESC",
        own,
    ):
        for end in range(last, first - 1, -ROWS_PER_STEP):
            yield store.query(
                "SELECT source, target, :name FROM memory_entries WHERE +memory_id = :memory"
                f" AND id > :end - {ROWS_PER_STEP} AND id <= :end AND {holds} ORDER BY id DESC",
                own | {"name": name, "memory": memory, "end": end},
            )
