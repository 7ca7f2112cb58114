"""Find a table's header among titles, notes on the job, and segments that read like headings."""

import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import islice, pairwise

from qeeditor.formats.tables.columns import (
    SOURCE_LANGUAGE,
    TARGET,
    TARGET_LANGUAGE,
    Heading,
    Role,
    read_heading,
)
from qeeditor.formats.tables.grid import Row, cell, is_padding

_LETTER = re.compile(r"[^\W\d_]")
_TARGETS = {Role.MT, Role.POST_EDIT, TARGET}
_LABELS = {Role.SOURCE, TARGET, SOURCE_LANGUAGE, TARGET_LANGUAGE}


class _Evidence(IntEnum):
    NONE = 0
    SOME_HEADINGS = 1  # `Key | Text | Comment`, but also the segment `name | Note | Hinweis`.
    LABELLED_LANGUAGE = 2  # `Source | German` may be a note above the header.
    LANGUAGES = 3
    ROLES = 4


def find_header(rows: Sequence[Row], named: Sequence[str], depth: int) -> int | None:
    """Return the row that has the `named` headings, or else that best names source and target.

    It is among the first `depth` rows that have more than one cell.
    """
    widths = ((index, sum(map(bool, row))) for index, row in enumerate(rows))
    filled = dict(islice((each for each in widths if each[1] > 1), depth))

    def rank(index: int) -> tuple[int, _Evidence, int]:
        found = sum(find_heading(rows[index], name) is not None for name in named)
        evidence = _evidence(rows[index])
        if evidence is _Evidence.SOME_HEADINGS:
            is_widest = all(width < filled[index] for n, width in filled.items() if n < index)
            if filled[index] < 3 or not (is_widest or is_padding(rows[index - 1])):
                evidence = _Evidence.NONE
        return found, evidence, filled[index] if evidence > _Evidence.SOME_HEADINGS else 0

    best = max(filled, key=rank, default=None)
    if best is None or any(rank(best)):
        return best
    first, *below = (rows[index] for index in filled)
    meanings = {read_heading(text).meaning for text in first} - {""}
    # `Key | Text | Draft` is a header, while `Note | Hinweis` is a segment.
    some_named = meanings if len({*first} - {""}) > 2 else meanings & {Role.SOURCE, Role.MT}
    return min(filled) if some_named or _heads_numbers(first, below) else None


def find_heading(header: Row, heading: str) -> int | None:
    wanted = heading.strip().casefold()
    return next((n for n, text in enumerate(header) if text.strip().casefold() == wanted), None)


def _evidence(row: Row) -> _Evidence:
    headings = [read_heading(text) for text in row if text]
    # `German | Deutsch` says one thing twice, so it is a segment.
    known = set(filter(any, headings))
    meanings = {heading.meaning for heading in known}
    sides = sum(heading.meaning in {"", Role.SOURCE, *_TARGETS} for heading in known)
    if sides < 2:
        return _Evidence.SOME_HEADINGS if len(known) > 1 else _Evidence.NONE
    labelled = [label for label, value in pairwise(headings) if _labels_language(label, value)]
    unlabelled = meanings - {label.meaning for label in labelled}
    if Role.SOURCE in unlabelled and unlabelled & _TARGETS:
        return _Evidence.ROLES
    return _Evidence.LABELLED_LANGUAGE if labelled else _Evidence.LANGUAGES


def _labels_language(label: Heading, value: Heading) -> bool:
    is_language = bool(value.language) and not value.meaning
    return is_language and label.meaning in _LABELS and not label.language


def _heads_numbers(first: Row, rows: Sequence[Row]) -> bool:
    """Return whether `first` has a word above a column of numbers."""
    return len(rows) > 1 and any(
        _LETTER.search(text) and all(cell(row, column).strip().isdigit() for row in rows)
        for column, text in enumerate(first)
    )
