"""CSV, TSV, XLSX and JSON lines. `layout` says what `ReadOptions.table` may hold."""

from qeeditor.formats.document import ReadOptions
from qeeditor.formats.tables.bilingual import Table
from qeeditor.formats.tables.survey import survey


def read(name: str, data: bytes, options: ReadOptions) -> Table:
    found = survey(name, data, options)
    found.require_columns(name)
    return Table(name, data, found.grid, found.layouts, options)
