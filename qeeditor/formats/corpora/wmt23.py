"""The error spans of WMT23: a TSV row for each segment, with character offsets.

The layout has no place for the source, which goes in `NAME.tsv.src`, a line for each row.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from qeeditor.errors import UserError
from qeeditor.formats.corpora.lines import at_line, one_line, text_of
from qeeditor.formats.document import ReadOptions
from qeeditor.formats.linefiles import LineFile
from qeeditor.labels.example import Annotation, AnnotationKind, Example
from qeeditor.labels.spans import error_spans, labelled_by
from qeeditor.labels.tags import Labels
from qeeditor.text.languages import LanguagePair

SOURCE_SUFFIX = ".src"
_METHOD = "qeeditor"
_SEVERITY = "major"  # A post-edit does not say how grave an error was.
_NUMBERS = r"-?[0-9]{1,9}(?: -?[0-9]{1,9})*"
_ROW = re.compile(
    rf"([^\t]*)\t[^\t]*\t([^\t]*)\t([^\t]*)\t({_NUMBERS})\t({_NUMBERS})"
    r"\t(?: ?(?:no-error|minor|major|critical|neutral))+\s*",
    re.IGNORECASE,
)
_MAX_HEADER_LINES = 3


def write(segments: Sequence[Labels]) -> dict[str, str]:
    """Return the table under the empty name, and the sources under their suffix."""
    rows = []
    for number, labels in enumerate(segments):
        example = labels.example
        spans = sorted(span for error in error_spans(labels) for span in error.spans)
        starts, ends = (" ".join(str(span[side]) for span in spans) or "-1" for side in (0, 1))
        severities = " ".join([_SEVERITY] * len(spans)) or "no-error"
        pair = example.pair.key if example.pair.known else "und-und"
        fields = (pair, _METHOD, str(number), example.mt, starts, ends, severities)
        rows.append("\t".join(map(one_line, fields)))
    sources = (one_line(labels.example.source) for labels in segments)
    return {"": text_of(rows), SOURCE_SUFFIX: text_of(sources)}


def recognises(first_lines: Sequence[str]) -> bool:
    return any(_ROW.fullmatch(line) for line in first_lines[: _MAX_HEADER_LINES + 1])


def read(path: Path, options: ReadOptions, tokenized: bool) -> Iterator[Example]:
    source_path = path.with_name(path.name + SOURCE_SUFFIX)
    if not source_path.is_file():
        raise UserError(
            f"{path.name} holds error spans but no sources. "
            f"Put them in {source_path.name}, a line for each row."
        )
    sources, started = iter(LineFile(source_path, options)), False
    for number, line in enumerate(LineFile(path, options), 1):
        row = _ROW.fullmatch(line)
        if not line.strip() or (not row and not started and number <= _MAX_HEADER_LINES):
            continue
        started = True
        with at_line(path, number):
            if not row:
                raise UserError("a row needs pair, method, segment, target, starts, ends, errors.")
            if (source := next(sources, None)) is None:
                raise UserError(f"{source_path.name} has no line for this row.")
            languages, name, mt, starts, ends = row.groups()
            example = Example(source, mt, None, _pair(languages, options), tokenized, name)
            errors = list(_errors(starts.split(), ends.split(), len(mt)))
        yield labelled_by(example, errors)
    if any(source.strip() for source in sources):
        raise UserError(f"{source_path.name} has more lines than {path.name} has rows.")


def _pair(text: str, options: ReadOptions) -> LanguagePair:
    if text != "und-und":
        with suppress(UserError):
            return options.languages_or(LanguagePair.parse(text))
    return options.languages


def _errors(starts: list[str], ends: list[str], length: int) -> Iterator[Annotation]:
    if len(starts) != len(ends):
        raise UserError(f"it has {len(starts)} starts and {len(ends)} ends.")
    for start, end in zip(map(int, starts), map(int, ends), strict=True):
        if start == end == -1:
            continue
        if not 0 <= start <= min(end, length):
            raise UserError(f"the span from {start} to {end} is not in the target.")
        kind = AnnotationKind.BAD if start < end else AnnotationKind.OMISSION
        yield Annotation(kind, ((start, min(end, length)),))
