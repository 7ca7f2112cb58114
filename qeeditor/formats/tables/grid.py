"""What every kind of table is read into: sheets of text cells, which can be changed in place."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from qeeditor.errors import UserError
from qeeditor.formats.document import ReadOptions

MAX_CELLS = 30_000_000
_FENCE = re.compile(r"```+\w*\s*")

type Row = Sequence[str]
type Changes = Mapping[int, Mapping[int, str]]
"""New text by row, then by column, both from 0."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """Rows differ in length, and blank ones are kept. Only a workbook's sheets have names."""

    name: str
    rows: Sequence[Row]
    hidden: bool = False
    keyed: bool = False
    """The first row is always the header, and is no part of the file: JSON lines."""
    lines: Sequence[int] = ()
    """In a delimited file, the line on which each row starts."""
    nested: Mapping[int, int] = field(default_factory=dict, hash=False)
    """By column, the first line on which JSON has a list or an object, which reads as empty."""

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)


@dataclass(frozen=True, slots=True)
class Patch:
    sheet: Sheet
    changes: Changes
    like: int
    """The column whose look a new cell takes."""
    first_row: int
    """Where the table starts, below any title."""


class Grid(Protocol):
    @property
    def sheets(self) -> Sequence[Sheet]: ...

    @property
    def options(self) -> ReadOptions:
        """What was detected or given about the file itself: encoding, delimiter, quoting."""

    def require(self, sheet: Sheet, row: int, column: int, text: str) -> None:
        """Raise `Refusal` unless this cell can take this text."""

    def write(self, patches: Sequence[Patch]) -> bytes: ...


def cell(row: Row, column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""


def is_blank(row: Row) -> bool:
    return not any(map(str.strip, row))


def is_padding(row: Row) -> bool:
    """Tell a blank row, or the Markdown fence that a pasted table brings along."""
    return is_blank(row[1:] if row and "`" in row[0] and _FENCE.fullmatch(row[0]) else row)


def column_letters(column: int) -> str:
    """Return `A` for 0 and `AA` for 26."""
    higher, last = divmod(column, 26)
    return (column_letters(higher - 1) if higher else "") + chr(ord("A") + last)


def column_number(letters: str) -> int:
    """Return 0 for `A` and 26 for `AA`."""
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def check_cells(name: str, count: int) -> None:
    if count > MAX_CELLS:
        raise UserError(f"{name} holds more than the limit of {MAX_CELLS:,} cells.")
