"""An example as a JSON object, and back."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from qeeditor.errors import UserError
from qeeditor.formats.corpora.lines import at_line, parse_tags
from qeeditor.formats.document import ReadOptions
from qeeditor.formats.json_line import read_object
from qeeditor.formats.linefiles import LineFile
from qeeditor.labels.example import Annotation, AnnotationKind, Example, Highlight
from qeeditor.labels.tags import Tags, tag_names
from qeeditor.text.languages import LanguagePair

type Record = dict[str, Any]

_TAG_FIELDS = ("word_tags", "gap_tags", "source_tags")


def to_record(example: Example) -> Record:
    """Return every field that the example has, and no derived label."""
    record: Record = {
        "id": example.id,
        "job": example.job,
        "source_language": example.pair.source,
        "target_language": example.pair.target,
        "source": example.source,
        "mt": example.mt,
        "post_edit": example.post_edit,
        "tokenized": example.tokenized,
        "annotations": [asdict(annotation) for annotation in example.annotations],
        "highlights": [asdict(highlight) for highlight in example.highlights],
        "highlighted_by": example.highlighted_by,
    }
    for name in _TAG_FIELDS:
        if (tags := getattr(example, name)) is not None:
            record[name] = tag_names(tags)
    numbers = {"hter": example.hter, "seconds": example.seconds}
    return record | {name: value for name, value in numbers.items() if value is not None}


def from_record(record: Mapping[str, Any]) -> Example:
    """Check a record and return its example. Only `source` and `mt` must be there."""
    for name in ("source", "mt"):
        if not isinstance(record.get(name), str):
            raise UserError(f"it needs a text under “{name}”.")

    def text(name: str) -> str:
        return _field(record, name, str) or ""

    try:
        annotations = tuple(map(_annotation, _field(record, "annotations", list) or ()))
        highlights = tuple(map(_highlight, _field(record, "highlights", list) or ()))
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
        raise UserError("an annotation or a highlight is damaged.") from error
    word_tags, gap_tags, source_tags = (_tags(record, name) for name in _TAG_FIELDS)
    return Example(
        record["source"],
        record["mt"],
        _field(record, "post_edit", str),
        LanguagePair(text("source_language"), text("target_language")),
        bool(_field(record, "tokenized", bool)),
        "" if record.get("id") is None else str(record["id"]),
        text("job"),
        word_tags,
        gap_tags,
        source_tags,
        _amount(record, "hter"),
        annotations,
        highlights,
        text("highlighted_by"),
        _amount(record, "seconds"),
    )


def read_records(path: Path, options: ReadOptions) -> Iterator[tuple[int, Record]]:
    """Yield the object on each line that is not blank, with the line's number."""
    for number, line in enumerate(LineFile(path, options), 1):
        if line.strip():
            with at_line(path, number):
                record = read_object(line)
            yield number, record


def _field[T](record: Mapping[str, Any], name: str, kind: type[T]) -> T | None:
    value = record.get(name)
    if value is not None and not isinstance(value, kind):
        raise UserError(f"“{name}” holds the wrong kind of value.")
    return value


def _amount(record: Mapping[str, Any], name: str) -> float | None:
    value = record.get(name)
    if value is not None and not (isinstance(value, int | float) and 0 <= value < 1e12):
        raise UserError(f"“{name}” must be a number, 0 or more.")
    return None if value is None else float(value)


def _tags(record: Mapping[str, Any], name: str) -> Tags | None:
    names = _field(record, name, list)
    return None if names is None else parse_tags(map(str, names))


def _annotation(fields: Mapping[str, Any]) -> Annotation:
    spans = tuple((int(start), int(end)) for start, end in fields["spans"])
    return Annotation(AnnotationKind(fields["kind"]), spans, str(fields.get("missing", "")))


def _highlight(fields: Mapping[str, Any]) -> Highlight:
    start, end = int(fields["start"]), int(fields["end"])
    return Highlight(start, end, str(fields["level"]), float(fields["p_bad"]))
