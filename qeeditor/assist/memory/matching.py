"""Fuzzy matches for a source, from a client's confirmed segments and imported memories."""

import json
from collections.abc import Container, Hashable, Iterable, Iterator
from itertools import batched

from rapidfuzz.distance import Levenshtein

from qeeditor.assist.advice import Entry, Match
from qeeditor.assist.memory.imports import OWN_MEMORIES, load_index
from qeeditor.assist.memory.index import Index, postings
from qeeditor.assist.words import mask_tags, unit_texts
from qeeditor.jobs.scopes import Scope
from qeeditor.jobs.store import Store
from qeeditor.text.languages import LanguagePair
from qeeditor.text.markup import TAG, parse_placeholder, strip_tags, tags_in

LOWEST_SCORE = 60
CANDIDATES = 25
LOAD_STEP = 2000


class Memory:
    """Confirmed segments are filed under keys, so that they can be replaced or taken back."""

    def __init__(self, store: Store, scope: Scope, pair: LanguagePair) -> None:
        self._store, self._scope, self._pair = store, scope, pair
        self._imported, self._index = Index(), Index()
        self._by_source: dict[str, dict[Hashable, Entry]] = {}
        self._sources: list[str] = []

    def load(self, *, but_job: int | None = None) -> Iterator[None]:
        """Read the store in steps. An open job's segments are left for its own `put`."""
        self.load_imported()
        rows = self._store.query(
            "SELECT source, post_edit, batch FROM imported_examples"
            " WHERE scope = :scope AND pair = :pair AND post_edit NOT NULL"
            " UNION ALL SELECT * FROM (SELECT source, target, job_name FROM confirmed"
            " WHERE scope = :scope AND pair = :pair AND job IS NOT :job ORDER BY confirmed_at)",
            {"scope": self._scope.id, "pair": self._pair.key, "job": but_job},
        )
        # Each step copies the index, so a very large memory takes fewer and longer ones.
        for batch in batched(rows, max(LOAD_STEP, len(rows) // 50), strict=False):
            self.put((row, Entry(*row)) for row in batch)
            yield

    def load_imported(self) -> None:
        self._imported = load_index(self._store, self._scope, self._pair)

    def put(self, entries: Iterable[tuple[Hashable, Entry]]) -> None:
        first_new = len(self._sources)
        for key, entry in entries:
            if entry.source not in self._by_source:
                self._by_source[entry.source] = {}
                self._sources.append(entry.source)
            self.drop(key, entry.source)
            if strip_tags(entry.target).strip():
                self._by_source[entry.source][key] = entry
        if new := self._sources[first_new:]:
            self._index.add(postings(enumerate(map(_units, new), first_new)))

    def drop(self, key: Hashable, source: str) -> None:
        self._by_source.get(source, {}).pop(key, None)

    def matches(
        self,
        source: str,
        *,
        count: int = 5,
        lowest: int = LOWEST_SCORE,
        but: Container[Hashable] = (),
    ) -> list[Match]:
        """Return the best matches, each translation once. Of equals, the latest comes first."""
        words = _units(source)
        found: dict[str, Match] = {}
        scores: dict[str, int] = {}
        for entry in self._candidates(source, words, lowest, but):
            if entry.source not in scores:
                scores[entry.source] = _score(source, words, entry.source)
            if (score := scores[entry.source]) >= lowest:
                target = _fitted(entry, source)
                if target not in found or found[target].score < score:
                    found[target] = Match(score, entry.source, target, entry.origin)
        return sorted(found.values(), key=lambda match: -match.score)[:count]

    def _candidates(
        self, source: str, words: list[str], lowest: int, but: Container[Hashable]
    ) -> Iterator[Entry]:
        least_share = lowest / 100 - 0.25
        similar = (self._sources[i] for i in self._index.candidates(words, CANDIDATES, least_share))
        for known in dict.fromkeys((source, *similar)):
            entries = reversed(self._by_source.get(known, {}).items())
            yield from dict.fromkeys(entry for key, entry in entries if key not in but)
        if ids := self._imported.candidates(words, CANDIDATES, least_share):
            rows = self._store.query(
                "SELECT source, target, name FROM json_each(:ids) AS wanted"
                " CROSS JOIN memory_entries ON memory_entries.id = wanted.value"
                f" CROSS JOIN memories ON memories.id = memory_id WHERE {OWN_MEMORIES}",
                {"ids": json.dumps(ids), "scope": self._scope.id, "pair": self._pair.key},
            )
            yield from (Entry(*row) for row in rows)


def _units(source: str) -> list[str]:
    return unit_texts(mask_tags(source))


def _score(source: str, words: list[str], other: str) -> int:
    """Average the likeness by words and by letters, so that a changed ending costs half a word."""
    if source == other:
        return 100
    other_words = _units(other)
    by_words = Levenshtein.normalized_similarity(words, other_words)
    by_letters = Levenshtein.normalized_similarity("".join(words), "".join(other_words))
    return min(99, int(50 * (by_words + by_letters)))


def _fitted(entry: Entry, source: str) -> str:
    """Carry the entry's tags over to those of `source` if they correspond, and else drop them."""
    theirs, ours = tags_in(entry.source), tags_in(source)
    alike = [parse_placeholder(tag)[1] for tag in theirs] == [
        parse_placeholder(tag)[1] for tag in ours
    ]
    ours_for = dict(zip(theirs, ours, strict=True)) if alike else {}
    return TAG.sub(lambda tag: ours_for.get(tag[0], ""), entry.target)
