"""Tell how a delimited file separates and quotes its cells, and cut it into rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from qeeditor.errors import UserError
from qeeditor.formats.tables.columns import read_heading
from qeeditor.formats.tables.grid import Row, is_padding
from qeeditor.formats.tables.layout import HEADER_SEARCH_ROWS

DELIMITERS = "\t;,|"
SAMPLE_ROWS = 200
_DECLARATION = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE)  # Excel's own first line.
_NUMBER = re.compile(r"[-+\d.,eE]*")


@dataclass(frozen=True, slots=True)
class Dialect:
    delimiter: str
    quoted: bool
    """If not, a quotation mark is text like any other, and a row is a line."""
    spaced: bool = False
    """A space follows each delimiter, and belongs to no cell."""

    def spell(self, line: str, row: Row) -> list[str]:
        """Return the cells of `row` as they are written in `line`, with their quotes."""
        spelled, start = [], 0
        for text in row:
            end = start
            while self.spaced and line.startswith(" ", end):
                end += 1
            if self.quoted and line.startswith('"', end):
                end += 2 + text.count('"')
            end += len(text)
            spelled.append(line[start:end])
            start = end + 1
        return spelled


@dataclass(frozen=True, slots=True)
class Parsed:
    dialect: Dialect
    rows: list[list[str]]
    starts: list[int]
    """The index of each row's first line, and then the number of lines."""

    def spelled_cells(self, lines: Sequence[str]) -> Iterator[tuple[str, bool]]:
        """Yield each cell that is not empty, and whether it stands in quotes."""
        for row, start, end in zip(self.rows, self.starts, self.starts[1:], strict=False):
            spelled = self.dialect.spell("".join(lines[start:end]), row)
            for text, written in zip(row, spelled, strict=True):
                if text:
                    yield text, self.dialect.quoted and written.lstrip(" ").startswith('"')


def guess_delimiter(lines: Sequence[str], usual: str) -> str:
    """Return the delimiter of a header, or else the one that cuts most rows, and most evenly."""
    if declared := _DECLARATION.match(lines[0]):
        return declared[1]

    sample = lines[:SAMPLE_ROWS]

    def fit(delimiter: str) -> tuple[bool, bool, int]:
        rows = [line.split(delimiter) for line in sample]
        with suppress(csv.Error):
            rows = list(csv.reader(sample, delimiter=delimiter, skipinitialspace=True))
        headed = any(map(_is_headings, rows[:HEADER_SEARCH_ROWS]))
        if not headed and delimiter == "," != usual and _is_punctuation(delimiter, sample):
            return False, False, 0
        # Commas in prose fall unevenly, while titles and notes around a table are not cut at all.
        widths = Counter(len(row) for row in rows if not is_padding(row))
        uncut, even = widths.pop(1, 0), max(widths.values(), default=0)
        uneven = 0 if delimiter == "\t" else widths.total() - even
        share = 1 - (uncut + uneven) / max(1, uncut + widths.total())
        return bool(even), headed and widths.total() > 1, round(100 * share)

    best = max(DELIMITERS, key=fit)
    return best if fit(best)[0] else usual


def parse(name: str, lines: Sequence[str], delimiter: str, quoted: bool | None) -> Parsed:
    """Cut the lines into rows. If `quoted` is None, tell stray quotation marks from quoting."""
    if quoted is False:
        return _parse_plain(lines, delimiter)
    try:
        parsed = _parse_quoted(name, lines, delimiter)
    except UserError:
        plain = _parse_plain(lines, delimiter)
        if quoted or (delimiter != "\t" and not _is_even(plain.rows)):
            raise
        return plain
    if quoted or delimiter != "\t" or not any('"' in line for line in lines):
        return parsed
    plain = _parse_plain(lines, delimiter)
    # Two stray marks can pair up and swallow the tabs and lines between them.
    swallowed = _is_even(plain.rows) and any("\t" in text for row in parsed.rows for text in row)
    return plain if swallowed or quoting_triggers(parsed, lines) is None else parsed


def quoting_triggers(parsed: Parsed, lines: Sequence[str]) -> str | None:
    """Return the characters for which this file quotes a cell, or "" if it quotes all text.

    None means that no rule explains its quotation marks, so they are part of the text.
    """
    quoted: list[str] = []
    bare: list[str] = []
    for text, in_quotes in parsed.spelled_cells(lines):
        (quoted if in_quotes else bare).append(text)
    if quoted and all(map(_NUMBER.fullmatch, bare)):
        return ""
    in_quoted, in_bare = "".join(quoted), "".join(bare)
    triggers = "\t\r\n" + "".join(m for m in '",;' if m in in_quoted and m not in in_bare)
    explained = all(text[0] == '"' or any(mark in text for mark in triggers) for text in quoted)
    return triggers if quoted and explained else None


def _is_headings(row: Row) -> bool:
    is_cut = not any(mark in text for text in row for mark in "\t;|")
    return is_cut and len({heading for text in row if any(heading := read_heading(text))}) > 1


def _is_punctuation(mark: str, lines: Sequence[str]) -> bool:
    """Tell running text, in which a space follows nearly every such mark."""
    text = "".join(lines)
    return f'"{mark}"' not in text and text.count(f"{mark} ") > 0.8 * text.count(mark)


def _parse_plain(lines: Sequence[str], delimiter: str) -> Parsed:
    rows = [line.rstrip("\r\n").split(delimiter) for line in lines]
    return Parsed(Dialect(delimiter, quoted=False), rows, list(range(len(lines) + 1)))


def _parse_quoted(name: str, lines: Sequence[str], delimiter: str) -> Parsed:
    first = next((line for line in islice(lines, SAMPLE_ROWS) if delimiter in line), "")
    spaced = delimiter != "\t" and first.count(delimiter) == first.count(f"{delimiter} ") > 0
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=spaced, strict=True)
    rows, starts = [], [0]
    try:
        for row in reader:
            rows.append(row)
            starts.append(reader.line_num)
    except csv.Error as error:
        raise UserError(
            f"{name}, line {starts[-1] + 1}: a cell's quotation marks do not pair up, or it is "
            f"longer than the limit of {csv.field_size_limit():,} characters."
        ) from error
    return Parsed(Dialect(delimiter, quoted=True, spaced=spaced), rows, starts)


def _is_even(rows: Sequence[Row]) -> bool:
    """Return whether all rows are equally wide, leaving aside blank ones and a title."""
    widths = [len(row) for row in rows if not is_padding(row)]
    first = next((index for index, width in enumerate(widths) if width > 1), 0)
    return len(set(widths[first:])) == 1
