"""Score a model's highlights against post-edits, tags or BRAT annotations.

Each score has its 95% interval, from resampling the segments, and stands beside the score of
tagging everything BAD.
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from qeeditor.cli.inputs import add_input_arguments, add_model_arguments, inputs_from, model_folder
from qeeditor.cli.progress import progress_bar

if TYPE_CHECKING:
    from qeeditor.labels.metrics import Comparison, Estimate
    from qeeditor.models.evaluation import Evaluation

_BUNDLED = "bundled"
_TITLES = {
    "mcc": "MCC",
    "f1_bad": "F1-BAD",
    "f1_ok": "F1-OK",
    "pearson": "Pearson of HTER",
}


def add_arguments(parser: ArgumentParser) -> None:
    add_input_arguments(parser, many=True)
    add_model_arguments(parser)
    parser.add_argument(
        "--against", metavar="DIR", help=f"a second model, or `{_BUNDLED}`, for a paired test"
    )
    parser.add_argument(
        "--shifts", action="store_true", help="take the reference from the alignment with shifts"
    )
    parser.add_argument("--format", choices=("table", "json"), default="table")


def run(args: Namespace) -> None:
    from qeeditor.jobs.training_data import read_examples
    from qeeditor.models.evaluation import evaluate
    from qeeditor.models.model import load_model

    pool = read_examples(inputs_from(args))
    for note in pool.notes():
        print(note, file=sys.stderr)
    model, other = load_model(model_folder(args, pool.examples[0].pair)), None
    if args.against is not None:
        other = load_model(None if args.against == _BUNDLED else Path(args.against))
    with progress_bar() as report:
        result = evaluate(model, pool.examples, against=other, shifts=args.shifts, report=report)
    if args.format == "json":
        print(
            json.dumps({each.name: _plain(getattr(result, each.name)) for each in fields(result)})
        )
    else:
        print(_table(result))


def _plain(value: Any) -> Any:
    """Give the named tuples their names, which JSON would drop."""
    if isinstance(value, tuple):
        value = value._asdict()  # type: ignore[attr-defined]
    if isinstance(value, dict):
        return {name: _plain(each) for name, each in value.items()}
    return value


def _table(result: Evaluation) -> str:
    columns: dict[str, Any] = {"model": result.model, "all-BAD": result.all_bad}
    if result.other and result.gains:
        columns |= {"other model": result.other, "gain over it": result.gains}
    rows = [["", *columns]]
    for level, scores in result.model.items():
        for name in scores:
            title = _TITLES.get(name, name.replace("_f1", " F1").replace("_", " "))
            cells = (_cell(column.get(level, {}).get(name)) for column in columns.values())
            rows.append([f"{level} {title}", *cells])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    summary = (
        f"{result.segments:,} segments, {result.words:,} words, "
        f"{result.bad_words / max(1, result.words):.1%} BAD; "
        f"{result.words_per_phrase:.2f} words a phrase"
    )
    lines = ("   ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows)
    return "\n".join([summary, "", *lines])


def _cell(score: Estimate | Comparison | None) -> str:
    match score:
        case (value, low, high):
            return f"{value:.3f} [{low:.3f}, {high:.3f}]"
        case (gain, p_value):
            return f"{_cell(gain)} p={p_value:.3f}"
    return ""
