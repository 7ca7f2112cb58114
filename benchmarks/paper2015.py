"""Rerun Logacheva and Specia 2015 on WMT14 en-es, and its data selection on the LIG corpus."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import batched
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from experiments import data
from experiments.grid import FEATURES, PAPERS_BEST, described, every_system, report_grid, run_grid
from experiments.report import argument_parser, table
from experiments.scoring import (
    WORD_METRICS,
    HeldOut,
    bad_share,
    predicted,
    shown,
    tested,
    word_scores,
)

from qeeditor.labels import metrics
from qeeditor.labels.tags import Labels
from qeeditor.models.encoder.cache import EncodingCache
from qeeditor.models.marking import choose_thresholds, confusion
from qeeditor.models.papers.settings import FeatureSet, Objective, Settings
from qeeditor.models.training import prepare
from qeeditor.phrases.decoded import ParallelText
from qeeditor.phrases.kinds import Segmentation


def headline(title: str, results: dict[str, metrics.Array]) -> None:
    baseline = metrics.all_bad(next(iter(results.values())))
    rows = [["All BAD", *shown(word_scores(baseline)), "", ""]]
    for name, statistics in results.items():
        _, low, high = metrics.estimate(metrics.mcc, statistics)
        p_value = metrics.compare(metrics.f1_bad, statistics, baseline).p_value
        rows.append(
            [name, *shown(word_scores(statistics)), f"{low:.3f} to {high:.3f}", f"{p_value:.3f}"]
        )
    table(title, ["System", *WORD_METRICS, "MCC, 95% interval", "p: F1-BAD over all-BAD"], rows)


def bad_in_fives(corpus: Sequence[Labels]) -> float:
    """Most of the paper's source phrases had five words, and any BAD word made one BAD."""
    phrases = [tags for labels in corpus for tags in batched(labels.word_tags, 5, strict=False)]
    return 100 * sum(len(tags) for tags in phrases if any(tags)) / sum(map(len, phrases))


def comparisons(split: data.Split, quick: bool, plots: Path | None) -> None:
    report_grid(run_grid(split, data.parallel_text(data.EN_ES, quick)), plots)
    print(f"BAD words once five-word phrases are relabelled: {bad_in_fives(split.test):.1f}%.\n")


def cross_validated(splits: Sequence[data.Split], parallel: ParallelText) -> Settings:
    """Return the papers' best settings over all the dev sets, since each one alone is small."""
    outcomes = {settings: [] for settings in every_system()}
    for split in splits:
        with TemporaryDirectory() as scratch:
            workbench = prepare(split.fit, PAPERS_BEST, Path(scratch), parallel)
            dev = HeldOut(split.dev)
            for settings, found in outcomes.items():
                on_dev = dev.run(workbench.model(settings))
                found.append((on_dev.p_bad, on_dev.tags))
    scores = {}
    for settings, found in outcomes.items():
        p_bad, tags = map(np.concatenate, zip(*found, strict=True))
        threshold = choose_thresholds(p_bad, tags, Objective.BALANCED).weak
        scores[settings] = Objective.BALANCED(confusion(p_bad, tags, [threshold]))[0]
    ranked = sorted(scores, key=scores.get, reverse=True)
    rows = ([described(each), f"{scores[each]:.3f}"] for each in ranked[:10])
    table("The best systems in cross-validation", ["System", "F1-BAD + MCC"], rows)
    return replace(ranked[0], objective=Objective.BALANCED)


def without_encoder(splits: Sequence[data.Split], quick: bool) -> None:
    parallel = data.parallel_text(data.EN_ES, quick)
    best = cross_validated(splits[:1] if quick else splits, parallel)
    systems = {described(best): best, "train --no-encoder": Settings(encoder=False)}
    headline(
        "WMT14 test set, without an encoder",
        {name: tested(splits[0], settings, parallel) for name, settings in systems.items()},
    )


def with_encoder(split: data.Split, fine_tuned: Path | None) -> None:
    vectors = Settings(segmentation=Segmentation.CHUNK, features=(FeatureSet.ENCODER,))
    with TemporaryDirectory() as scratch:
        cache = EncodingCache(Path(scratch, "encodings.sqlite"))
        systems = {"train": Settings(), described(vectors): vectors}
        results = {name: tested(split, each, cache=cache) for name, each in systems.items()}
    if fine_tuned:
        results["finetune"] = predicted(fine_tuned, split.test)
    headline("WMT14 test set, with the encoder", results)


def selection(quick: bool) -> None:
    split = data.lig().cut_down(quick)
    dev, test, rows = HeldOut(split.dev), HeldOut(split.test), []
    settings = replace(PAPERS_BEST, features=FEATURES[-1])
    with TemporaryDirectory() as scratch:
        parallel = data.parallel_text(data.FR_EN, quick)
        workbench = prepare(split.fit, settings, Path(scratch), parallel)
        for count in (30, 80, None) if quick else (2000, 5000, None):
            model = workbench.model(replace(settings, select=count))
            on_dev, on_test = dev.run(model), test.run(model)
            threshold = choose_thresholds(on_dev.p_bad, on_dev.tags, Objective.BALANCED).weak
            original, relabelled = (
                on_test.statistics(),
                on_test.statistics(relabelled=settings.labelling),
            )
            rows.append(
                [
                    f"{count or len(split.fit):,}",
                    *shown(word_scores(original)),
                    *shown(word_scores(on_test.statistics(threshold)))[::3],
                    *shown(word_scores(relabelled))[:3],
                ]
            )
    all_bad = [shown(word_scores(metrics.all_bad(each))) for each in (original, relabelled)]
    rows.append(["All BAD", *all_bad[0], "", "", *all_bad[1][:3]])
    header = [
        *WORD_METRICS,
        "Tuned F1-BAD",
        "Tuned MCC",
        *(f"Relabelled {m}" for m in WORD_METRICS[:3]),
    ]
    table(f"Data selection on lig-fr-en: {described(settings)}", ["Sentences", *header], rows)
    print(f"BAD words: {bad_share(original)}%, and {bad_share(relabelled)}% once relabelled.\n")


def main() -> None:
    parser = argument_parser(__doc__, ("comparisons", "best", "selection", "encoder"))
    parser.add_argument(
        "--fine-tuned",
        type=Path,
        metavar="DIR",
        help="the model that “qeeditor finetune” made from WMT14's training set",
    )
    args = parser.parse_args()
    splits = [split.cut_down(args.quick) for split in data.wmt14()]
    if "comparisons" in args.only:
        comparisons(splits[0], args.quick, args.plots)
    if "best" in args.only:
        without_encoder(splits, args.quick)
    if "selection" in args.only:
        selection(args.quick)
    if "encoder" in args.only:
        with_encoder(splits[0], args.fine_tuned)


if __name__ == "__main__":
    main()
