"""Make a workbook of the program's own, such as a report, in which text always stays text."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet._write_only import WriteOnlyWorksheet

from qeeditor.formats.tables.cells import NOT_IN_XML, escape
from qeeditor.formats.tables.grid import column_letters

type Value = str | int | float | None

WIDEST_COLUMN = 60
_BOLD = Font(bold=True)
_WRAPPED = Alignment(vertical="top", wrap_text=True)


def new_workbook(sheets: Mapping[str, Iterable[Sequence[Value]]]) -> bytes:
    """Return an XLSX file with these rows by sheet name. Each sheet's first row is its header."""
    book = Workbook(write_only=True)
    for title, content in sheets.items():
        rows = list(content)
        sheet = book.create_sheet(re.sub(r"[][\\/*?:]", " ", title)[:31])
        sheet.freeze_panes = "A2"
        for column in range(max(map(len, rows), default=0)):
            longest = max(len(str(row[column])) for row in rows if column < len(row))
            sheet.column_dimensions[column_letters(column)].width = min(longest + 3, WIDEST_COLUMN)
        for index, row in enumerate(rows):
            sheet.append([_cell(sheet, value, bold=index == 0) for value in row])
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def _cell(sheet: WriteOnlyWorksheet, value: Value, *, bold: bool) -> Cell:
    cell = WriteOnlyCell(sheet)
    if isinstance(value, str):
        cell.value = escape(NOT_IN_XML.sub("\ufffd", value))
        cell.data_type = "s"
    else:
        cell.value = value
    cell.alignment = _WRAPPED
    if bold:
        cell.font = _BOLD
    return cell
