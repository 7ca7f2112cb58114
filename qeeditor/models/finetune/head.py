"""Fit all of the bundled model that follows the encoder, on text that the encoder has not seen.

Weights are fitted on MLQE-PE's `dev` and on the held-out part of its `train`. In some pairs `train`
was edited far more heavily than `dev`, so it gets an offset of its own, and sets no threshold.
"""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from qeeditor.labels.metrics import mcc
from qeeditor.models.copying import CopyRates
from qeeditor.models.encoder.cache import EncodingCache
from qeeditor.models.encoder.runtime import Encoder
from qeeditor.models.finetune import corpora
from qeeditor.models.finetune.planting import Planter
from qeeditor.models.finetune.samples import Sample
from qeeditor.models.fitting import fit_over_scores
from qeeditor.models.folders import new_model_folder, save_model
from qeeditor.models.general import (
    ANY_PAIR,
    GeneralScorer,
    omission_features,
    segment_features,
    word_features,
)
from qeeditor.models.logistic import Array, fit_logistic
from qeeditor.models.marking import Marking, choose_thresholds, confusion
from qeeditor.models.model import Model, read
from qeeditor.models.outright import copy_features, error_features
from qeeditor.models.parts import Bitext
from qeeditor.text.languages import LanguagePair

PLANTED_SEGMENTS = 2400
WORD_RIDGE, HTER_RIDGE = 30.0, 0.3
PAIR_FACTOR = 10  # A pair's own weights are drawn this much harder towards those of all pairs.


@dataclass(frozen=True, slots=True)
class _Segment:
    bitext: Bitext
    sample: Sample
    in_dev: bool = True

    @property
    def tags(self) -> list[bool]:
        return [label == 1 for label in self.sample.mt_labels]


type _ByPair = Mapping[str, Sequence[_Segment]]


def rebuild(data: Path, encoder: Encoder, out: Path, cache: EncodingCache | None = None) -> None:
    def segments(samples: Sequence[Sample], pair: LanguagePair, in_dev: bool) -> list[_Segment]:
        bitexts = read([(each.source, each.mt) for each in samples], pair, encoder, cache)
        return [_Segment(*each, in_dev) for each in zip(bitexts, samples, strict=True)]

    by_pair = {
        pair: [
            segment
            for part in ("dev", "train")
            for segment in segments(
                corpora.mlqe(data, pair, part, held_out=True),
                LanguagePair.parse(pair),
                part == "dev",
            )
        ]
        for pair in corpora.MLQE_PAIRS
    }
    planted = [
        segment
        for language, samples in _planted(data).items()
        for segment in segments(samples, LanguagePair("en", language), True)
    ]
    model = fit(encoder, by_pair, planted, _copy_rates(data))
    with new_model_folder(out) as folder:
        save_model(model, folder, {"languages": list(by_pair), "data": "see docs/model.md"})


def fit(
    encoder: Encoder, by_pair: _ByPair, planted: Sequence[_Segment], copy_rates: CopyRates
) -> Model:
    dev = {pair: [each for each in segments if each.in_dev] for pair, segments in by_pair.items()}
    weights = _error_weights(planted, copy_rates) | _pooled_weights(dev)
    scorer = GeneralScorer(weights, copy_rates)  # It sees each pair's weights as they are added.
    for pair, segments in by_pair.items():
        weights |= {f"{name}.{pair}": own for name, own in _own_weights(segments, weights).items()}
        scores = scorer.score([each.bitext for each in dev[pair]])
        thresholds = choose_thresholds(np.concatenate([s.mt for s in scores]), _tags(dev[pair]))
        weights[f"threshold.{pair}"] = np.array(thresholds.weak)

    pooled = [each for segments in dev.values() for each in segments]
    rows = [(each.bitext, scorer.score([each.bitext])[0], each.tags) for each in pooled]
    model = fit_over_scores(encoder, scorer, rows)
    own = {
        pair: choose_thresholds(np.concatenate(_word_p_bad(model, segments)), _tags(segments))
        for pair, segments in dev.items()
    }
    return replace(model, marking=replace(_for_unseen_pairs(model, dev, scorer), by_pair=own))


def _planted(data: Path) -> dict[str, list[Sample]]:
    """Return translations from English with errors planted in them, by language."""
    translations = [each for each in corpora.ntrex_translations(data, "dev") if each.target]
    rng = random.Random(0)
    planter, planted = Planter(translations, rng), defaultdict(list)
    for translation in rng.sample(translations, PLANTED_SEGMENTS):
        planted[translation.target_language].append(planter.plant(translation))
    return planted


