import io

import openpyxl
import pytest

from qeeditor.formats.document import ReadOptions
from qeeditor.formats.originals import Original
from qeeditor.formats.registry import open_document
from qeeditor.text.languages import LanguagePair


@pytest.fixture(scope="session")
def table():
    """Open text or bytes as a table, with these choices."""

    def table(content, name="job.csv", langs=None, encoding=None, **choices):
        data = content.encode() if isinstance(content, str) else content
        pair = LanguagePair.parse(langs) if langs else LanguagePair()
        return open_document(Original(name, data), ReadOptions(pair, encoding, choices))

    return table


@pytest.fixture(scope="session")
def workbook():
    """Return an XLSX file with these rows by sheet, after `dress` has had its way with it."""

    def workbook(sheets, dress=lambda book: None):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        dress(book)
        book.save(buffer := io.BytesIO())
        return buffer.getvalue()

    return workbook
