"""Score a model's highlights against labelled examples, beside the all-BAD baseline."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from qeeditor.labels import metrics
from qeeditor.labels.example import Example
from qeeditor.labels.metrics import Array, Comparison, Estimate, Metric
from qeeditor.labels.spans import bad_phrases
from qeeditor.labels.tags import Labels
from qeeditor.models.cutting import phrases_of, predict_corpus
from qeeditor.models.model import Model
from qeeditor.models.prediction import Level, Prediction

METRICS: dict[str, dict[str, Metric]] = {
    "word": {
        "mcc": metrics.mcc,
        "f1_bad": metrics.f1_bad,
        "f1_ok": metrics.f1_ok,
        "weighted_f1": metrics.weighted_f1,
        "precision": metrics.precision,
        "recall": metrics.recall,
    },
    "phrase": {
        "strict_f1": metrics.strict_f1,
        "strict_precision": metrics.strict_precision,
        "strict_recall": metrics.strict_recall,
        "relaxed_f1": metrics.relaxed_f1,
        "relaxed_precision": metrics.relaxed_precision,
        "relaxed_recall": metrics.relaxed_recall,
    },
    "segmentation": {
        "strict_recall": metrics.strict_recall,
        "relaxed_recall": metrics.relaxed_recall,
    },
    "gap": {"mcc": metrics.mcc, "f1_bad": metrics.f1_bad},
    "sentence": {"pearson": metrics.pearson},
}

type ByMetric[T] = dict[str, dict[str, T]]
"""By level, then by the metric's name, as in `METRICS`. A level without a reference is absent."""


@dataclass(frozen=True, slots=True)
class Evaluation:
    segments: int
    words: int
    bad_words: int
    words_per_phrase: float
    model: ByMetric[Estimate]
    all_bad: ByMetric[Estimate]
    """The scores of marking every one of the model's phrases."""
    other: ByMetric[Estimate] | None = None
    gains: ByMetric[Comparison] | None = None
    """Of the model over the other one."""


class _Output(NamedTuple):
    """What a system says of one segment, in token indexes."""

    phrases: list[range]
    marked: list[range]
    word_tags: list[bool]
    gap_tags: list[bool]
    hter: float

    @classmethod
    def of(cls, prediction: Prediction, labels: Labels) -> Self:
        phrases = phrases_of(prediction, labels)
        levels = (phrase.level for phrase in prediction.phrases)
        marked = [each for each, level in zip(phrases, levels, strict=True) if level != Level.OK]
        gaps = {labels.gap_at(gap.at) for gap in prediction.gaps}
        gap_tags = [gap in gaps for gap in range(len(prediction.tokens) + 1)]
        return cls(phrases, marked, prediction.word_tags, gap_tags, prediction.hter)


def evaluate(
    model: Model,
    examples: Iterable[Example],
    *,
    against: Model | None = None,
    shifts: bool = False,
    report: Callable[[str, float], None] = lambda step, share: None,
) -> Evaluation:
    """Score what the editor would mark, against the examples' own word tags.

    Intervals are 95%, from resampling segments. `against` adds a paired test of each metric.
    """
    corpus = [Labels(example, shifts=shifts) for example in examples]
    words = sum(len(labels.word_tags) for labels in corpus)  # Bad tags fail before the model runs.
    systems = [model] if against is None else [model, against]
    outputs: list[list[_Output]] = [[] for _ in systems]
    for system, found in zip(systems, outputs, strict=True):
        for prediction, labels in zip(predict_corpus(system, corpus), corpus, strict=True):
            found.append(_Output.of(prediction, labels))
            report("Predicting", sum(map(len, outputs)) / (len(systems) * len(corpus)))
    ours, *others = (_statistics(corpus, found) for found in outputs)
    cuts = [output.phrases for output in outputs[0]]
    all_bad = {
        "word": metrics.all_bad(ours["word"]),
        "phrase": metrics.phrase_statistics(map(bad_phrases, corpus), cuts),
    }
    return Evaluation(
        segments=len(corpus),
        words=words,
        bad_words=sum(sum(labels.word_tags) for labels in corpus),
        words_per_phrase=words / max(1, sum(map(len, cuts))),
        model=_estimates(ours),
        all_bad=_estimates(all_bad),
        other=_estimates(others[0]) if others else None,
        gains=_gains(ours, others[0]) if others else None,
    )


def _statistics(corpus: Sequence[Labels], outputs: Sequence[_Output]) -> dict[str, Array]:
    errors = list(map(bad_phrases, corpus))
    statistics = {
        "word": metrics.word_statistics(
            (labels.word_tags for labels in corpus), (output.word_tags for output in outputs)
        ),
        "phrase": metrics.phrase_statistics(errors, (output.marked for output in outputs)),
        "segmentation": metrics.segmentation_statistics(errors, (each.phrases for each in outputs)),
    }
    if all(labels.knows_gaps for labels in corpus):
        statistics["gap"] = metrics.word_statistics(
            (labels.gap_tags for labels in corpus), (output.gap_tags for output in outputs)
        )
    if all(labels.knows_hter for labels in corpus):
        statistics["sentence"] = metrics.sentence_statistics(
            [labels.hter for labels in corpus], [output.hter for output in outputs]
        )
    return statistics


def _estimates(statistics: dict[str, Array]) -> ByMetric[Estimate]:
    return {
        level: dict(
            zip(METRICS[level], metrics.estimates(METRICS[level].values(), rows), strict=True)
        )
        for level, rows in statistics.items()
    }


def _gains(ours: dict[str, Array], theirs: dict[str, Array]) -> ByMetric[Comparison]:
    return {
        level: {
            name: metrics.compare(metric, rows, theirs[level])
            for name, metric in METRICS[level].items()
        }
        for level, rows in ours.items()
    }
