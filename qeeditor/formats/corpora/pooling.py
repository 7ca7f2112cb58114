"""Join examples from many files, so that each segment counts once."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from qeeditor.formats.corpora.lines import one_line
from qeeditor.labels.example import Example, example_id
from qeeditor.labels.tags import Labels

_CONFLICTS_SHOWN = 20


class Conflict(NamedTuple):
    """Two files disagree on one segment."""

    kept: Example
    kept_from: str
    dropped: Example
    dropped_from: str

    def __str__(self) -> str:
        source, kept, dropped = (
            _opening(text or "")
            for text in (self.kept.source, self.kept.post_edit, self.dropped.post_edit)
        )
        if self.kept.post_edit == self.dropped.post_edit:
            return f"“{source}”: kept the labels in {self.kept_from}, not {self.dropped_from}."
        return (
            f"“{source}”: kept “{kept}” ({self.kept_from}), not “{dropped}” ({self.dropped_from})."
        )


@dataclass(slots=True)
class Pool:
    """Examples in the order of their first arrival, and an account of what is not among them."""

    examples: list[Example] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    """The number of segments that are no examples, by reason."""
    conflicts: list[Conflict] = field(default_factory=list)
    repeats: int = 0
    skipped: list[str] = field(default_factory=list)
    """Why each unused file was not used."""
    _seen: dict[tuple[str, str], tuple[int, str]] = field(default_factory=dict, repr=False)

    def add(self, name: str, examples: Iterable[Example]) -> None:
        """Take the examples of one file. Where it disagrees with an earlier one, it wins."""
        for example in with_stable_ids(examples):
            key = example.pair.key, example.id
            if key not in self._seen:
                self._seen[key] = len(self.examples), name
                self.examples.append(example)
                continue
            index, earlier_name = self._seen[key]
            if agree(earlier := self.examples[index], example):
                self.repeats += 1
            else:
                self.conflicts.append(Conflict(example, name, earlier, earlier_name))
                self.examples[index], self._seen[key] = example, (index, name)

    def notes(self) -> list[str]:
        """Return what the user should be told, a line each."""
        notes = [f"Skipped: {reason}" for reason in self.skipped]
        if self.left_out:
            reasons = ", ".join(f"{count:,} {why}" for why, count in self.left_out.most_common())
            notes.append(f"Left out: {reasons}.")
        if self.repeats:
            notes.append(f"Given more than once, and counted once: {self.repeats:,}.")
        notes += [f"Conflict at {conflict}" for conflict in self.conflicts[:_CONFLICTS_SHOWN]]
        if len(self.conflicts) > _CONFLICTS_SHOWN:
            notes.append(f"Conflicts in all: {len(self.conflicts):,}.")
        return notes


def with_stable_ids(examples: Iterable[Example]) -> Iterator[Example]:
    """Give the examples of one file ids that differ, and that are the same at every reading."""
    seen: Counter[str] = Counter()
    for example in examples:
        name = example_id(example.id, example.source, example.mt)
        while count := seen[name]:
            seen[name] += 1
            name = f"{name}-{count + 1}"
        seen[name] = 1
        yield example if name == example.id else replace(example, id=name)


def agree(one: Example, other: Example) -> bool:
    """Whether two versions of a segment have the same post-edit and the same tags."""
    if one == other:
        return True
    if (one.mt, one.post_edit) != (other.mt, other.post_edit):
        return False
    first, second = Labels(one), Labels(other)
    return (first.word_tags, first.gap_tags) == (second.word_tags, second.gap_tags)


def _opening(text: str, length: int = 70) -> str:
    return one_line(text[:length]) + ("…" if len(text) > length else "")
