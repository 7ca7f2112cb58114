"""The editor's phrases: cut by the word scores, and described by them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from qeeditor.models.logistic import Array, logit
from qeeditor.models.parts import Bitext, Cut, WordScores
from qeeditor.phrases.score import score_phrases


class ScoreSegmenter:
    kind = "score"

    def cut(self, bitext: Bitext, scores: WordScores | None) -> list[Cut]:
        scores = _needed(scores)
        return with_sources(score_phrases(scores.mt.tolist()), scores.links)

    def save(self, folder: Path) -> None:
        """It has no files."""


class ScoreFeatures:
    kind = "score"

    def describe(self, bitext: Bitext, scores: WordScores | None, cuts: Sequence[Cut]) -> Array:
        p = _needed(scores).mt
        starts = [cut.mt.start for cut in cuts]
        lengths = np.diff([*starts, len(p)])
        mean = logit(np.add.reduceat(p, starts) / lengths)
        around = np.concatenate([mean[:1], mean, mean[-1:]])
        return np.column_stack(
            [
                mean,
                mean.clip(min=0),
                logit(np.minimum.reduceat(p, starts)),
                logit(np.maximum.reduceat(p, starts)),
                around[:-2],
                around[2:],
                np.log(lengths),
                lengths % 2,  # A phrase of even length can tie, and a tie is OK.
            ]
        )

    def save(self, folder: Path) -> None:
        """It has no files."""


def with_sources(phrases: Sequence[range], links: Iterable[tuple[int, int]]) -> list[Cut]:
    """Give each phrase the source words that are aligned to its own."""
    sources: list[set[int]] = [set() for _ in phrases]
    of_word = [found for phrase, found in zip(phrases, sources, strict=True) for _ in phrase]
    for source, mt in links:
        of_word[mt].add(source)
    return [Cut(phrase, sorted(found)) for phrase, found in zip(phrases, sources, strict=True)]


def _needed(scores: WordScores | None) -> WordScores:
    if scores is None:
        raise ValueError("This part of the model needs a word scorer.")
    return scores
