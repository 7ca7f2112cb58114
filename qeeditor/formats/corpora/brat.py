"""BRAT stand-off annotations, as in Blain et al. 2016 (section 3).

A segment takes eight lines of a `.txt` file: the MT, the post-edit, a reference and the source,
each followed by an empty line. A place between two words is written as the last character of
one and the first of the other.
"""

import re
from bisect import bisect_right
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from itertools import accumulate, batched
from pathlib import Path
from typing import NamedTuple

from qeeditor.errors import UserError
from qeeditor.formats.corpora.lines import at_line, by_pair, one_line, pair_for, text_of
from qeeditor.formats.decoding import decode
from qeeditor.formats.document import ReadOptions
from qeeditor.formats.linefiles import ParallelLines
from qeeditor.formats.originals import read_bytes
from qeeditor.labels.example import Annotation, AnnotationKind, Example
from qeeditor.labels.spans import error_spans, labelled_by
from qeeditor.labels.tags import Labels
from qeeditor.text.spans import Span

SEGMENTS_PER_DOCUMENT = 100
_LINES_PER_SEGMENT = 8
_CONFIGURATION = "[entities]\nBAD\nBAD_Del\n\n[relations]\n\n[events]\n\n[attributes]\n"
_SPAN = "[0-9]{1,12} [0-9]{1,12}"
_ENTITY = re.compile(rf"(T\w+)\s+(\S+) ({_SPAN}(?:;{_SPAN})*)(?:\s(.*))?")
_NOTE = re.compile(r"#\w*\s+AnnotatorNotes (T\w+)\s(.*)")
_PLACE = re.compile(r"\S\s+\S")


class _Entity(NamedTuple):
    line: int
    kind: str
    spans: list[Span]
    quoted: str
    note: str


def write(segments: Sequence[Labels]) -> dict[str, str]:
    files = {"annotation.conf": _CONFIGURATION}
    for stem, group in by_pair(segments, lambda labels: labels.example.pair).items():
        for number, part in enumerate(batched(group, SEGMENTS_PER_DOCUMENT, strict=False), 1):
            name = f"{stem}-{number:04}"
            files[f"{name}.txt"], files[f"{name}.ann"] = _document(part)
    return files


def _document(segments: Sequence[Labels]) -> tuple[str, str]:
    blocks, rows, offset, number = [], [], 0, 0
    for labels in segments:
        example = labels.example
        mt = one_line(example.mt)
        for error in error_spans(labels):
            number += 1
            omission = error.kind is AnnotationKind.OMISSION
            spans = [part for span in error.spans for part in _fragments(labels, span, error)]
            places = ";".join(f"{offset + start} {offset + end}" for start, end in spans)
            quoted = " ".join(mt[start:end] for start, end in spans)
            rows.append(f"T{number}\t{'BAD_Del' if omission else 'BAD'} {places}\t{quoted}")
            if error.missing:
                rows.append(f"#{number}\tAnnotatorNotes T{number}\t{one_line(error.missing)}")
        texts = (mt, one_line(example.post_edit or ""), "", one_line(example.source))
        blocks.append("".join(f"{text}\n\n" for text in texts))
        offset += len(blocks[-1])
    return "".join(blocks), text_of(rows)


def _fragments(labels: Labels, span: Span, error: Annotation) -> list[Span]:
    """Return a span as BRAT is to show it, in a form that reads back as the same."""
    mt, tokens, (start, end) = one_line(labels.example.mt), labels.mt_tokens, span
    if start < end:
        looks_like_a_place = len(error.spans) > 1 and _PLACE.fullmatch(mt, start, end)
        return [(start, start + 1), (end - 1, end)] if looks_like_a_place else [span]
    gap = labels.gap_at(start)
    if 0 < gap < len(tokens):
        around = start - 1, tokens[gap].start + 1
        if error.kind is AnnotationKind.OMISSION or _PLACE.fullmatch(mt, *around):
            return [around]
    elif error.kind is AnnotationKind.OMISSION and len(mt) > 1:
        if gap == 0 and tokens and tokens[0].start == 0:
            return [(0, 1)]
        if gap > 0 and start > 1:
            return [(start - 1, start)]
    return [span]


