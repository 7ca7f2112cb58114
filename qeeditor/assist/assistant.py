"""Everything that assists one job, behind the wall of its client.

A method that may take long is a generator of short steps, so that whoever runs it can answer
questions in between. It yields None, or news.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import batched
from pathlib import Path
from typing import Any

from qeeditor.assist.advice import Advice, Checked, Entry, Match
from qeeditor.assist.checks.job import JobChecks
from qeeditor.assist.glossary.matching import Glossary
from qeeditor.assist.glossary.stored import Termbase
from qeeditor.assist.memory import imports
from qeeditor.assist.memory.concordance import concordance
from qeeditor.assist.memory.matching import Memory
from qeeditor.assist.spelling.dictionaries import find_dictionary
from qeeditor.assist.spelling.speller import Speller
from qeeditor.assist.suggestions.suggester import Suggester
from qeeditor.assist.summary import LOWEST_MATCH, Summary, summarise
from qeeditor.formats.tbx import Term
from qeeditor.jobs.catalog import job_info
from qeeditor.jobs.rows import load_segments
from qeeditor.jobs.segment import Segment
from qeeditor.jobs.store import Store
from qeeditor.models.prediction import Prediction
from qeeditor.text.tokens import Token

STEP = 40

type Findings = dict[int, Checked | None]


class Assistant:
    """It keeps its own copy of the segments, and may live in another process than the `Job`."""

    def __init__(self, store: Store, job_id: int) -> None:
        self._store, self._job = store, job_info(store, job_id)
        self._wall = store, self._job.scope, self._job.pair
        self._segments = load_segments(store, self._job.version)
        self._checks = JobChecks(self._segments, self._job.pair)
        self._memory = Memory(*self._wall)
        self._termbase = Termbase(*self._wall)
        self._suggester = Suggester(store, self._job)
        self._speller: Speller | None = None
        self._load_glossary()

    # The job

    def load(self) -> Iterator[None]:
        """Read the memory and the client's earlier edits. Until then, advice is incomplete."""
        yield from self._memory.load(but_job=self._job.id)
        own = sorted((s.confirmed_at, s.index) for s in self._segments if s.confirmed_at)
        indexes = [index for _, index in own]
        self._remember([self._segments[index] for index in indexes])
        yield from self._suggester.load()
        for batch in batched(indexes, STEP, strict=False):
            for index in batch:
                self._suggester.follow(self._segments[index])
            yield

    def update(self, changes: Mapping[int, Mapping[str, Any]]) -> Iterator[Findings]:
        """Take the new fields of changed segments, and yield the findings that follow."""
        for index, fields in changes.items():
            self._segments[index] = replace(self._segments[index], **fields)
            self._suggester.follow(self._segments[index])
        self._remember([self._segments[index] for index in changes])
        return self.check(self._checks.affected_by(list(changes)))

    def check(self, indexes: Sequence[int] | None = None) -> Iterator[Findings]:
        wanted = range(len(self._segments)) if indexes is None else indexes
        for batch in batched(wanted, STEP, strict=False):
            found = ((self._segments[index], self._checks.check(index)) for index in batch)
            yield {each.index: Checked(each.target, some) if some else None for each, some in found}

    def advise(self, index: int, prediction: Prediction | None = None) -> Advice:
        segment = self._segments[index]
        return Advice(
            segment.target,
            self._checks.glossary.find(segment.source),
            self._misspelled(segment),
            self._suggester.suggest(segment, prediction),
            self._suggester.histories(segment, prediction),
        )

    def summarise(self) -> Iterator[int | Summary]:
        """Count the job as it was before work began: its own translations are no matches."""
        own = set(range(len(self._segments)))

        def best_match(source: str) -> int:
            matches = self._memory.matches(source, lowest=LOWEST_MATCH, but=own)
            return matches[0].score if matches else 0

        return summarise(self._segments, best_match)

    # Suggestions

    def judge(self, index: int, prediction: Prediction | None = None) -> None:
        """Note what a segment that was just confirmed made of its suggestions."""
        self._suggester.judge(self._segments[index], prediction)
        self._suggester.follow(self._segments[index])

    def ban(self, key: str) -> None:
        self._suggester.ban(key)

    def lift_bans(self) -> int:
        return self._suggester.lift_bans()

    # Memory

    def matches(self, index: int) -> list[Match]:
        return self._memory.matches(self._segments[index].source, but={index})

    def concordance(self, phrase: str) -> Iterator[list[Entry]]:
        return concordance(*self._wall, phrase)

    def memories(self) -> list[tuple[int, str, int]]:
        return imports.imported_memories(*self._wall)

    def import_memory(self, path: Path) -> Iterator[int]:
        yield from imports.import_memory(*self._wall, path)
        self._memory.load_imported()

    def remove_memory(self, memory: int) -> Iterator[None]:
        yield from imports.remove_memory(self._store, memory)
        self._memory.load_imported()

    # Glossary

    def glossaries(self) -> list[tuple[str, int]]:
        return self._termbase.glossaries()

    def import_glossary(self, path: Path) -> int:
        from qeeditor.assist.glossary.files import read_glossary

        self._termbase.replace(path.name, terms := read_glossary(path, self._job.pair))
        self._load_glossary()
        return len(terms)

    def remove_glossary(self, name: str) -> None:
        self._termbase.replace(name, ())
        self._load_glossary()

    def add_term(self, term: Term) -> None:
        self._termbase.add([term])
        self._load_glossary()

    def remove_term(self, term: Term) -> None:
        self._termbase.remove(term)
        self._load_glossary()

    # Spelling

    def load_dictionary(self, folders: Sequence[Path] = ()) -> Path | None:
        """Start checking spelling, and return the dictionary, if there is one for the target."""
        language = self._job.pair.target
        dictionary = find_dictionary(language, folders)
        self._speller = Speller(self._store, language, dictionary) if dictionary else None
        return dictionary

    def next_misspelling(self, index: int, offset: int) -> Iterator[tuple[int, Token] | None]:
        """Yield the first unknown word that ends after this place, going round the job once."""
        count = len(self._segments)
        for step in range(count + 1):
            segment = self._segments[(index + step) % count]
            if later := [word for word in self._misspelled(segment) if step or word.end > offset]:
                yield segment.index, later[0]
                return
            yield None

    def corrections(self, word: str) -> list[str]:
        return self._speller.corrections(word) if self._speller else []

    def toggle_word(self, word: str) -> bool:
        return bool(self._speller and self._speller.toggle(word))

    def _misspelled(self, segment: Segment) -> list[Token]:
        if not self._speller or segment.locked:
            return []
        hits = self._checks.glossary.find(segment.source)
        approved = [term.target for hit in hits for term in hit.terms if not term.forbidden]
        return self._speller.misspelled(segment.target, segment.source, approved)

    def _remember(self, segments: list[Segment]) -> None:
        for segment in segments:
            self._memory.drop(segment.index, segment.source)
        self._memory.put(
            (each.index, Entry(each.source, each.target, self._job.name))
            for each in segments
            if each.confirmed_here
        )

    def _load_glossary(self) -> None:
        self._checks.glossary = Glossary(self._termbase.terms(), self._job.pair)
