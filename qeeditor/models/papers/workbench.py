"""Build models of any settings from one corpus, training each part that they share only once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from heapq import nlargest
from pathlib import Path
from statistics import fmean
from tempfile import mkdtemp

import numpy as np

from qeeditor.labels.tags import Labels
from qeeditor.models.fitting import Row, fit_learner, fit_marking
from qeeditor.models.logistic import Array
from qeeditor.models.marking import Marking
from qeeditor.models.model import Model
from qeeditor.models.papers.folds import folds_of, out_of_fold
from qeeditor.models.papers.forest import Forest
from qeeditor.models.papers.lexical import LexicalScorer
from qeeditor.models.papers.quest import Quest
from qeeditor.models.papers.segmenter import PaperSegmenter
from qeeditor.models.papers.settings import FeatureSet, LearnerKind, Objective, Settings
from qeeditor.models.papers.vectors import EncoderVectors, SummedVectors
from qeeditor.models.parts import Bitext, Learner, PhraseFeatures, Scorer, WordScores
from qeeditor.models.phrase_crf import PhraseCrf
from qeeditor.models.prediction import Thresholds
from qeeditor.models.scored_phrases import ScoreFeatures, ScoreSegmenter
from qeeditor.phrases.cuts import Cut
from qeeditor.phrases.decoded import ParallelText
from qeeditor.phrases.kinds import Segmentation
from qeeditor.phrases.segmentation import Segmenter

UNTUNED = Marking(Thresholds(weak=0.5, strong=0.8))


def most_erroneous(corpus: Sequence[Labels], count: int | None) -> list[int]:
    """Return the places of the segments with the highest share of BAD words, or of all."""
    places = range(len(corpus))
    return sorted(nlargest(count or len(corpus), places, lambda at: fmean(corpus[at].word_tags)))


class Workbench:
    """The parts keep their files in `scratch`, which must outlast the saving of a model.

    `bitexts` are the corpus's words, and no MT may be empty. `base` is a model whose encoder read
    them, and `scores` are its scorer's, out of fold. Without it, the scorer is the lexical one.
    """

    def __init__(
        self,
        corpus: Sequence[Labels],
        bitexts: Sequence[Bitext],
        parallel: ParallelText,
        scratch: Path,
        base: Model | None = None,
        scores: Sequence[WordScores] = (),
    ) -> None:
        self._corpus, self._bitexts = corpus, bitexts
        self._base, self._scores = base, scores
        self._parallel, self._scratch = parallel, scratch
        self._segmenter = cache(self._make_segmenter)
        self._features = cache(self._make_features)
        self._cuts = cache(self._make_cuts)
        self._columns = cache(self._make_columns)

    def model(self, settings: Settings) -> Model:
        learner = self._learner(settings, range(len(self._corpus)))
        marking = self._marking(settings, learner)
        if self._base:  # Its scorer finds the omissions, so they keep its threshold.
            marking = marking.with_thresholds(
                replace(marking.default, gap=self._base.marking.default.gap)
            )
        return Model(
            self._base.encoder if self._base and settings.encodes else None,
            self._scored[0] if settings.scores_words else None,
            self._segmenter(settings.segmentation.when_predicting),
            [self._features(name)[0] for name in settings.features],
            learner,
            marking,
        )

    @cached_property
    def _scored(self) -> tuple[Scorer, Sequence[WordScores]]:
        """The word scorer, and its out-of-fold scores for the corpus."""
        if self._base and self._base.scorer:
            return self._base.scorer, self._scores
        return LexicalScorer.train(self._corpus, self._bitexts, self._parallel, self._new_folder())

    def _learner(self, settings: Settings, places: Sequence[int]) -> Learner:
        rows = self._rows(settings.segmentation, settings.features)
        chosen = most_erroneous([self._corpus[at] for at in places], settings.select)
        forest = settings.learner is LearnerKind.FOREST
        train = partial(Forest.train, seeds=settings.seeds) if forest else PhraseCrf.train
        return fit_learner([rows[places[at]] for at in chosen], settings.labelling, train)

    def _marking(self, settings: Settings, learner: Learner) -> Marking:
        """Tune on every segment, selected or not, cut as new text will be."""
        if settings.objective is Objective.NONE:
            return UNTUNED
        rows = self._rows(settings.segmentation.when_predicting, settings.features)
        if settings.learner is LearnerKind.FOREST:  # It knows its training rows by heart.
            folds = folds_of(self._corpus)
            learner = self._learner(settings, [at for at, fold in enumerate(folds) if fold])
            rows = [row for row, fold in zip(rows, folds, strict=True) if not fold]
        return fit_marking(learner, rows, settings.objective)

    def _rows(self, segmentation: Segmentation, features: Sequence[FeatureSet]) -> list[Row]:
        columns = (self._columns(segmentation, name) for name in features)
        return [
            Row(cuts, np.hstack(described), labels.word_tags)
            for labels, cuts, *described in zip(
                self._corpus, self._cuts(segmentation), *columns, strict=True
            )
        ]

    def _make_segmenter(self, segmentation: Segmentation) -> ScoreSegmenter | PaperSegmenter:
        if segmentation is Segmentation.SCORE:
            return ScoreSegmenter()
        trained = Segmenter.train(segmentation, self._corpus, self._parallel, self._new_folder())
        return PaperSegmenter(trained)

    def _make_cuts(self, segmentation: Segmentation) -> list[list[Cut]]:
        part = self._segmenter(segmentation.when_predicting)
        if isinstance(part, ScoreSegmenter):
            return list(map(part.cut, self._bitexts, self._scored[1], strict=True))
        if segmentation is Segmentation.TARGET_DATA:
            cuts = self._cuts(Segmentation.TARGET)
            return list(map(part.segmenter.split_at_labels, self._corpus, cuts, strict=True))
        return [part.cut(bitext, None) for bitext in self._bitexts]

    def _make_features(self, name: FeatureSet) -> tuple[PhraseFeatures, Sequence[PhraseFeatures]]:
        """Return the part, and for each segment a twin that has not seen its post-edit."""
        part: PhraseFeatures
        match name:
            case FeatureSet.QUEST:
                [(language, _)] = Counter(each.pair.target for each in self._bitexts).most_common(1)
                train = partial(Quest.train, language=language)
                return out_of_fold(self._corpus, self._parallel, train, self._new_folder())
            case FeatureSet.WORD2VEC:
                own = ((bitext.source, bitext.mt) for bitext in self._bitexts)
                part = SummedVectors.train([*self._parallel, *own])
            case FeatureSet.ENCODER:
                part = EncoderVectors()
            case FeatureSet.SCORES:
                part = ScoreFeatures()
        return part, [part] * len(self._corpus)

    def _make_columns(self, segmentation: Segmentation, name: FeatureSet) -> list[Array]:
        parts, cuts = self._features(name)[1], self._cuts(segmentation)
        scores = self._scored[1] if name is FeatureSet.SCORES else None
        return [
            parts[at].describe(bitext, scores[at] if scores else None, cuts[at])
            for at, bitext in enumerate(self._bitexts)
        ]

    def _new_folder(self) -> Path:
        return Path(mkdtemp(dir=self._scratch))
