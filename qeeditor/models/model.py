"""A model: the pipeline from text to highlighted phrases."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import batched
from pathlib import Path

import numpy as np

from qeeditor.models.encoder.cache import EncodingCache
from qeeditor.models.encoder.runtime import Encoder
from qeeditor.models.logistic import Array
from qeeditor.models.marking import Marking
from qeeditor.models.omissions import marked_gaps
from qeeditor.models.parts import (
    Bitext,
    Learner,
    PhraseFeatures,
    Scorer,
    Segmenter,
    WordScores,
)
from qeeditor.models.prediction import Phrase, Prediction, Thresholds
from qeeditor.phrases.cuts import Cut
from qeeditor.text.languages import LanguagePair
from qeeditor.text.spans import Words
from qeeditor.text.tokens import Token, tokenize

SEGMENTS_AT_ONCE = 64  # Enough to keep every core busy; memory does not grow past it.


def load_model(folder: Path | None = None) -> Model:
    """Return the model in `folder`, by default the bundled one."""
    from qeeditor.models import loading

    return loading.load(folder or loading.BUNDLED_MODEL)


@dataclass(frozen=True, slots=True)
class Judgement:
    """A prediction in word indexes, before it is tied to characters."""

    scores: WordScores | None
    cuts: Sequence[Cut]
    p_bad: Array
    """For each phrase."""
    word_p_bad: Array
    """For each word, that of its phrase."""
    thresholds: Thresholds

    @property
    def word_tags(self) -> list[bool]:
        return list((self.word_p_bad >= self.thresholds.weak).tolist())


@dataclass(frozen=True, slots=True)
class Model:
    """Swap a part with `dataclasses.replace`, and write the result with `folders.save_model`."""

    encoder: Encoder | None
    scorer: Scorer | None
    segmenter: Segmenter
    features: Sequence[PhraseFeatures]
    learner: Learner
    marking: Marking
    id: str = field(default="", kw_only=True)
    """A hash of the folder that it was loaded from."""

    def predict(
        self,
        segments: Iterable[tuple[str, str]],
        pair: LanguagePair,
        *,
        tokenized: bool = False,
        cache: EncodingCache | None = None,
    ) -> Iterator[Prediction]:
        """Yield a prediction for each (source, MT), in order. The texts hold no inline tags."""
        for batch in batched(segments, SEGMENTS_AT_ONCE, strict=False):
            sources = [tokenize(text, pair.source, tokenized=tokenized) for text, _ in batch]
            mts = [tokenize(text, pair.target, tokenized=tokenized) for _, text in batch]
            words = [(_texts(s), _texts(mt)) for s, mt in zip(sources, mts, strict=True) if mt]
            judgements = iter(self.judge(read(words, pair, self.encoder, cache)))
            for (_, text), source, mt in zip(batch, sources, mts, strict=True):
                if mt:
                    yield _prediction(next(judgements), text, source, mt)
                else:  # All is still to be translated.
                    yield Prediction((), (), (), float(bool(source)), self.marking.default)

    def judge(
        self, bitexts: Sequence[Bitext], scores: Sequence[WordScores | None] | None = None
    ) -> list[Judgement]:
        """Run the pipeline on segments that are already read and, given `scores`, scored."""
        if scores is None:
            scores = self.scorer.score(bitexts) if self.scorer else [None] * len(bitexts)
        cuts = list(map(self.segmenter.cut, bitexts, scores, strict=True))
        features = [
            describe(self.features, *each) for each in zip(bitexts, scores, cuts, strict=True)
        ]
        judgements = []
        for bitext, word_scores, phrases, raw in zip(
            bitexts, scores, cuts, self.learner.p_bad(features), strict=True
        ):
            p_bad = self.marking.calibrated(raw)
            by_word = per_word(phrases, p_bad)
            thresholds = self.marking.thresholds(bitext.pair, float(by_word.mean()))
            judgements.append(Judgement(word_scores, phrases, p_bad, by_word, thresholds))
        return judgements


def read(
    segments: Sequence[tuple[Words, Words]],
    pair: LanguagePair,
    encoder: Encoder | None,
    cache: EncodingCache | None = None,
) -> list[Bitext]:
    """Turn (source, MT) words into what the pipeline takes. No MT may be empty."""
    encodings = encoder.encode_all(segments, cache) if encoder else [None] * len(segments)
    return [Bitext(*words, pair, each) for words, each in zip(segments, encodings, strict=True)]


def describe(
    features: Sequence[PhraseFeatures],
    bitext: Bitext,
    scores: WordScores | None,
    cuts: Sequence[Cut],
) -> Array:
    return np.hstack([each.describe(bitext, scores, cuts) for each in features])


def per_word(cuts: Sequence[Cut], p_bad: Array) -> Array:
    return np.repeat(p_bad, [len(cut.mt) for cut in cuts])


def _texts(tokens: Sequence[Token]) -> list[str]:
    return [token.text for token in tokens]


def _prediction(
    judgement: Judgement, text: str, source: Sequence[Token], mt: Sequence[Token]
) -> Prediction:
    scores, thresholds = judgement.scores, judgement.thresholds
    phrases = []
    for cut, p_bad in zip(judgement.cuts, judgement.p_bad.tolist(), strict=True):
        start, end = mt[cut.mt[0]].start, mt[cut.mt[-1]].end
        aligned = tuple((source[index].start, source[index].end) for index in cut.source)
        phrases.append(Phrase(start, end, text[start:end], p_bad, thresholds.level(p_bad), aligned))
    gaps = marked_gaps(scores, thresholds.gap, source, mt) if scores else ()
    hter = scores.hter if scores else float(judgement.word_p_bad.mean())
    return Prediction(tuple(mt), tuple(phrases), gaps, hter, thresholds)
