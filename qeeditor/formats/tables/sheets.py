"""Open any kind of table as plain rows of text."""

from collections.abc import Sequence

from qeeditor.formats.document import ReadOptions
from qeeditor.formats.tables.delimited import DelimitedFile
from qeeditor.formats.tables.grid import Grid, Sheet
from qeeditor.formats.tables.jsonlines import JsonLinesFile


def open_grid(name: str, data: bytes, options: ReadOptions) -> Grid:
    if name.lower().endswith((".xlsx", ".xlsm")):
        from qeeditor.formats.tables.workbook import Workbook

        return Workbook(name, data, options)
    kind = JsonLinesFile if name.lower().endswith((".jsonl", ".ndjson")) else DelimitedFile
    return kind(name, data, options)


def read_sheets(name: str, data: bytes, options: ReadOptions | None = None) -> Sequence[Sheet]:
    """Return the sheets of a workbook, or the single one of a CSV, TSV or JSON lines file."""
    return open_grid(name, data, options or ReadOptions()).sheets
