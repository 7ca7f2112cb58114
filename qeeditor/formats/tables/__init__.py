"""CSV, TSV, XLSX and JSON lines. `layout` says what `ReadOptions.table` may hold."""

from qeeditor.formats.document import ReadOptions
from qeeditor.formats.tables.bilingual import Table
from qeeditor.formats.tables.survey import survey


def read(name: str, data: bytes, options: ReadOptions) -> Table:
    return Table(name, data, survey(name, data, options), options)
