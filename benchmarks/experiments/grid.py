"""The 2015 paper's section 5.4: every segmentation, labelling, feature set and learner."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from experiments.data import Split
from experiments.report import figure, histograms, table
from experiments.scoring import WORD_METRICS, HeldOut, bad_share, shown, word_scores
from qeeditor.corpus.word2vec import has_gensim
from qeeditor.labels import metrics
from qeeditor.labels.phrases import Labelling
from qeeditor.models.marking import choose_thresholds
from qeeditor.models.papers.settings import FeatureSet, LearnerKind, Objective, Settings
from qeeditor.models.training import prepare
from qeeditor.phrases.chunk import load_chunker
from qeeditor.phrases.decoded import ParallelText
from qeeditor.phrases.kinds import Segmentation

SEGMENTATIONS = Segmentation.SOURCE, Segmentation.TARGET, Segmentation.TARGET_DATA
QUEST, WORD2VEC = (FeatureSet.QUEST,), (FeatureSet.WORD2VEC,)
FEATURES = (QUEST, WORD2VEC, QUEST + WORD2VEC) if has_gensim() else (QUEST,)
FACTORS = "segmentation", "labelling", "features", "learner"
PAPERS_BEST = Settings(
    segmentation=Segmentation.SOURCE,
    labelling=Labelling.SUPER_PESSIMISTIC,
    features=QUEST,
    objective=Objective.NONE,
    encoder=False,
)


@dataclass(frozen=True)
class System:
    """One system's word statistics on the test set."""

    settings: Settings
    original: metrics.Array
    relabelled: metrics.Array
    tuned: metrics.Array
    """Against the original labels, with the threshold that was best on the dev set."""


@dataclass(frozen=True)
class Grid:
    systems: list[System]
    lengths: dict[str, list[int]]
    unreachable: float


def level(settings: Settings, factor: str) -> str:
    value = getattr(settings, factor)
    return ",".join(value) if isinstance(value, tuple) else str(value)


def described(settings: Settings) -> str:
    return " / ".join(level(settings, factor) for factor in FACTORS)


def run_grid(split: Split, parallel: ParallelText) -> Grid:
    dev, test = HeldOut(split.dev), HeldOut(split.test)
    systems, lengths = [], {}
    with TemporaryDirectory() as scratch:
        workbench = prepare(split.fit, PAPERS_BEST, Path(scratch), parallel)
        for settings in every_system():
            model = workbench.model(settings)
            on_dev, on_test = dev.run(model), test.run(model)
            threshold = choose_thresholds(on_dev.p_bad, on_dev.tags, Objective.BALANCED).weak
            systems.append(
                System(
                    settings,
                    on_test.statistics(),
                    on_test.statistics(relabelled=settings.labelling),
                    on_test.statistics(threshold),
                )
            )
            lengths[model.segmenter.kind] = on_test.lengths
        forced = workbench.model(PAPERS_BEST).segmenter.segmenter
    chunks = (load_chunker(e.example.pair.target).chunks(e.mt_words) for e in split.test)
    lengths["chunk"] = [len(chunk) for sentence in chunks for chunk in sentence]
    reached = [forced.reaches(each.source_words, each.mt_words) for each in split.test]
    return Grid(systems, lengths, 1 - float(np.mean(reached)))


def every_system() -> Iterator[Settings]:
    for values in product(SEGMENTATIONS, Labelling, FEATURES, LearnerKind):
        settings = replace(PAPERS_BEST, **dict(zip(FACTORS, values, strict=True)))
        # No target+data phrase has mixed labels, so one labelling stands for all three.
        pure = settings.segmentation is Segmentation.TARGET_DATA
        if not pure or settings.labelling is Labelling.OPTIMISTIC:
            yield settings


def report_grid(grid: Grid, plots: Path | None) -> None:
    histograms("wmt14-en-es", grid.lengths, plots)
    print(f"Unreachable by forced decoding: {100 * grid.unreachable:.1f}% of the test set.\n")
    if not has_gensim():
        print("gensim is not installed, so the systems with word2vec are left out.\n")
    table(
        "Each choice: the mean over the systems that make it",
        [
            "Choice",
            "Systems",
            "F1-BAD",
            "Its s.d.",
            "F1-OK",
            "MCC",
            "Tuned MCC",
            "Relabelled F1-BAD",
        ],
        (
            [name, len(group), *_means(group)]
            for factor in FACTORS
            for name, group in _groups(grid.systems, factor).items()
        ),
    )
    table(
        "CRFs on QuEst's features, scored both ways",
        ["System", "Reference", "BAD %", *WORD_METRICS, "All-BAD F1-BAD"],
        (
            [
                f"{system.settings.segmentation} / {system.settings.labelling}",
                reference,
                bad_share(statistics := getattr(system, reference)),
                *shown(word_scores(statistics)),
                shown(word_scores(metrics.all_bad(statistics)))[0],
            ]
            for system in grid.systems
            if (system.settings.features, system.settings.learner) == (QUEST, LearnerKind.CRF)
            for reference in ("original", "relabelled")
        ),
    )
    table(
        "Every system",
        ["System", *WORD_METRICS, "Tuned F1-BAD", "Tuned MCC"],
        (
            [
                described(system.settings),
                *shown(word_scores(system.original)),
                *shown(word_scores(system.tuned))[::3],
            ]
            for system in grid.systems
        ),
    )
    if plots:
        _plot(grid.systems, plots / "systems.png")


def _groups(systems: Sequence[System], factor: str) -> dict[str, list[System]]:
    groups: dict[str, list[System]] = {}
    for system in systems:
        if factor != "labelling" or system.settings.segmentation is not Segmentation.TARGET_DATA:
            groups.setdefault(level(system.settings, factor), []).append(system)
    return groups


def _means(systems: Sequence[System]) -> list[str]:
    original, tuned, relabelled = (
        np.array([word_scores(getattr(system, reference)) for system in systems])
        for reference in ("original", "tuned", "relabelled")
    )
    f1s = original[:, 0].mean(), original[:, 0].std(), original[:, 1].mean()
    mccs = original[:, 3].mean(), tuned[:, 3].mean()
    return [
        *(f"{f1:.1f}" for f1 in f1s),
        *(f"{mcc:.3f}" for mcc in mccs),
        f"{relabelled[:, 0].mean():.1f}",
    ]


def _plot(systems: Sequence[System], path: Path) -> None:
    """The paper's Figures 4 to 6, with the line on which a system knows nothing."""
    share = metrics.score(metrics.precision, metrics.all_bad(systems[0].original))
    marked = np.linspace(0, 1, 50)
    chance = 200 * np.array(
        [share * marked / (share + marked), (1 - share) * (1 - marked) / (2 - share - marked)]
    )
    with figure(path, len(FACTORS)) as panels:
        for panel, factor in zip(panels, FACTORS, strict=True):
            panel.plot(*chance, color="#999999", linewidth=1, label="chance")
            for (name, group), marker in zip(_groups(systems, factor).items(), "o^s", strict=False):
                scores = np.array([word_scores(system.original) for system in group])
                panel.scatter(scores[:, 0], scores[:, 1], s=20, marker=marker, label=name)
            panel.set(title=factor.capitalize(), xlabel="F1-BAD", ylim=(40, 82))
            panel.legend(frameon=False, loc="lower left")
        panels[0].set_ylabel("F1-OK")
