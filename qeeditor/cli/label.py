"""Derive OK and BAD labels, HTER and phrases from post-edits.

INPUT holds the MT and its post-edits, or is an MT file followed by its post-edited twin. The line
formats give a line for every segment, which is empty where it has not been post-edited.
"""

import gc
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from qeeditor.cli.inputs import add_input_arguments, add_model_arguments, inputs_from, model_folder
from qeeditor.cli.progress import progress
from qeeditor.errors import UserError
from qeeditor.formats.collector import collector_paused
from qeeditor.labels.phrases import Labelling, label_phrases
from qeeditor.phrases.kinds import Segmentation

if TYPE_CHECKING:
    from qeeditor.labels.tags import Labels


def add_arguments(parser: ArgumentParser) -> None:
    add_input_arguments(parser, many=True)
    parser.add_argument(
        "--format",
        choices=("jsonl", "tags", "gap-tags", "hter", "phrases"),
        default="jsonl",
        help="everything as JSON lines (default); N word tags a line; 2N+1 with the gaps; "
        "HTER; or the phrases split by ||, a tab, and their tags",
    )
    add_phrase_arguments(parser)
    parser.add_argument(
        "--shifts",
        action=BooleanOptionalAction,
        help="take the tags from the alignment with shifts (default: only for edit phrases)",
    )
    add_model_arguments(parser)


def add_phrase_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--segmentation",
        choices=list(map(str, Segmentation)),
        help="how phrases are cut (default: edit)",
    )
    parser.add_argument(
        "--labelling",
        choices=list(map(str, Labelling)),
        default=Labelling.SUPER_PESSIMISTIC,
        help="a phrase is BAD if most, 30%% or (default) any of its words are",
    )


def run(args: Namespace) -> None:
    with collector_paused():
        from qeeditor.jobs.training_data import every_segment, has_labels
        from qeeditor.labels.tags import Labels
    gc.freeze()  # Searching the modules for garbage, also at exit, is much of a short run.

    by_edits = (args.segmentation or "edit").startswith("edit")
    shifts = by_edits and args.format == "phrases" if args.shifts is None else args.shifts
    corpus = (Labels(example, shifts=shifts) for example in every_segment(inputs_from(args)))
    unlabelled = emptied = 0
    for labels, phrases in progress(_with_phrases(corpus, args)):
        if has_labels(example := labels.example):
            if example.post_edit == "" and example.word_tags is None and example.mt.strip():
                emptied += 1
            sys.stdout.write(f"{_line(labels, phrases, args)}\n")
        else:
            unlabelled += 1
            print(end="" if args.format == "jsonl" else "\n")
    if unlabelled:
        print(
            f"Segments without a post-edit, and so without labels: {unlabelled:,}.", file=sys.stderr
        )
    if emptied:
        print(f"Empty post-edits, labelled as deleting every word: {emptied:,}.", file=sys.stderr)


def _with_phrases(
    corpus: Iterable[Labels], args: Namespace
) -> Iterable[tuple[Labels, Sequence[range]]]:
    """Stream the corpus, unless its phrases have to be learned from all of it."""
    from qeeditor.phrases.edit import edit_phrases

    if args.format not in {"jsonl", "phrases"}:
        return ((labels, ()) for labels in corpus)
    if args.segmentation in {None, "edit"}:
        return ((labels, edit_phrases(labels.word_tags)) for labels in corpus)

    from qeeditor.models.cutting import cut_corpus

    whole = list(corpus)
    model = model_folder(args, whole[0].example.pair) if whole else None
    return zip(whole, cut_corpus(whole, Segmentation(args.segmentation), model), strict=True)


def _line(labels: Labels, phrases: Sequence[range], args: Namespace) -> str:
    from qeeditor.formats.corpora import jsonl, lines, wmt_phrases
    from qeeditor.formats.json_line import json_line
    from qeeditor.labels.tags import tag_names, with_gaps

    match args.format:
        case "tags":
            return lines.tag_line(labels.word_tags)
        case "gap-tags":
            return lines.tag_line(with_gaps(labels.word_tags, labels.gap_tags))
        case "hter":
            if not labels.knows_hter:
                raise UserError("HTER needs post-edits, and this input has only tags.")
            return f"{labels.hter:.6f}"
    tags = label_phrases(phrases, labels.word_tags, Labelling(args.labelling))
    if args.format == "phrases":
        return f"{wmt_phrases.phrase_line(labels.mt_words, phrases)}\t{lines.tag_line(tags)}"
    spans = map(labels.span_of, phrases)
    described = [
        {"start": start, "end": end, "text": labels.example.mt[start:end], "tag": tag}
        for (start, end), tag in zip(spans, tag_names(tags), strict=True)
    ]
    return json_line(jsonl.labelled_record(labels) | {"phrases": described})