def read(path: Path, options: ReadOptions, tokenized: bool) -> Iterator[Example]:
    """Read `NAME.ann` and `NAME.txt`. With `NAME.src` beside them, every line is an MT."""
    text_path, source_path = path.with_suffix(".txt"), path.with_suffix(".src")
    text, entities = _text_of(text_path, options), _entities(path, options)
    if not all(_quotes(entity, text) for entity in entities):
        text = text.replace("\r\n", "\n")  # The line ends may have been changed afterwards.
    lines = text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    lines = [line.removesuffix("\r") for line in lines]
    if source_path.is_file():
        rows = enumerate(ParallelLines([source_path, text_path], options))
        segments = {index: (source, mt, "") for index, (source, mt) in rows}
    else:
        segments = _blocks(lines, text_path)
    errors: dict[int, list[Annotation]] = {index: [] for index in segments}
    for entity in entities:
        index = bisect_right(starts, entity.spans[0][0]) - 1
        with at_line(path, entity.line):
            if not _quotes(entity, text):
                raise UserError(f"{text_path.name} has other text at these offsets.")
            spans = [(start - starts[index], end - starts[index]) for start, end in entity.spans]
            if index not in errors or not all(0 <= i <= j <= len(lines[index]) for i, j in spans):
                raise UserError("the annotation is not within one MT sentence.")
        errors[index].append(_annotation(entity, spans, lines[index]))
    pair = pair_for(path, options)
    for index, (source, mt, post_edit) in segments.items():
        example = Example(
            source, mt, post_edit or None, pair, tokenized, f"{path.stem}:{index + 1}"
        )
        yield labelled_by(example, errors[index])


def _text_of(path: Path, options: ReadOptions) -> str:
    data = read_bytes(path)
    # A document without errors has an empty file of annotations.
    return decode(data, path.name, options.encoding)[0] if data.removeprefix(BOM_UTF8) else ""


def _entities(path: Path, options: ReadOptions) -> list[_Entity]:
    lines = [line.removesuffix("\r") for line in _text_of(path, options).split("\n")]
    notes = {note[1]: note[2] for line in lines if (note := _NOTE.fullmatch(line))}
    entities = []
    for number, line in enumerate(lines, 1):
        if found := _ENTITY.fullmatch(line):
            name, kind, places, quoted = found.groups("")
            ends = [int(offset) for offset in re.split("[ ;]", places)]
            spans = list(zip(ends[::2], ends[1::2], strict=True))
            entities.append(_Entity(number, kind.upper(), spans, quoted, notes.get(name, "")))
        elif line.strip() and line[0] not in "#*AEMNR":
            raise UserError(f"{path.name}, line {number}: this is not a BRAT annotation.")
    return entities


def _quotes(entity: _Entity, text: str) -> bool:
    found = " ".join(text[start:end] for start, end in entity.spans)
    return entity.spans[0][0] <= len(text) and found.split() == entity.quoted.split()


def _blocks(lines: list[str], path: Path) -> dict[int, tuple[str, str, str]]:
    """Return source, MT and post-edit by the index of the MT's line."""
    filled = max((number for number, line in enumerate(lines, 1) if line), default=0)
    if any(line.strip() for line in lines[1::2]) or not any(lines[6::_LINES_PER_SEGMENT]):
        raise UserError(
            f"{path.name} does not have MT, post-edit, reference and source on lines 1, 3, 5 and "
            f"7. If it has an MT on each line, put the sources in {path.stem}.src."
        )
    padded = lines + [""] * _LINES_PER_SEGMENT
    return {
        index: (padded[index + 6], padded[index], padded[index + 2])
        for index in range(0, filled, _LINES_PER_SEGMENT)
    }


def _annotation(entity: _Entity, spans: list[Span], mt: str) -> Annotation:
    if entity.kind == "BAD_DEL":
        start, end = spans[0]
        at = start if start == end or (start, end) == (0, 1) else start + 1
        return Annotation(AnnotationKind.OMISSION, ((at, at),), entity.note)
    if len(spans) == 1:
        kind = AnnotationKind.OK if entity.kind == "OK" else AnnotationKind.BAD
        return Annotation(kind, (spans[0],))
    places = [span for span in spans if _PLACE.fullmatch(mt, *span)][-1:]
    parts = ((span[0] + 1,) * 2 if span in places else span for span in spans)
    return Annotation(AnnotationKind.REORDERING, tuple(parts))
