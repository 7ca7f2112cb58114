"""Read a glossary from a TBX file or a table."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from qeeditor.errors import UserError
from qeeditor.formats import tbx
from qeeditor.formats.originals import read_bytes
from qeeditor.formats.pairs import nothing_in
from qeeditor.formats.tables.columns import Role, language_of
from qeeditor.formats.tables.grid import Row, Sheet, cell
from qeeditor.formats.tables.layout import HEADER_SEARCH_ROWS, Layout, describe_header, lay_out
from qeeditor.formats.tables.sheets import read_sheets
from qeeditor.formats.tbx import Term
from qeeditor.text.languages import LanguagePair, primary_language

_TERM = re.compile(r"(?<![^\W_])(?:terms?|terme|begriff|benennung)(?![^\W_])", re.IGNORECASE)
_NOTE = re.compile(r"\s*(?:definition|explanation|usage(?: notes?)?)\s*", re.IGNORECASE)
_STATUS = re.compile(r"\s*(?:(?:term |usage )?status|forbidden|deprecated)\s*", re.IGNORECASE)
_REFUSAL = re.compile(r"(?i)forbid|deprecat|reject|obsolet|supersed|banned|not ?recomm|not use")
_YES = {"yes", "y", "true", "x", "1"}


def read_glossary(path: Path, pair: LanguagePair) -> list[Term]:
    if path.suffix.lower() in {".tbx", ".xml"}:
        return tbx.read_terms(path, pair)
    layouts = [
        replace(lay_out(path.name, _with_known_headings(sheet), {}, pair), sheet=sheet)
        for sheet in read_sheets(path.name, read_bytes(path))
        if not sheet.hidden
    ]
    if terms := [term for layout in layouts for term in _terms(layout, pair)]:
        return terms
    if not any(any(layout.body()) for layout in layouts):
        raise UserError(f"{path.name} holds no terms.")
    header = next((layout.header for layout in layouts if layout.header), ())
    if len(named := set(filter(None, map(language_of, header)))) > 1:
        raise nothing_in(path.name, pair, named)
    raise UserError(
        f"{path.name} has no terms that can be told apart.{describe_header(header)} Put them in"
        f" two columns headed “source” and “target”, or “{pair.source}” and “{pair.target}”."
    )


def _with_known_headings(sheet: Sheet) -> Sheet:
    """Reword "Term", "German term" and "Definition" as the headings of a bilingual table."""

    def reworded(text: str) -> str:
        if _NOTE.fullmatch(text):
            return Role.NOTE
        return Role.SOURCE if _TERM.fullmatch(text.strip()) else _TERM.sub(" ", text)

    top = [list(map(reworded, row)) for row in sheet.rows[:HEADER_SEARCH_ROWS]]
    return replace(sheet, rows=[*top, *sheet.rows[HEADER_SEARCH_ROWS:]])


def _terms(layout: Layout, pair: LanguagePair) -> Iterator[Term]:
    if not layout.complete:
        return
    stated = layout.languages()
    sources, targets = layout.columns[Role.SOURCE], layout.columns[Role.MT]
    if not _suits(stated, pair):
        if not _suits(LanguagePair(stated.target, stated.source), pair):
            return
        sources, targets = targets, sources
    # Without a header, a third column is taken for post-edits. In a glossary it is the note.
    roles = Role.NOTE, Role.CONTEXT, Role.POST_EDIT
    notes = next((layout.columns[role] for role in roles if role in layout.columns), None)
    statuses = [n for n, heading in enumerate(layout.header) if _STATUS.fullmatch(heading)]
    for _, row in layout.body():
        source, target, note = (" ".join(cell(row, n).split()) for n in (sources, targets, notes))
        if source and target:
            forbidden = any(_forbids(layout.header, row, n) for n in statuses)
            yield Term(source, target, forbidden, note)


def _suits(stated: LanguagePair, pair: LanguagePair) -> bool:
    sides = (stated.source, pair.source), (stated.target, pair.target)
    return all(not code or primary_language(code) == primary_language(own) for code, own in sides)


def _forbids(header: Row, row: Row, column: int) -> bool:
    value = cell(row, column).strip().lower()
    return bool(_REFUSAL.search(value) or (value in _YES and _REFUSAL.search(header[column])))
