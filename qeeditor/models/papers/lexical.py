"""The word scorer that needs no encoder: logistic regression over what one corpus can teach.

Its features are each word's edit history, its alignment, its KenLM score and, if gensim was there
to train it, its word2vec vector.
"""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from qeeditor.corpus.arrays import load_arrays, save_arrays
from qeeditor.corpus.word2vec import WordVectors, has_gensim
from qeeditor.labels.tags import Labels
from qeeditor.models.logistic import Array, fit_logistic, sigmoid
from qeeditor.models.papers.evidence import Background, Evidence
from qeeditor.models.papers.folds import approved_words, folds_of, out_of_fold
from qeeditor.models.parts import Bitext, WordScores
from qeeditor.models.personal.history import Counts, History, contexts, history_features
from qeeditor.phrases.decoded import ParallelText
from qeeditor.phrases.segmentation import folded

WORD_RIDGE, HTER_RIDGE = 300.0, 10.0
MAX_FITTED_WORDS = 250_000  # Plenty for some 200 weights, and a bound on memory.
_ARRAYS, _VECTORS = "scorer.npz", "vectors.npz"


@dataclass(frozen=True, slots=True)
class LexicalScorer:
    folder: Path
    background: Background
    history: History
    edit_rate: float
    vectors: WordVectors | None
    word_weights: Array
    hter_weights: Array

    kind = "lexical"

    @classmethod
    def train(
        cls,
        corpus: Sequence[Labels],
        bitexts: Sequence[Bitext],
        parallel: ParallelText,
        folder: Path,
    ) -> tuple[Self, list[WordScores]]:
        """Return the scorer, and the corpus's scores from features that are out of fold."""
        _, backgrounds = out_of_fold(corpus, parallel, Background.train, folder)
        evidence = list(map(Background.weigh, backgrounds, bitexts, strict=True))
        tags = np.concatenate([labels.word_tags for labels in corpus])
        edit_rate = (tags.sum() + 1) / (len(tags) + 2)
        history, counts = _history(corpus, bitexts, evidence)
        vectors = None
        if has_gensim():
            text = [*(target for _, target in parallel), *(bitext.mt for bitext in bitexts)]
            vectors = WordVectors.train(list(map(folded, text)))
            vectors.save(folder / _VECTORS)

        def features(at: int) -> Array:
            return _features(bitexts[at], evidence[at], counts[at], edit_rate, vectors)

        sample = range(0, len(corpus), len(tags) // MAX_FITTED_WORDS + 1)
        word_weights = _fit(
            np.concatenate([features(at) for at in sample]),
            np.concatenate([corpus[at].word_tags for at in sample]),
            WORD_RIDGE,
        )
        p_bad = [_predict(features(at), word_weights) for at in range(len(corpus))]
        summaries = np.array(list(map(_summary, evidence, p_bad, strict=True)))
        hter_weights = _fit(summaries, np.array([labels.hter for labels in corpus]), HTER_RIDGE)
        save_arrays(
            folder / _ARRAYS, keys=history.keys, counts=history.counts, edit_rate=edit_rate,
            words=word_weights, hter=hter_weights,
        )  # fmt: skip
        scorer = cls.load(folder)
        return scorer, list(map(scorer._scores, evidence, p_bad, strict=True))

    @classmethod
    def load(cls, folder: Path) -> Self:
        arrays = load_arrays(folder / _ARRAYS)
        return cls(
            folder,
            Background(folder),
            History(arrays["keys"], arrays["counts"]),
            float(arrays["edit_rate"]),
            WordVectors.load(folder / _VECTORS) if (folder / _VECTORS).exists() else None,
            arrays["words"],
            arrays["hter"],
        )

    def save(self, folder: Path) -> None:
        shutil.copytree(self.folder, folder, dirs_exist_ok=True)

    def score(self, bitexts: Sequence[Bitext]) -> list[WordScores]:
        return [self._score(bitext) for bitext in bitexts]

    def _score(self, bitext: Bitext) -> WordScores:
        evidence = self.background.weigh(bitext)
        counts = self.history.look_up(contexts(bitext.mt, bitext.source, evidence.links))
        features = _features(bitext, evidence, counts, self.edit_rate, self.vectors)
        return self._scores(evidence, _predict(features, self.word_weights))

    def _scores(self, evidence: Evidence, p_bad: Array) -> WordScores:
        hter = float(_predict(_summary(evidence, p_bad), self.hter_weights))
        return WordScores(p_bad, hter, links=evidence.links)


def _history(
    corpus: Sequence[Labels], bitexts: Sequence[Bitext], evidence: Sequence[Evidence]
) -> tuple[History, list[Counts]]:
    mt = [contexts(b.mt, b.source, e.links) for b, e in zip(bitexts, evidence, strict=True)]
    approved = [contexts(approved_words(labels)) for labels in corpus]
    folds, lengths = folds_of(corpus), list(map(len, mt))
    history, counts = History.count(
        np.concatenate(mt),
        np.concatenate([labels.word_tags for labels in corpus]),
        np.repeat(folds, lengths),
        np.concatenate(approved),
        np.repeat(folds, list(map(len, approved))),
    )
    return history, np.split(counts, np.cumsum(lengths)[:-1])


def _features(
    bitext: Bitext,
    evidence: Evidence,
    counts: Counts,
    edit_rate: float,
    vectors: WordVectors | None,
) -> Array:
    """Errors come in runs, and in bad segments, so a word also gets its surroundings' evidence."""
    history = history_features(counts, edit_rate)
    seen, edited, approved = np.moveaxis(counts.astype(np.float64), -1, 0)
    rates = np.log((edited + edit_rate) / (seen + 1)), np.log((approved + 1) / (seen + 1))
    shared = np.column_stack([evidence.words, *(rate.mean(axis=1) for rate in rates)])
    padded = np.vstack([shared[:1], shared[:1], shared, shared[-1:], shared[-1:]])
    segment = np.concatenate([evidence.segment, shared.mean(axis=0)])
    columns: list[NDArray[np.floating]] = [
        history,
        evidence.words,
        padded[1:-3],
        padded[3:-1],
        padded[:-4] + padded[4:],
    ]
    if vectors:
        columns.append(vectors.of(folded(bitext.mt)))
    return np.hstack([*columns, np.tile(segment, (len(shared), 1))])


def _summary(evidence: Evidence, p_bad: Array) -> Array:
    return np.concatenate([[p_bad.mean()], evidence.segment, evidence.words.mean(axis=0)])


def _fit(features: Array, targets: Array, ridge: float) -> Array:
    """Return a weight for each feature and then the bias. `features` is standardised in place."""
    mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-3
    features -= mean
    features /= spread
    ridges = np.append(np.full(len(mean), ridge), 0.1)
    fitted = fit_logistic(
        np.column_stack([features, np.ones(len(features))]), targets, ridge=ridges
    )
    weights = fitted[:-1] / spread
    return np.append(weights, fitted[-1] - weights @ mean)


def _predict(features: Array, weights: Array) -> Array:
    return sigmoid(features @ weights[:-1] + weights[-1])
