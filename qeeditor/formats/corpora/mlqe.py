"""Line-parallel files with post-edits or tags: the layout of MLQE-PE and of the WMT word tasks."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from qeeditor.errors import UserError
from qeeditor.formats.corpora.lines import (
    at_line,
    beside,
    by_pair,
    pair_for,
    parse_tags,
    tag_line,
    text_of,
    word_line,
)
from qeeditor.formats.document import ReadOptions
from qeeditor.formats.linefiles import ParallelLines
from qeeditor.labels.example import Example
from qeeditor.labels.tags import Labels, with_gaps
from qeeditor.text.languages import LanguagePair
from qeeditor.text.markup import strip_tags
from qeeditor.text.spans import Link
from qeeditor.text.tokens import words

SUFFIXES = (".src", ".mt", ".pe", ".tags", ".source_tags", ".hter")
END_TOKEN = "<EOS>"


class Aligned(NamedTuple):
    """An example with the word alignments of its source."""

    labels: Labels
    mt_links: Sequence[Link]
    post_edit_links: Sequence[Link]


class _Layout(Enum):
    """The number of tags for each word, and how many more a line has."""

    WITH_GAPS = 2, 1
    WORDS = 1, 0
    WITH_END = 1, 1

    def size(self, length: int) -> int:
        return self.value[0] * length + self.value[1]


def write(segments: Sequence[Aligned]) -> dict[str, str]:
    """Return the text of each file by its name, which starts with the language pair."""
    files = {}
    for stem, group in by_pair(segments, lambda segment: segment.labels.example.pair).items():
        rows = [_row(segment) for segment in group]
        for suffix in rows[0]:
            if all(suffix in row for row in rows):
                files[stem + suffix] = text_of(row[suffix] for row in rows)
    return files


def _row(segment: Aligned) -> dict[str, str]:
    labels, mt_links, post_edit_links = segment
    edited = labels.example.post_edit is not None
    row = {
        ".src": word_line(labels.source_words),
        ".mt": word_line(labels.mt_words),
        ".tags": tag_line(with_gaps(labels.word_tags, labels.gap_tags)),
        ".source_tags": tag_line(labels.source_tags(post_edit_links if edited else mt_links)),
        ".src-mt.alignments": " ".join(f"{i}-{j}" for i, j in sorted(mt_links)),
    }
    if edited:
        row[".pe"] = word_line(labels.post_edit_words)
    if labels.knows_hter:
        row[".hter"] = f"{labels.hter:.6f}"
    return row


def read(mt: Path, options: ReadOptions, tokenized: bool) -> Iterator[Example]:
    """Read `NAME.mt` with the files beside it. Text is taken as tokenised if its tags say so."""
    paths = {suffix: beside(mt, ".mt", suffix) for suffix in SUFFIXES}
    found = {suffix: path for suffix, path in paths.items() if suffix == ".src" or path.is_file()}
    return read_lines(found, replace(options, languages=pair_for(mt, options)), tokenized)


def read_lines(
    paths: Mapping[str, Path], options: ReadOptions, tokenized: bool
) -> Iterator[Example]:
    """Stream an example for every line of the files, which are given by their usual suffix."""
    lines = ParallelLines(list(paths.values()), options)

    def rows() -> Iterator[dict[str, str]]:
        return (dict(zip(paths, map(strip_tags, row), strict=True)) for row in lines)

    pair, layout = options.languages, _Layout.WORDS
    if ".tags" in paths:
        tokenized, layout = _find_layout(rows, paths[".tags"], pair, tokenized)
    for number, row in enumerate(rows(), 1):
        example = Example(row[".src"], row[".mt"], row.get(".pe"), pair, tokenized, str(number))
        for suffix in (".tags", ".source_tags", ".hter"):
            if suffix in row:
                with at_line(paths[suffix], number):
                    example = _with_line(example, suffix, row[suffix], layout)
        yield example


def _with_line(example: Example, suffix: str, line: str, layout: _Layout) -> Example:
    if suffix == ".hter":
        return replace(example, hter=_parse_hter(line))
    tags = parse_tags(line.split())
    if suffix == ".source_tags":
        example = replace(example, source_tags=tags)
        Labels(example).source_tags(())  # Checks their number.
        return example
    if layout is _Layout.WITH_GAPS:
        return replace(example, word_tags=tags[1::2], gap_tags=tags[::2])
    if layout is _Layout.WORDS:
        return replace(example, word_tags=tags)
    # WMT22 marks an omission on the word to its right, so gaps cannot be told from words.
    post_edit = example.post_edit and _without_end(example.post_edit)
    return replace(example, mt=_without_end(example.mt), post_edit=post_edit, word_tags=tags[:-1])


def _find_layout(
    rows: Callable[[], Iterator[dict[str, str]]], path: Path, pair: LanguagePair, tokenized: bool
) -> tuple[bool, _Layout]:
    """Return the one way of cutting and of tagging that fits every line."""
    misfits, fits = [], []
    for cut in (True,) if tokenized else (True, False):
        layouts = list(_Layout)
        for number, row in enumerate(rows(), 1):
            mt, count = _without_end(row[".mt"]), len(row[".tags"].split())
            length = len(words(mt, pair.target, tokenized=cut))
            if not (fitting := [layout for layout in layouts if layout.size(length) == count]):
                needed = " or ".join(str(layout.size(length)) for layout in layouts)
                misfits.append((number, f"{count} tags, but its {length} MT tokens need {needed}"))
                break
            layouts = fitting
        else:
            fits.append((cut, layouts[0]))
            # One tag more than words may also be that of a full stop in raw text.
            if layouts[0] is not _Layout.WITH_END:
                return fits[-1]
    if fits:
        return fits[0]
    number, problem = max(misfits, key=lambda misfit: misfit[0])
    raise UserError(f"{path.name}, line {number}: it has {problem}.")


def _without_end(text: str) -> str:
    return text.rstrip(" ").removesuffix(END_TOKEN).rstrip(" ") if END_TOKEN in text else text


def _parse_hter(line: str) -> float:
    try:
        value = float(line.replace(",", "."))
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise UserError(f"“{line[:40]}” is not an HTER. Write a number from 0 to 1.")
    return min(value, 1.0)
