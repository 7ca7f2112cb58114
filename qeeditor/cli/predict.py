"""Find the phrases of the MT that are probably wrong."""

from argparse import ArgumentParser, Namespace
from itertools import tee
from typing import TYPE_CHECKING, Any

from qeeditor.cli.inputs import add_input_arguments, add_model_arguments, input_from, model_folder
from qeeditor.cli.progress import progress

if TYPE_CHECKING:
    from qeeditor.formats.inputs import MtSegment
    from qeeditor.models.prediction import Prediction

DIGITS = 4


def add_arguments(parser: ArgumentParser) -> None:
    add_input_arguments(parser)
    add_model_arguments(parser)
    parser.add_argument(
        "--format",
        choices=("jsonl", "tags"),
        default="jsonl",
        help="phrases, gaps and HTER as JSON lines (default), or OK or BAD for each MT token",
    )


def run(args: Namespace) -> None:
    from qeeditor.formats.json_line import json_line
    from qeeditor.labels.tags import tag_names
    from qeeditor.models.model import load_model

    pair, total, stream = input_from(args).mt_segments()
    model = load_model(model_folder(args, pair))
    segments, ahead = tee(stream)
    texts = ((segment.source, segment.mt) for segment in ahead)
    predictions = model.predict(texts, pair, tokenized=args.tokenized)
    for segment, prediction in progress(zip(segments, predictions, strict=True), total):
        if args.format == "tags":
            print(*tag_names(prediction.word_tags))
        else:
            print(json_line(_record(segment, prediction)))


def _record(segment: MtSegment, prediction: Prediction) -> dict[str, Any]:
    return segment._asdict() | {
        "hter": round(prediction.hter, DIGITS),
        "gaps": [
            {"at": gap.at, "p_bad": round(gap.p_bad, DIGITS), "source": gap.source}
            for gap in prediction.gaps
        ],
        "phrases": [
            {
                "start": phrase.start,
                "end": phrase.end,
                "text": phrase.text,
                "p_bad": round(phrase.p_bad, DIGITS),
                "level": phrase.level,
                "source": phrase.source,
            }
            for phrase in prediction.phrases
        ],
    }
