"""Write tables as a workbook in which text stays text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from qeeditor.atomic import replacing
from qeeditor.text.markup import readable

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

type Sheet = tuple[Mapping[str, int], Iterable[Sequence[str | float | None]]]
"""The width of each column by its title, and the rows."""


def write_workbook(path: Path, sheets: Mapping[str, Sheet]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    wrapped, bold = Alignment(wrap_text=True, vertical="top"), Font(bold=True)

    def cell(value: str | float | None) -> Cell:
        if isinstance(value, str):
            value = _NOT_IN_XML.sub("\ufffd", readable(value))
        made = WriteOnlyCell(sheet, value)
        if isinstance(value, str):
            made.data_type = "s"  # Or a leading = would make it a formula.
        made.alignment = wrapped
        return made

    with replacing(path) as partial, partial.open("wb") as stream:
        for title, (columns, rows) in sheets.items():
            sheet = book.create_sheet(title)
            sheet.freeze_panes = "A2"
            header = [cell(name) for name in columns]
            for number, (each, width) in enumerate(zip(header, columns.values(), strict=True), 1):
                each.font = bold
                sheet.column_dimensions[get_column_letter(number)].width = width
            sheet.append(header)
            for row in rows:
                sheet.append([cell(value) for value in row])
        book.save(stream)
