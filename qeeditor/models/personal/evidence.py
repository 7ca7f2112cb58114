"""All that a personal model keeps of the client's text: its history and its language models."""

import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from qeeditor.corpus.arrays import load_arrays, save_arrays
from qeeditor.corpus.ngrams import NgramModel
from qeeditor.models.parts import Bitext
from qeeditor.models.personal.features import Testimony
from qeeditor.models.personal.history import Counts, History, Keys, contexts
from qeeditor.models.personal.lessons import Lesson
from qeeditor.models.personal.network import Matrix

FOLDS = 10
_LANGUAGE_MODEL_FOLDS = 5  # Each costs a whole estimate. It divides `FOLDS`.
_HISTORY, _APPROVED, _MEMORY = "history.npz", "approved.arpa", "memory.arpa"


@dataclass(frozen=True, slots=True)
class Fluency:
    """A KenLM model, and the file that it was loaded from."""

    model: NgramModel
    path: Path

    @classmethod
    def estimate(cls, sentences: Iterable[Sequence[str]], path: Path) -> Self:
        return cls(NgramModel.estimate(filter(None, sentences), path), path)

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(NgramModel(path), path)

    def features(self, words: Sequence[str]) -> Matrix:
        """Say how well each word follows those before it, and how well the next one follows it."""
        scores = np.array(self.model.scores(words, end=True), np.float32)
        return np.hstack([scores[:-1], scores[1:]])


@dataclass(frozen=True, slots=True)
class Evidence:
    history: History
    edit_rate: float
    approved: Fluency
    memory: Fluency

    @classmethod
    def gather(
        cls, lessons: Sequence[Lesson], folds: Sequence[int], memory: Fluency, scratch: Path
    ) -> tuple[Self, list[Testimony]]:
        """Return the evidence, and for each lesson what the other folds have to say of it.

        A lesson that saw its own post-edit here would teach the network to trust it blindly.
        """
        lengths = [len(lesson.tags) for lesson in lessons]
        edited = np.concatenate([lesson.tags for lesson in lessons])
        history, counts = History.count(
            np.vstack([_contexts(lesson.bitext) for lesson in lessons]),
            edited,
            np.repeat(folds, lengths),
            np.vstack([contexts(lesson.approved) for lesson in lessons]),
            np.repeat(folds, [len(lesson.approved) for lesson in lessons]),
        )
        fluency = _out_of_fold_fluency(lessons, folds, scratch / _APPROVED)
        approved = Fluency.estimate((lesson.approved for lesson in lessons), scratch / _APPROVED)
        evidence = cls(history, float(edited.sum() + 1) / (len(edited) + 2), approved, memory)
        by_lesson = np.split(counts, np.cumsum(lengths)[:-1])
        bitexts = [lesson.bitext for lesson in lessons]
        return evidence, list(map(evidence._testimony, bitexts, by_lesson, fluency, strict=True))

    def on(self, bitext: Bitext) -> Testimony:
        counts = self.history.look_up(_contexts(bitext))
        return self._testimony(bitext, counts, self.approved.features(bitext.mt))

    def _testimony(self, bitext: Bitext, counts: Counts, approved: Matrix) -> Testimony:
        fluency = np.hstack([approved, self.memory.features(bitext.mt)])
        return Testimony(counts, self.edit_rate, fluency)

    def save(self, folder: Path) -> None:
        history = self.history
        save_arrays(
            folder / _HISTORY, keys=history.keys, counts=history.counts, rate=self.edit_rate
        )
        shutil.copyfile(self.approved.path, folder / _APPROVED)
        shutil.copyfile(self.memory.path, folder / _MEMORY)

    @classmethod
    def load(cls, folder: Path) -> Self:
        arrays = load_arrays(folder / _HISTORY)
        history = History(arrays["keys"], arrays["counts"])
        fluency = Fluency.load(folder / _APPROVED), Fluency.load(folder / _MEMORY)
        return cls(history, float(arrays["rate"]), *fluency)


def _contexts(bitext: Bitext) -> Keys:
    return contexts(bitext.mt, bitext.source, bitext.encoded.links)


def _out_of_fold_fluency(
    lessons: Sequence[Lesson], folds: Sequence[int], path: Path
) -> list[Matrix]:
    groups = [fold * _LANGUAGE_MODEL_FOLDS // FOLDS for fold in folds]
    features: dict[int, Matrix] = {}
    for group in set(groups):
        own = {index for index, its in enumerate(groups) if its == group}
        others = (lesson.approved for index, lesson in enumerate(lessons) if index not in own)
        model = Fluency.estimate(others, path)
        features |= {index: model.features(lessons[index].bitext.mt) for index in own}
    return [features[index] for index in range(len(lessons))]
