"""Cut labelled MT into phrases, loading or learning only what the segmentation needs."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from qeeditor.labels.tags import Labels
from qeeditor.models.model import Model, load_model
from qeeditor.models.prediction import Prediction
from qeeditor.phrases.edit import MAX_WORDS, edit_phrases
from qeeditor.phrases.kinds import Segmentation
from qeeditor.phrases.segmentation import segment


def cut_corpus(
    corpus: Sequence[Labels], segmentation: Segmentation, model: Path | None = None
) -> list[list[range]]:
    """Return the phrases of each MT. `SCORE` asks `model`, by default the bundled one."""
    if segmentation in {Segmentation.EDIT, Segmentation.EDIT_UNLIMITED}:
        limit = MAX_WORDS if segmentation is Segmentation.EDIT else None
        return [edit_phrases(labels.word_tags, limit) for labels in corpus]
    if segmentation is Segmentation.SCORE:
        predictions = predict_corpus(load_model(model), corpus)
        return list(map(phrases_of, predictions, corpus, strict=True))
    by_pair: dict[str, list[Labels]] = {}
    for labels in corpus:
        if labels.mt_words:
            by_pair.setdefault(labels.example.pair.key, []).append(labels)
    phrases = {
        labels: [cut.mt for cut in cuts]
        for group in by_pair.values()
        for labels, cuts in zip(group, segment(group, segmentation), strict=True)
    }
    return [phrases.get(labels, []) for labels in corpus]


def predict_corpus(model: Model, corpus: Sequence[Labels]) -> Iterator[Prediction]:
    """Yield a prediction for each example, whose tokens are those of its labels."""
    examples = (labels.example for labels in corpus)
    for (pair, tokenized), group in groupby(examples, lambda each: (each.pair, each.tokenized)):
        texts = ((example.source, example.mt) for example in group)
        yield from model.predict(texts, pair, tokenized=tokenized)


def phrases_of(prediction: Prediction, labels: Labels) -> list[range]:
    return [labels.words_in(phrase.start, phrase.end) for phrase in prediction.phrases]
