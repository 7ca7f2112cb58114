"""How good the bundled model's highlights are on MLQE-PE, as `qeeditor predict` gives them.

A reference phrase is a run of BAD words. For the calibration error, each word has the probability
of its phrase, and the words fall into ten bins of equal width.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from experiments.report import table
from measuring import DATA

from qeeditor.formats.inputs import Input
from qeeditor.jobs.training_data import every_segment
from qeeditor.labels import metrics
from qeeditor.labels.phrases import bad_runs, pass_down
from qeeditor.labels.tags import Labels
from qeeditor.models.encoder.cache import EncodingCache
from qeeditor.models.encoder.runtime import BUNDLED_ENCODER
from qeeditor.models.finetune.corpora import MLQE_PAIRS
from qeeditor.models.loading import BUNDLED_MODEL
from qeeditor.models.model import load_model
from qeeditor.models.prediction import Gap, Level, Phrase
from qeeditor.paths import RESOURCES
from qeeditor.text.languages import LanguagePair

BINS = 10
QUICK_SEGMENTS = 20

type Segments = Sequence[tuple[str, str]]


class Output(NamedTuple):
    """The part of a prediction that the command prints."""

    phrases: Sequence[Phrase]
    gaps: Sequence[Gap]
    hter: float


def run_predict(segments: Segments, *options: str) -> list[bytes]:
    """Run the command on tokenised (source, MT) in a process of its own, and return its lines."""
    command = [sys.executable, "-m", "qeeditor", "predict", "--tokenized", *options]
    with tempfile.TemporaryDirectory() as folder:
        for name, lines in zip(("src", "mt"), zip(*segments, strict=True), strict=True):
            path = Path(folder, name)
            path.write_text("\n".join(lines) + "\n", encoding="utf-8")
            command += [f"--{name}", str(path)]
        return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()


def from_command(segments: Segments, pair: str) -> list[Output]:
    return [
        Output(
            [Phrase(**phrase | {"level": Level(phrase["level"])}) for phrase in record["phrases"]],
            [Gap(**gap) for gap in record["gaps"]],
            record["hter"],
        )
        for record in map(json.loads, run_predict(segments, "--langs", pair))
    ]


def from_library(segments: Segments, pair: str, cache: EncodingCache) -> list[Output]:
    found = load_model().predict(segments, LanguagePair.parse(pair), tokenized=True, cache=cache)
    return [Output(each.phrases, each.gaps, each.hter) for each in found]


def calibration_error(p_bad: Sequence[float], tags: Sequence[bool]) -> float:
    p = np.asarray(p_bad)
    bins = np.minimum((p * BINS).astype(int), BINS - 1)
    return float(np.abs(np.bincount(bins, weights=p - np.asarray(tags))).sum() / len(p))


def measure(corpus: Sequence[Labels], outputs: Sequence[Output]) -> dict[tuple[str, str], float]:
    """Return each figure under its name and its format."""
    cuts, marked, levels, p_bad, gap_tags = [], [], [], [], []
    for labels, output in zip(corpus, outputs, strict=True):
        phrases = [labels.words_in(phrase.start, phrase.end) for phrase in output.phrases]
        cuts += phrases
        levels.append(pass_down(phrases, (phrase.level for phrase in output.phrases)))
        marked.append([phrase for phrase in phrases if levels[-1][phrase.start] is not Level.OK])
        p_bad += pass_down(phrases, (phrase.p_bad for phrase in output.phrases))
        places = {labels.gap_at(gap.at) for gap in output.gaps}
        gap_tags.append([gap in places for gap in range(len(labels.gap_tags))])
    tags = [labels.word_tags for labels in corpus]

    def words_at(*wanted: Level) -> metrics.Array:
        found = ([level in wanted for level in segment] for segment in levels)
        return metrics.word_statistics(tags, found).sum(axis=0)

    words, strong = words_at(Level.WEAK, Level.STRONG), words_at(Level.STRONG)
    matches = metrics.phrase_statistics(map(bad_runs, tags), marked).sum(axis=0)
    gaps = metrics.word_statistics((labels.gap_tags for labels in corpus), gap_tags).sum(axis=0)
    hter = metrics.sentence_statistics(
        [labels.hter for labels in corpus], [output.hter for output in outputs]
    )
    highlights = [len(phrase) for segment in marked for phrase in segment]
    return {
        ("Word MCC", ".3f"): metrics.mcc(words),
        ("Words per phrase", ".2f"): fmean(map(len, cuts)),
        ("Words per marked phrase", ".2f"): fmean(highlights or [0]),
        ("Strict phrase F1", ".3f"): metrics.strict_f1(matches),
        ("Relaxed phrase F1", ".3f"): metrics.relaxed_f1(matches),
        ("Pearson of HTER", ".3f"): metrics.score(metrics.pearson, hter),
        ("Strong level: precision", ".1%"): metrics.precision(strong),
        ("Strong level: BAD words covered", ".1%"): metrics.recall(strong),
        ("Expected calibration error", ".3f"): calibration_error(p_bad, np.concatenate(tags)),
        ("Gaps: precision", ".1%"): metrics.precision(gaps),
        ("Gaps: recall", ".1%"): metrics.recall(gaps),
    }


def report_footprint() -> None:
    def size(*folders: Path) -> int:
        files = (path for folder in folders for path in folder.rglob("*") if path.is_file())
        return sum(path.stat().st_size for path in files)

    sizes = {
        "Bundled model": size(BUNDLED_ENCODER, BUNDLED_MODEL),
        "All bundled files": size(RESOURCES),
    }
    if sys.platform != "win32":
        import resource

        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        sizes["Peak memory of `predict`"] = peak * (1 if sys.platform == "darwin" else 1024)
    table("Footprint", ["", "MB"], [[name, f"{n / 1e6:.0f}"] for name, n in sizes.items()])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a small sample, to see that it runs")
    parser.add_argument("--part", choices=("dev", "test20"), default="test20")
    parser.add_argument(
        "--cache", type=Path, help="call the library, and keep the encoder's output in this file"
    )
    args = parser.parse_args()
    pairs = MLQE_PAIRS[:2] if args.quick else MLQE_PAIRS
    columns = []
    for pair in pairs:
        given = Input(DATA / "mlqe-pe" / pair / f"{args.part}.tags", tokenized=True)
        examples = list(every_segment([given]))[: QUICK_SEGMENTS if args.quick else None]
        segments = [(example.source, example.mt) for example in examples]
        outputs = (
            from_library(segments, pair, EncodingCache(args.cache))
            if args.cache
            else from_command(segments, pair)
        )
        columns.append(measure(list(map(Labels, examples)), outputs))
    rows = []
    for name, style in columns[0]:
        figures = [float(column[name, style]) for column in columns]
        rows.append([name, *(format(figure, style) for figure in (*figures, fmean(figures)))])
    table(f"Highlights on MLQE-PE `{args.part}`", ["", *pairs, "Mean"], rows)
    if not args.cache:
        report_footprint()


if __name__ == "__main__":
    main()
