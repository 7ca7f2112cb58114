"""Score many models on the same segments, cutting and describing each segment only once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from experiments.data import Split
from qeeditor.labels import metrics
from qeeditor.labels.phrases import Labelling, label_phrases, pass_down
from qeeditor.labels.tags import Labels
from qeeditor.models.encoder.cache import EncodingCache
from qeeditor.models.model import Judgement, Model, load_model
from qeeditor.models.papers.settings import Settings
from qeeditor.models.parts import Bitext
from qeeditor.models.training import train
from qeeditor.phrases.decoded import ParallelText

WORD_METRICS = ("F1-BAD", "F1-OK", "Weighted F1", "MCC")


def word_scores(statistics: metrics.Array) -> tuple[float, float, float, float]:
    f1s = (
        100 * metrics.score(f1, statistics)
        for f1 in (metrics.f1_bad, metrics.f1_ok, metrics.weighted_f1)
    )
    return *f1s, metrics.score(metrics.mcc, statistics)


def shown(scores: Sequence[float]) -> list[str]:
    return [*(f"{f1:.2f}" for f1 in scores[:3]), f"{scores[3]:.3f}"]


def bad_share(statistics: metrics.Array) -> str:
    return f"{100 * metrics.score(metrics.precision, metrics.all_bad(statistics)):.1f}"


def predicted(
    model: Path, test: Sequence[Labels], cache: EncodingCache | None = None
) -> metrics.Array:
    """Do what `qeeditor predict` does, and return the word statistics."""
    texts = [(labels.example.source, labels.example.mt) for labels in test]
    predictions = load_model(model).predict(
        texts, test[0].example.pair, tokenized=True, cache=cache
    )
    marked = (prediction.word_tags for prediction in predictions)
    return metrics.word_statistics((labels.word_tags for labels in test), marked)


def tested(
    split: Split,
    settings: Settings,
    parallel: ParallelText = (),
    cache: EncodingCache | None = None,
) -> metrics.Array:
    """Do what `qeeditor train` does with the whole training set, and then predict the test set."""
    with TemporaryDirectory() as scratch:
        examples = (labels.example for labels in split.fit + split.dev)
        train(examples, Path(scratch, "model"), settings, parallel=parallel, cache=cache)
        return predicted(Path(scratch, "model"), split.test, cache)


@dataclass(frozen=True)
class Outcome:
    """What a model said of a labelled corpus."""

    corpus: Sequence[Labels]
    judgements: Sequence[Judgement]

    @property
    def p_bad(self) -> metrics.Array:
        return np.concatenate([each.word_p_bad for each in self.judgements])

    @property
    def tags(self) -> np.ndarray:
        return np.concatenate([labels.word_tags for labels in self.corpus])

    @property
    def lengths(self) -> list[int]:
        return [len(cut.mt) for each in self.judgements for cut in each.cuts]

    def statistics(
        self, threshold: float = 0.5, relabelled: Labelling | None = None
    ) -> metrics.Array:
        """Score against the original word labels or, if `relabelled`, against the phrases' own."""
        reference = [labels.word_tags for labels in self.corpus]
        if relabelled:
            phrases = ([cut.mt for cut in each.cuts] for each in self.judgements)
            reference = [
                pass_down(cuts, label_phrases(cuts, tags, relabelled))
                for cuts, tags in zip(phrases, reference, strict=True)
            ]
        marked = [(each.word_p_bad >= threshold).tolist() for each in self.judgements]
        return metrics.word_statistics(reference, marked)


class HeldOut:
    """Runs the models of one workbench, which share their parts, and need no word scores."""

    def __init__(self, corpus: Sequence[Labels]) -> None:
        self._corpus = corpus
        self._bitexts = [Bitext(e.source_words, e.mt_words, e.example.pair) for e in corpus]
        self._answers = {}

    def run(self, model: Model) -> Outcome:
        def remembered(part):
            return _Remembered(
                part, self._answers.setdefault((part.kind, model.segmenter.kind), {})
            )

        features = list(map(remembered, model.features))
        quick = replace(model, segmenter=remembered(model.segmenter), features=features)
        return Outcome(self._corpus, quick.judge(self._bitexts))


class _Remembered:
    def __init__(self, part, answers: dict) -> None:
        self._part, self._answers = part, answers

    def cut(self, bitext, scores):
        return self._once(self._part.cut, bitext, scores)

    def describe(self, bitext, scores, cuts):
        return self._once(self._part.describe, bitext, scores, cuts)

    def _once(self, method, bitext, *rest):
        if id(bitext) not in self._answers:
            self._answers[id(bitext)] = method(bitext, *rest)
        return self._answers[id(bitext)]
