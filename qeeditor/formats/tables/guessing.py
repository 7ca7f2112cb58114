"""Guess which column is which: from a header if there is one, or else from the cells."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from qeeditor.formats.tables.columns import NEW_HEADING, TARGET, Heading, Role, read_heading
from qeeditor.formats.tables.grid import Row, cell
from qeeditor.text.languages import LanguagePair, primary_language

_LETTER = re.compile(r"[^\W\d_]")
_KEY = re.compile(r"(?=.*[\d_]|\w+\.\w)[!-~]+")
_FLAG = re.compile(
    r"yes|no|true|false|ja|nein|oui|non|s[ií]|ok|done|[ynx01✓✔]|\d+[-./]\d+[-./]\d[\d:.TZ +]*",
    re.IGNORECASE,
)
_LABEL = re.compile(r"[!-~]+")
_SENTENCE = re.compile(r"\S\s+\S+\s+\S")
_MOST_COMPARED = 30
_TEXTS = ("", Role.SOURCE, Role.MT, TARGET, Role.POST_EDIT)


@dataclass(slots=True)
class Guess:
    columns: dict[Role, int]
    certain: bool = True

    def offer(self, role: Role, candidates: Sequence[int], *, certain: bool = True) -> None:
        """Give an open role to the first candidate that has none."""
        free = [column for column in candidates if column not in self.columns.values()]
        if free and role not in self.columns:
            self.columns[role] = free[0]
            self.certain &= certain


def guess_from_header(
    header: Row, rows: Sequence[Row], pair: LanguagePair, chosen: Mapping[Role, int]
) -> Guess:
    """Complete the `chosen` columns with those that the headings name.

    A heading can mislead: `Edited` may hold yes and no, and `Source` the name of a file.
    """
    headings = [read_heading(text) for text in header]
    texts = [n for n, heading in enumerate(headings) if any(heading) and heading.meaning in _TEXTS]
    del texts[_MOST_COMPARED:]
    for n in texts:
        is_theirs = headings[n].meaning == Role.POST_EDIT and not header[n].startswith(NEW_HEADING)
        repeated = sum(bool(cell(row, n).strip()) for row in rows) > 1
        if is_theirs and repeated and _describes_rows(n, _FLAG, rows, texts):
            headings[n] = Heading()
    doubted = {n for n in texts if headings[n].meaning in (Role.SOURCE, Role.MT, TARGET)}
    doubted = {n for n in doubted if _describes_rows(n, _LABEL, rows, texts)}
    trusted = [Heading() if n in doubted else heading for n, heading in enumerate(headings)]
    guess = _follow(trusted, pair, chosen)
    complete = Role.SOURCE in guess.columns and Role.MT in guess.columns
    return guess if complete else _follow(headings, pair, chosen)


def _describes_rows(
    column: int, value: re.Pattern[str], rows: Sequence[Row], texts: Sequence[int]
) -> bool:
    """Tell whether a column has only such values, often beside sentences."""
    filled = [row for row in rows if cell(row, column).strip()]
    if not all(value.fullmatch(cell(row, column).strip()) for row in filled):
        return False
    others = [n for n in texts if n != column]
    sentences = sum(any(_SENTENCE.search(cell(row, n)) for n in others) for row in filled)
    return 3 * sentences > len(filled)


def _follow(headings: Sequence[Heading], pair: LanguagePair, chosen: Mapping[Role, int]) -> Guess:
    guess = Guess(dict(chosen))

    def meaning(wanted: str, language: str = "") -> list[int]:
        free = [
            column
            for column, heading in enumerate(headings)
            if heading.meaning == wanted and (wanted or heading.language)
            if column not in guess.columns.values()
        ]
        return _in_language(free, headings, language)

    def offer_if_alone(role: Role, candidates: Sequence[int]) -> None:
        if len(candidates) == 1:
            guess.offer(role, candidates)

    offer_if_alone(Role.SOURCE, meaning(Role.SOURCE, pair.source))
    offer_if_alone(Role.MT, meaning(Role.MT, pair.target))
    if not meaning(Role.MT, pair.target):
        offer_if_alone(Role.MT, meaning(TARGET, pair.target))
    if not meaning(Role.SOURCE):
        guess.offer(Role.SOURCE, meaning("", pair.source))
    offer_if_alone(Role.MT, meaning("", pair.target))
    guess.offer(Role.POST_EDIT, meaning(Role.POST_EDIT, pair.target))
    for role in (Role.ID, Role.CONTEXT, Role.LIMIT, Role.NOTE):
        guess.offer(role, meaning(role))
    return guess


def guess_from_cells(guess: Guess, rows: Sequence[Row], *, headed: bool) -> None:
    """Fill the open roles by the field's order: id, source, MT and, without a header, post-edit."""
    width = max(map(len, rows), default=0)
    filled = [[text for row in rows if (text := cell(row, n).strip())] for n in range(width)]
    free = [n for n, texts in enumerate(filled) if texts and n not in guess.columns.values()]
    if 2 * sum(sum(map(bool, row)) > 1 for row in rows) < len(rows):
        return  # Running text, cut here and there at a comma.
    prose = [column for column in free if _is_prose(filled[column])]
    roles = [role for role in (Role.SOURCE, Role.MT) if role not in guess.columns]
    if len(free) == len(roles) == 2:
        prose = free
    elif len(prose) > len(roles):
        first, *texts = (_describes_rows(n, _LABEL, rows, free) for n in prose[: len(roles) + 1])
        if first and not any(texts):
            del prose[0]  # Keys that are plain words, or the names of engines.
    if roles and len(roles) <= len(prose) <= len(roles) + (not headed):
        for role in roles if headed else (*roles, Role.POST_EDIT):
            guess.offer(role, prose, certain=False)
        if not headed and 0 not in prose and len(set(filled[0])) == len(rows):
            guess.offer(Role.ID, [0])


def _in_language(columns: list[int], headings: Sequence[Heading], language: str) -> list[int]:
    """Narrow the columns to those that suit `language` best, if it is known."""
    if not language:
        return columns
    code = language.replace("_", "-").lower()
    exact = [n for n in columns if headings[n].language.lower() == code]
    near = [n for n in columns if primary_language(headings[n].language) == primary_language(code)]
    return exact or near or [n for n in columns if not headings[n].language]


def _is_prose(texts: Sequence[str]) -> bool:
    return 2 * sum(bool(_LETTER.search(t)) and not _KEY.fullmatch(t) for t in texts) >= len(texts)
