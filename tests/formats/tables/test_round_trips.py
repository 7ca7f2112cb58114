import pytest
from hypothesis import given
from hypothesis import strategies as st

from qeeditor.formats.document import Edit
from qeeditor.formats.originals import Original
from qeeditor.formats.registry import open_document

AWKWARD = [*'",;\t\r\n \\=ä😀\x85\u2028\ufeff', '""', "_x0041_", "&lt;", "]]>", "word"]
TEXTS = st.lists(st.sampled_from(AWKWARD) | st.characters(), max_size=6).map("".join)
TABLES = {
    "excel.csv": 'source,mt\r\nOne,Ein\r\n"Two, too","Zwo\nzwei"\r\n'.encode("utf-8-sig"),
    "western.csv": "en;de\nOne;Größe\nTwo;Zwo".encode("cp1252"),
    "bare.tsv": b"source\tmt\nOne\tEin\nTwo\tZwo\n",
    "stray.tsv": b'source\tmt\n"One" is\tEin\nTwo\tZwo\n',
    "wide.txt": 'source\tmt\r\n"One, two"\tEin\r\nTwo\tZwo\r\n'.encode("utf-16"),
    "lines.jsonl": b'{"source":"One","mt":"Ein"}\n{"source":"Two"}\n',
    "book.xlsx": None,
}


@pytest.mark.parametrize("name", TABLES)
def test_any_edit_survives_delivery_or_is_refused(table, workbook, name):
    data = TABLES[name] or workbook({"A": [("source", "mt"), ("One", "Ein"), ("Two",)]})

    @given(TEXTS, TEXTS, st.booleans())
    def check(first, second, replace):
        document = table(data, name, replace=replace)
        edits = {"1": Edit(first), "2": Edit(second)}
        written = document.write(edits)
        expected = [
            (unit.source, unit.target if unit.id in written.refused else edits[unit.id].target)
            for unit in document.units
        ]
        # Replaced MT can leave a TSV that only the job's own options read one way.
        for options in [document.options, *[None] * (not replace)]:
            reopened = open_document(Original(name, written.data), options)
            assert [(unit.source, unit.target) for unit in reopened.units] == expected

    check()
