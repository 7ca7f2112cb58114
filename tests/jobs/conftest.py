import csv
import itertools

import pytest

from qeeditor.formats.document import ReadOptions
from qeeditor.jobs.opening import open_job
from qeeditor.jobs.scopes import ensure_client
from qeeditor.jobs.store import Store
from qeeditor.text.languages import LanguagePair

ROWS = [
    ("Open the lid.", "Öffnen Sie das Lid."),
    ("Press the button.", "Drücken Sie die Schaltfläche."),
    ("Wait.", "Warten."),
    ("Press the button.", "Drücken Sie die Schaltfläche."),
]


@pytest.fixture
def store():
    with Store() as made:
        yield made


@pytest.fixture
def client_file(tmp_path):
    """Write (source, MT) rows as a table or, given trans-units as text, an XLIFF file."""
    numbers = itertools.count(1)

    def client_file(content=ROWS, name=None):
        is_xliff = isinstance(content, str)
        path = tmp_path / (name or f"Auftrag 日本 {next(numbers)}.{'xlf' if is_xliff else 'csv'}")
        with path.open("w", encoding="utf-8", newline="") as file:
            if is_xliff:
                file.write(
                    '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2"><file'
                    ' original="a" datatype="plaintext" source-language="en" target-language="de">'
                    f"<body>{content}</body></file></xliff>"
                )
            else:
                csv.writer(file).writerows([("source", "mt"), *content])
        return path

    return client_file


@pytest.fixture
def new_job(store, client_file):
    """Open a path, or what `client_file` takes, as an en-de job."""
    opened = []

    def new_job(content=ROWS, client=None):
        path = client_file(content) if isinstance(content, str | list) else content
        scope = ensure_client(store, client) if client else None
        opened.append(open_job(store, path, ReadOptions(LanguagePair("en", "de")), scope))
        return opened[-1]

    yield new_job
    for job in opened:
        job.close(discard=True)
