"""Where a sheet's table starts and which column has which role, from choices and guesses.

The choices are the JSON values of `ReadOptions.table`:

- each `Role`: a heading, a letter or a number from 1; None says that there is no such column
- `header_row`: from 1, or 0 for a table without a header
- `replace`: post-edits are written over the MT
- `sheets`: their names; `by_sheet`: any of the above for one sheet, by its name
- `delimiter` and `quoted`, for CSV and TSV
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count, islice
from typing import Any

from qeeditor.errors import UserError
from qeeditor.formats.decoding import BOM
from qeeditor.formats.pairs import agreed_language
from qeeditor.formats.tables.columns import (
    NEW_HEADING,
    PAIR,
    SOURCE_LANGUAGE,
    TARGET_LANGUAGE,
    Role,
    language_of,
    read_heading,
)
from qeeditor.formats.tables.grid import Row, Sheet, cell, column_number, is_padding
from qeeditor.formats.tables.guessing import guess_from_cells, guess_from_header
from qeeditor.formats.tables.headers import find_header, find_heading
from qeeditor.text.languages import LanguagePair

HEADER_SEARCH_ROWS = 20
SAMPLE_ROWS = 100
_PAIR = re.compile("[-_:]")
_POSITION = re.compile(r"[A-Za-z]{1,2}|[0-9]{1,5}")

type Choices = Mapping[str, Any]


class UnknownColumns(UserError):
    """The table can be read, but the user must say which column is which."""


class MissingColumns(UnknownColumns):
    """No choice is wrong, but none gives the source and the MT."""


@dataclass(frozen=True, slots=True)
class Layout:
    sheet: Sheet
    header_row: int | None
    """From 0, like the columns."""
    columns: Mapping[Role, int]
    """The source or the MT is missing where neither the user nor a guess gave it."""
    certain: bool
    replace: bool = False
    new_heading: str = NEW_HEADING

    @property
    def complete(self) -> bool:
        return Role.SOURCE in self.columns and Role.MT in self.columns

    @property
    def header(self) -> Row:
        return () if self.header_row is None else self.sheet.rows[self.header_row]

    def body(self) -> Iterator[tuple[int, Row]]:
        """Yield the rows below the header that are neither blank nor the header again."""
        return _body(self.sheet, self.header_row)

    def languages(self) -> LanguagePair:
        """Return the languages that the headings name, or that columns of their own agree on."""
        source, mt, post_edit = (
            language_of(cell(self.header, self.columns.get(role)))
            for role in (Role.SOURCE, Role.MT, Role.POST_EDIT)
        )
        pairs = [_PAIR.split(pair, maxsplit=1) for pair in self._values(PAIR)]
        sources = [*self._values(SOURCE_LANGUAGE), *(pair[0] for pair in pairs)]
        targets = [*self._values(TARGET_LANGUAGE), *(pair[-1] for pair in pairs)]
        return LanguagePair(
            source or agreed_language(map(language_of, sources)),
            mt or post_edit or agreed_language(map(language_of, targets)),
        )

    def _values(self, meaning: str) -> list[str]:
        """Return the different texts in the first column whose heading has this meaning."""
        for column, heading in enumerate(self.header):
            if read_heading(heading).meaning == meaning:
                return list(dict.fromkeys(cell(row, column) for _, row in self.body()))
        return []

    def choices(self) -> dict[str, Any]:
        """Return choices that give this layout again, for the delivered table too.

        Columns go by heading where they can, so a new version of the file may move them.
        """
        choices: dict[str, Any] = dict.fromkeys(map(str, Role))
        for role, column in self.columns.items():
            heading = cell(self.header, column).strip()
            named = heading and find_heading(self.header, heading) == column
            choices[str(role)] = heading if named else column + 1
        if Role.POST_EDIT not in self.columns and not self.replace:
            headed = self.header_row is not None
            choices[str(Role.POST_EDIT)] = self.new_heading if headed else self.sheet.width + 1
        if self.header_row is None:
            choices["header_row"] = 0
        elif _find_header(self.sheet, choices) != self.header_row:
            choices["header_row"] = self.header_row + 1
        return choices | {"replace": self.replace}


def lay_out(name: str, sheet: Sheet, table: Choices, pair: LanguagePair) -> Layout:
    """Apply the choices in `table` to one sheet of the file called `name`, and guess the rest."""
    choices = {**table, **table.get("by_sheet", {}).get(sheet.name, {})}
    header_row = _header_row(name, sheet, choices)
    header = () if header_row is None else sheet.rows[header_row]
    chosen, new_heading = _chosen_columns(name, sheet, header, choices)
    sample = [row for _, row in islice(_body(sheet, header_row), SAMPLE_ROWS)]
    guess = guess_from_header(header, sample, pair, chosen)
    guess_from_cells(guess, sample, headed=header_row is not None)
    # A choice of no column, or of one that is yet to be added, stands against the guess.
    columns = {
        role: column
        for role, column in guess.columns.items()
        if role in chosen or role not in choices
    }
    replace = bool(choices.get("replace"))
    if replace and Role.POST_EDIT in columns:
        raise UnknownColumns(
            f"{name} already has a column of post-edits, so they cannot replace the MT."
        )
    return Layout(sheet, header_row, columns, guess.certain, replace, new_heading)


def _chosen_columns(
    name: str, sheet: Sheet, header: Row, choices: Choices
) -> tuple[dict[Role, int], str]:
    """Return the columns that the user chose, and the heading for a new one of post-edits."""
    columns: dict[Role, int] = {}
    headings = (f"{NEW_HEADING}_{number}".removesuffix("_1") for number in count(1))
    new_heading = next(free for free in headings if find_heading(header, free) is None)
    width = sheet.width
    for role in Role:
        if (choice := choices.get(role)) in {None, ""}:
            continue
        column = _find_column(header, choice)
        if column is not None and 0 <= column < width:
            if column in columns.values():
                raise UnknownColumns(f"{name}: the column “{choice}” was given two roles.")
            columns[role] = column
        elif role is not Role.POST_EDIT:
            raise UnknownColumns(f"{name} has no column “{choice}”.{describe_header(header)}")
        elif column != width:
            new_heading = str(choice)
    return columns, new_heading


def describe_header(header: Row) -> str:
    headings = ", ".join(f"“{text[:30]}”" for text in header[:12] if text.strip())
    return f" Its columns are {headings}." if headings else ""


def _find_column(header: Row, choice: str | int) -> int | None:
    if isinstance(choice, int):
        return choice - 1
    if (column := find_heading(header, choice)) is not None or not _POSITION.fullmatch(choice):
        return column
    return int(choice) - 1 if choice.isdigit() else column_number(choice)


def _header_row(name: str, sheet: Sheet, choices: Choices) -> int | None:
    if sheet.keyed:
        return 0
    if (given := choices.get("header_row")) is None:
        return _find_header(sheet, choices)
    if not 0 <= given <= len(sheet.rows):
        raise UnknownColumns(f"{name} has no row {given} to be its header.")
    return given - 1 if given else None


def _find_header(sheet: Sheet, choices: Choices) -> int | None:
    named = [name for role in (Role.SOURCE, Role.MT) if isinstance(name := choices.get(role), str)]
    return find_header(sheet.rows, named, HEADER_SEARCH_ROWS)


def _body(sheet: Sheet, header_row: int | None) -> Iterator[tuple[int, Row]]:
    header = () if header_row is None or sheet.keyed else sheet.rows[header_row]
    headings = list(map(_folded, header))
    for index in range(0 if header_row is None else header_row + 1, len(sheet.rows)):
        row = sheet.rows[index]
        if not (is_padding(row) or _repeats(row, headings)):
            yield index, row


def _repeats(row: Row, headings: Row) -> bool:
    """A column that was added to the header is empty in its repeats."""
    for column, text in enumerate(row):
        if text and _folded(text) != cell(headings, column):
            return False
    return len({*row} - {""}) > 1


def _folded(heading: str) -> str:
    """Files that were joined with `cat` each bring their byte-order mark."""
    return heading.removeprefix(BOM).strip().casefold()
