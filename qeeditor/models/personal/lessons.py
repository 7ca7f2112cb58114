"""Turn examples into what a personal model learns from."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import batched
from typing import Self

import numpy as np
from numpy.typing import NDArray

from qeeditor.errors import UserError
from qeeditor.labels.example import Example
from qeeditor.labels.tags import Labels
from qeeditor.models.encoder.cache import EncodingCache
from qeeditor.models.model import SEGMENTS_AT_ONCE, Model, read
from qeeditor.models.parts import Bitext, WordScores
from qeeditor.models.personal.history import stable_hash
from qeeditor.text.languages import LanguagePair


@dataclass(frozen=True, slots=True)
class Lesson:
    bitext: Bitext
    base: WordScores
    """What the model that is built on says of it."""
    tags: NDArray[np.bool]
    hter: float
    approved: Sequence[str]
    """The post-edit's words. A corpus that has only tags gives none."""
    source_key: int
    job: str

    @classmethod
    def of(cls, labels: Labels, bitext: Bitext, base: WordScores) -> Self:
        tags, approved = np.array(labels.word_tags), labels.post_edit_words
        return cls(
            bitext, base, tags, labels.hter, approved, source_key(labels), labels.example.job
        )


def source_key(labels: Labels) -> int:
    """Return a number that examples with the same source share."""
    return text_key(labels.example.source.strip() or labels.example.mt)


def text_key(text: str) -> int:
    """Case and spacing do not count."""
    return stable_hash("".join(text.split()).casefold())


def usable(examples: Iterable[Example], pair: LanguagePair) -> tuple[list[Labels], Counter[str]]:
    """Return the examples to learn from, a repeated one as last finished, and count the others."""
    distinct: dict[tuple[str, str], Labels] = {}
    left_out = Counter[str]()
    for example in examples:
        labels = Labels(example)
        key = " ".join(labels.source_words), " ".join(labels.mt_words)
        if example.pair.key != pair.key:
            left_out["in another language pair"] += 1
        elif not labels.mt_words:
            left_out["without MT"] += 1
        elif example.post_edit is None and example.word_tags is None and not example.annotations:
            left_out["without a post-edit"] += 1
        elif not _can_be_tagged(labels):
            left_out["too long to align"] += 1
        else:
            left_out["repeated"] += key in distinct
            distinct.pop(key, None)
            distinct[key] = labels
    return list(distinct.values()), +left_out


def study(
    labelled: Sequence[Labels],
    pair: LanguagePair,
    base: Model,
    cache: EncodingCache | None,
    report: Callable[[float], object],
) -> list[Lesson]:
    """Read the examples with the encoder. Without a cache, this is most of the time spent."""
    assert base.scorer
    lessons: list[Lesson] = []
    for batch in batched(labelled, SEGMENTS_AT_ONCE, strict=False):
        report(len(lessons) / len(labelled))
        bitexts = read([(e.source_words, e.mt_words) for e in batch], pair, base.encoder, cache)
        lessons += map(Lesson.of, batch, bitexts, base.scorer.score(bitexts), strict=True)
    return lessons


def _can_be_tagged(labels: Labels) -> bool:
    """One segment past the aligner's limit must not stop a client's retraining for good."""
    if labels.example.word_tags is not None:
        return bool(labels.word_tags)  # Tags that do not fit their text are the user's to fix.
    try:
        return bool(labels.word_tags)
    except UserError:
        return False
