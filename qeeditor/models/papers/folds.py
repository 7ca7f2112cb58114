"""Learn from a corpus's own post-edits without letting any segment see its own."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from qeeditor.labels.tags import Labels
from qeeditor.models.personal.holdout import source_folds
from qeeditor.models.personal.lessons import source_key
from qeeditor.phrases.decoded import ParallelText
from qeeditor.text.spans import Words

FOLDS = 5


def folds_of(corpus: Sequence[Labels]) -> list[int]:
    return source_folds(list(map(source_key, corpus)), FOLDS)


def approved_words(labels: Labels) -> Words:
    """Return the post-edit or, in a corpus that has only tags, the words that are OK."""
    if labels.example.post_edit is not None:
        return labels.post_edit_words
    return [word for word, bad in zip(labels.mt_words, labels.word_tags, strict=True) if not bad]


def out_of_fold[T](
    corpus: Sequence[Labels],
    parallel: ParallelText,
    train: Callable[[ParallelText, Path], T],
    folder: Path,
) -> tuple[T, list[T]]:
    """Train on the correct translations: once on all, in `folder`, and once without each fold.

    Return the first, and for each segment the one that has not seen it.
    """
    folds = folds_of(corpus)
    own = [(labels.source_words, approved_words(labels)) for labels in corpus]
    without: dict[int, T] = {}
    for fold in set(folds):
        others = (pair for pair, its in zip(own, folds, strict=True) if its != fold)
        with TemporaryDirectory(dir=folder) as scratch:
            without[fold] = train([*parallel, *others], Path(scratch))
    return train([*parallel, *own], folder), [without[fold] for fold in folds]