def _copy_rates(data: Path) -> CopyRates:
    post_edits = (t for pair in corpora.MLQE_PAIRS for t in corpora.mlqe_post_edits(data, pair))
    translations = [*corpora.ntrex_translations(data, "train"), *corpora.tico(data), *post_edits]
    return CopyRates.count(
        each
        for t in translations
        for each in (
            (t.source, t.target, t.target_language),
            (t.target, t.source, t.source_language),
        )
    )


def _error_weights(planted: Sequence[_Segment], copy_rates: CopyRates) -> dict[str, Array]:
    features = [omission_features(each.bitext.encoded) for each in planted]
    omits = [1 in each.sample.gap_labels for each in planted]
    words = np.concatenate([error_features(each.bitext) for each in planted])
    places, copies = zip(*(copy_features(each.bitext, copy_rates) for each in planted), strict=True)
    wrongly = [each.tags[at] for each, own in zip(planted, places, strict=True) for at in own]
    return {
        f"omission.{ANY_PAIR}": fit_logistic(features, omits),
        f"errors.{ANY_PAIR}": fit_logistic(words, _tags(planted), ridge=0.3),
        f"copies.{ANY_PAIR}": fit_logistic(np.concatenate(copies), wrongly, ridge=0.3),
    }


def _pooled_weights(by_pair: _ByPair) -> dict[str, Array]:
    segments = [each for of_pair in by_pair.values() for each in of_pair]
    return {
        f"{name}.{ANY_PAIR}": fit_logistic(features[:, :-1], targets, ridge=ridge)
        for name, (features, targets, ridge) in _problems(segments).items()
    }


def _own_weights(segments: Sequence[_Segment], pooled: Mapping[str, Array]) -> dict[str, Array]:
    own = {}
    for name, (features, targets, ridge) in _problems(segments).items():
        ridges = np.full(features.shape[1], PAIR_FACTOR * ridge)
        ridges[[0, -1]] = 0.01  # The intercepts are free.
        prior = np.pad(pooled[f"{name}.{ANY_PAIR}"], (0, 1))
        own[name] = fit_logistic(features, targets, ridge=ridges, prior=prior)[:-1]
    return own


def _problems(segments: Sequence[_Segment]) -> dict[str, tuple[Array, Array, float]]:
    """Return features, targets and ridge. The last feature says that a row is not from `dev`."""
    words = [word_features(each.bitext.encoded) for each in segments]
    sentences = [segment_features(each.bitext.encoded) for each in segments]
    offset = [not each.in_dev for each in segments]
    word_rows = np.column_stack([np.concatenate(words), np.repeat(offset, [*map(len, words)])])
    hter = np.array([each.sample.hter for each in segments]).clip(max=1)
    return {
        "words": (word_rows, _tags(segments), WORD_RIDGE),
        "hter": (np.column_stack([sentences, offset]), hter, HTER_RIDGE),
    }


def _for_unseen_pairs(model: Model, dev: _ByPair, scorer: GeneralScorer) -> Marking:
    """Choose the rule that does best on each pair when the weights come from the others alone."""
    shared = {name: value for name, value in scorer.weights.items() if name.endswith(ANY_PAIR)}
    left_out = []
    for pair, segments in dev.items():
        others = _pooled_weights({other: dev[other] for other in dev if other != pair})
        blind = replace(scorer, weights=shared | others)
        p_bad = _word_p_bad(replace(model, scorer=blind), segments)
        means = np.repeat([p.mean() for p in p_bad], [*map(len, p_bad)])
        left_out.append((np.concatenate(p_bad), means, _tags(segments)))

    def mean_mcc(rule: tuple[float, float]) -> float:
        weak, drift = rule
        return sum(
            float(mcc(confusion(p_bad - drift * (means - weak), tags, [weak]))[0])
            for p_bad, means, tags in left_out
        )

    rules = ((weak / 20, drift / 10) for weak in range(5, 13) for drift in range(8))
    weak, drift = max(rules, key=mean_mcc)
    return replace(model.marking, default=replace(model.marking.default, weak=weak), drift=drift)


def _word_p_bad(model: Model, segments: Sequence[_Segment]) -> list[Array]:
    return [each.word_p_bad for each in model.judge([each.bitext for each in segments])]


def _tags(segments: Sequence[_Segment]) -> Array:
    return np.concatenate([each.sample.mt_labels for each in segments])
