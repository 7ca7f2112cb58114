"""Rerun the comparison of segmentations in Blain, Logacheva and Specia 2016.

Its annotations cannot be had. On the LIG corpus the BAD edit phrases stand in for them, and on
Bio-MQM the error spans of that corpus's annotators.
"""

from collections.abc import Iterator, Sequence
from itertools import compress
from pathlib import Path
from tempfile import TemporaryDirectory

from experiments import data
from experiments.report import argument_parser, histograms, table
from measuring import DATA

from qeeditor.labels import metrics
from qeeditor.labels.example import Example
from qeeditor.labels.phrases import Labelling, label_phrases
from qeeditor.labels.tags import Labels
from qeeditor.models.cutting import cut_corpus
from qeeditor.models.finetune.corpora import bio_mqm
from qeeditor.phrases.cuts import from_starts
from qeeditor.phrases.decoded import ParallelText
from qeeditor.phrases.edit import edit_phrases
from qeeditor.phrases.kinds import Segmentation
from qeeditor.phrases.segmentation import Segmenter

WORDS = range(10, 51)  # The paper's sentences had this many.
CONTESTANTS = ("edit", "edit-unlimited", "chunk", "source", "target", "score", "1 word", "3 words")

type Phrases = list[list[range]]


def lig() -> tuple[list[Labels], Phrases]:
    corpus = [labels for labels in data.lig(shifts=True).test if len(labels.mt_words) in WORDS]
    return corpus, bad_phrases(corpus, [edit_phrases(labels.word_tags) for labels in corpus])


def biomedical() -> tuple[list[Labels], Phrases]:
    """Return the MT in which errors were marked. The human translation plays the post-edit."""
    rows = [row for row in bio_mqm(DATA, held_out=True) if row.pair == "fr-en"]
    human = {row.source: row.mt for row in rows if row.system == "reference"}
    corpus, reference = [], []
    machine = (
        row for row in rows if row.source in human and not row.system.startswith("reference")
    )
    for row in {(row.source, row.mt): row for row in machine}.values():
        labels = Labels(Example(row.source, row.mt, human[row.source], data.FR_EN), shifts=True)
        spans = {labels.words_in(e.start, e.end) for e in row.mt_errors if not e.omission}
        if any(spans) and len(labels.mt_words) in WORDS:
            corpus.append(labels)
            reference.append(list(filter(None, spans)))
    return corpus, reference


def bad_phrases(
    corpus: Sequence[Labels], cuts: Phrases, labelling: Labelling = Labelling.OPTIMISTIC
) -> Phrases:
    return [
        list(compress(phrases, label_phrases(phrases, labels.word_tags, labelling)))
        for labels, phrases in zip(corpus, cuts, strict=True)
    ]


def cut(name: str, corpus: Sequence[Labels], parallel: ParallelText) -> Phrases:
    if name[0].isdigit():
        lengths = [len(labels.mt_words) for labels in corpus]
        return [from_starts(range(0, length, int(name[0])), length) for length in lengths]
    if name not in {Segmentation.SOURCE, Segmentation.TARGET}:
        return cut_corpus(corpus, Segmentation(name))
    with TemporaryDirectory() as folder:
        segmenter = Segmenter.train(Segmentation(name), corpus, parallel, Path(folder))
    if name == Segmentation.SOURCE:
        missed = sum(not segmenter.reaches(e.source_words, e.mt_words) for e in corpus)
        print(f"Unreachable by forced decoding: {100 * missed / len(corpus):.1f}%.\n")
    return [[each.mt for each in segmenter.cut_labelled(labels)] for labels in corpus]


def percentages(statistics: metrics.Array, *measures: metrics.Metric) -> list[float]:
    return [round(100 * metrics.score(measure, statistics), 1) for measure in measures]


def labelled_rows(
    corpus: Sequence[Labels], reference: Phrases, cuts: dict[str, Phrases]
) -> Iterator[list]:
    for name, phrases in cuts.items():
        row = [name]
        for labelling in Labelling:
            statistics = metrics.phrase_statistics(
                reference, bad_phrases(corpus, phrases, labelling)
            )
            row += percentages(statistics, metrics.strict_f1, metrics.relaxed_f1)
        yield row


def chunk_rows(corpus: Sequence[Labels], reference: Phrases, chunks: Phrases) -> Iterator[list]:
    for labelling in Labelling:
        statistics = metrics.phrase_statistics(reference, bad_phrases(corpus, chunks, labelling))
        matches, *_, marked = statistics.sum(axis=0).astype(int)
        strict = metrics.strict_precision, metrics.strict_recall, metrics.strict_f1
        yield [labelling, matches, marked, *percentages(statistics, *strict)]


def compare(
    title: str,
    corpus: Sequence[Labels],
    reference: Phrases,
    cuts: dict[str, Phrases],
    plots: Path | None,
) -> None:
    lengths = {name: [len(p) for each in phrases for p in each] for name, phrases in cuts.items()}
    shown = {name: found for name, found in lengths.items() if not name[0].isdigit()}
    histograms(title, shown | {"reference": [len(p) for each in reference for p in each]}, plots)
    recalls = metrics.strict_recall, metrics.relaxed_recall
    table(
        f"Recall of the reference's BAD phrases on {title} (Table 1)",
        ["Segmentation", "Strict", "Relaxed"],
        (
            [name, *percentages(metrics.segmentation_statistics(reference, phrases), *recalls)]
            for name, phrases in cuts.items()
        ),
    )
    table(
        f"F1 of the labelled BAD phrases on {title} (Table 2)",
        [
            "Segmentation",
            *(f"{each}, {kind}" for each in Labelling for kind in ("strict", "relaxed")),
        ],
        labelled_rows(corpus, reference, cuts),
    )
    if "chunk" in cuts:
        table(
            f"Strict matches of chunks on {title} (Table 3)",
            ["Labelling", "TP", "TP+FP", "Precision", "Recall", "F1"],
            chunk_rows(corpus, reference, cuts["chunk"]),
        )


def main() -> None:
    args = argument_parser(__doc__, CONTESTANTS).parse_args()
    parallel = data.parallel_text(data.FR_EN, args.quick)
    for title, read in (("lig-fr-en", lig), ("bio-mqm", biomedical)):
        corpus, reference = (part[: data.QUICK_SEGMENTS if args.quick else None] for part in read())
        print(f"## {title}: {len(corpus):,} sentences, {sum(map(len, reference)):,} BAD phrases\n")
        # On LIG the edit phrases are the reference, and so no contestant.
        names = [name for name in args.only if read is not lig or not name.startswith("edit")]
        compare(title, corpus, reference, {n: cut(n, corpus, parallel) for n in names}, args.plots)


if __name__ == "__main__":
    main()
