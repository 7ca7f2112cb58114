"""Try to read a file with the user's choices and those that are remembered for its client."""

from dataclasses import dataclass, replace
from typing import Any

from qeeditor.errors import UserError
from qeeditor.formats.decoding import WrongEncoding
from qeeditor.formats.document import Document, ReadOptions
from qeeditor.formats.folders import visible_members
from qeeditor.formats.originals import Original, Shape
from qeeditor.formats.registry import TABLE, format_of, open_document
from qeeditor.formats.tables.bilingual import Table
from qeeditor.formats.tables.grid import Grid, Row
from qeeditor.formats.tables.layout import Layout, UnknownColumns, lay_out
from qeeditor.formats.tables.sheets import open_grid
from qeeditor.formats.tables.survey import survey
from qeeditor.jobs.scopes import Scope, remember, setting
from qeeditor.jobs.store import Store
from qeeditor.text.languages import LanguagePair

REMEMBERED_TABLES = 20
SEARCHED_ROWS = 100

_TABLES, _LANGUAGES = "import.tables", "import.languages"


@dataclass(slots=True)
class Attempt:
    """How far the reading got. There is either a document or a problem."""

    options: ReadOptions
    grid: Grid | None = None
    layouts: tuple[Layout, ...] = ()
    document: Document | None = None
    problem: UserError | None = None
    certain: bool = True


def read_if_known(
    store: Store, original: Original, options: ReadOptions, scope: Scope | None = None
) -> Document | None:
    """Return the document, or None if the user must be asked. A bad file raises UserError."""
    attempt = _attempt(store, original, options, scope)
    if attempt.problem and not isinstance(attempt.problem, UnknownColumns | WrongEncoding):
        raise attempt.problem
    document = attempt.document
    return document if document and attempt.certain and document.languages.known else None


def propose(store: Store, original: Original, options: ReadOptions, scope: Scope | None) -> Attempt:
    """Return a reading to show the user, in the client's last languages if the file names none."""
    attempt = _attempt(store, original, options, scope)
    known = attempt.document.languages if attempt.document else options.languages
    if scope and not known.known and (last := setting(store, scope, _LANGUAGES)):
        pair = ReadOptions(known).languages_or(LanguagePair(*last))
        return _attempt(store, original, replace(options, languages=pair), scope)
    return attempt


def remember_choices(store: Store, scope: Scope, attempt: Attempt) -> None:
    """Keep the choices that the user has accepted, for the client's next file of this kind."""
    if attempt.document:
        pair = attempt.document.languages
        remember(store, scope, _LANGUAGES, [pair.source, pair.target])
    if not (attempt.grid and attempt.layouts):
        return
    first = attempt.layouts[0]
    table = {
        "header": _signature(first.header),
        "width": first.sheet.width,
        "choices": first.choices(),
        "sheets": [layout.sheet.name for layout in attempt.layouts],
        "all_sheets": [sheet.name for sheet in attempt.grid.sheets],
        "encoding": attempt.grid.options.encoding,
    }
    others = [old for old in setting(store, scope, _TABLES, []) if old["header"] != table["header"]]
    remember(store, scope, _TABLES, [table, *others][:REMEMBERED_TABLES])


def _attempt(
    store: Store, original: Original, options: ReadOptions, scope: Scope | None
) -> Attempt:
    attempt = Attempt(options)
    remembered = setting(store, scope, _TABLES, []) if scope and not options.table else []
    try:
        if format_of(original) is TABLE:
            attempt.document = _read_table(attempt, original, remembered)
        else:
            attempt.document = _read_other(attempt, original, remembered)
    except UserError as error:
        attempt.problem = error
    return attempt


def _read_table(attempt: Attempt, table: Original, remembered: list[dict[str, Any]]) -> Document:
    attempt.grid = grid = open_grid(table.name, table.data, attempt.options)
    if known := next((known for known in remembered if _fits(known, grid)), None):
        attempt.options = _with_remembered(attempt.options, known, grid)
        if attempt.options.encoding not in {None, grid.options.encoding}:
            grid = open_grid(table.name, table.data, attempt.options)
    found = survey(table.name, table.data, attempt.options, grid)
    attempt.grid, attempt.layouts = found.grid, tuple(found.layouts)
    # Without headings, nothing shows that the columns are those of last time.
    attempt.certain = found.certain and (known is None or bool(known["header"]))
    return Table(table.name, table.data, found, attempt.options)


def _read_other(attempt: Attempt, original: Original, remembered: list[dict[str, Any]]) -> Document:
    """Read anything but a table. A folder's tables are shown, and read, like its first one."""
    try:
        if not attempt.options.table or original.shape is not Shape.FOLDER:
            return open_document(original, attempt.options)
    except UnknownColumns:
        pass
    members = visible_members(original.name, original.data)
    tables = [member for member in members if format_of(member) is TABLE]
    if first := min(tables, key=lambda table: table.name.endswith(".txt"), default=None):
        _read_table(attempt, first, remembered)
    return open_document(original, attempt.options)


def _fits(known: dict[str, Any], grid: Grid) -> bool:
    if not known["header"]:
        layouts = (lay_out("", sheet, {}, LanguagePair()) for sheet in grid.sheets)
        return any(not each.header and each.sheet.width == known["width"] for each in layouts)
    rows = (row for sheet in grid.sheets for row in sheet.rows[:SEARCHED_ROWS])
    return any(_signature(row) == known["header"] for row in rows)


def _with_remembered(options: ReadOptions, known: dict[str, Any], grid: Grid) -> ReadOptions:
    table = dict(known["choices"])
    if known["all_sheets"] == [sheet.name for sheet in grid.sheets]:
        table["sheets"] = known["sheets"]
    code_pages = all(
        codec and "utf" not in codec for codec in (known["encoding"], grid.options.encoding)
    )
    encoding = options.encoding or (known["encoding"] if code_pages else None)
    return ReadOptions(options.languages, encoding, table)


def _signature(header: Row) -> list[str]:
    return [heading.strip().casefold() for heading in header if heading.strip()]
