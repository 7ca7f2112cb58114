"""Open tables and PO files, edit every tenth segment and save, beside the usual library for each.

Figures are CPU seconds. The other library does the least that gives the same edits, and keeps less:
it writes the whole file anew, and guesses neither the encoding nor the columns.
"""

import argparse
import csv
import io
import random
import time
from functools import partial

import openpyxl
from translate.storage import csvl10n, pypo

from qeeditor.formats.document import Edit
from qeeditor.formats.originals import Original
from qeeditor.formats.registry import open_document

WORDS = ("valve", "must", "be", "closed,", "before", "filter", "größer", "über", "Gerät", "prüfen")


def as_csv(rows):
    csv.writer(text := io.StringIO()).writerows([("location", "source", "target"), *rows])
    return text.getvalue().encode()


def as_xlsx(rows):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [("id", "source", "mt"), *rows]:
        sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def as_po(rows):
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
    entries = (f'#, fuzzy\nmsgctxt "{n}"\nmsgid "{a}"\nmsgstr "{b}"\n\n' for n, a, b in rows)
    return (header + "".join(entries)).encode()


def with_qeeditor(name, data):
    document = open_document(Original(name, data))
    document.write({unit.id: Edit(f"{unit.target}!") for unit in document.units[::10]})


def with_openpyxl(data):
    book = openpyxl.load_workbook(io.BytesIO(data), rich_text=True)
    rows = list(book.active.values)
    for index in range(1, len(rows), 10):
        book.active.cell(index + 1, 4, f"{rows[index][2]}!")
    book.save(io.BytesIO())


def with_toolkit(kind, data):
    store = kind(io.BytesIO(data))
    texts = [(unit.source, unit.target) for unit in store.units]
    for unit, (_, target) in zip(store.units[1::10], texts[1::10], strict=True):
        unit.target = f"{target}!"
        unit.markfuzzy(False)
    bytes(store)


CONTESTS = {
    "job.xlsx": (as_xlsx, "openpyxl", with_openpyxl),
    "job.po": (as_po, "translate-toolkit", partial(with_toolkit, pypo.pofile)),
    "job.csv": (as_csv, "translate-toolkit", partial(with_toolkit, csvl10n.csvfile)),
}


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    sizes = (5_000,) if parser.parse_args().quick else (10_000, 100_000)
    rng = random.Random(1)

    def rows(count):
        sentences = (" ".join(rng.choices(WORDS, k=rng.randint(6, 20))) for _ in range(2 * count))
        return [(f"s{n}", next(sentences), next(sentences)) for n in range(count)]

    print("| File | Segments | qeeditor | Other | Its time | Ratio |\n|---|--:|--:|---|--:|--:|")
    for name, (make, other, with_other) in CONTESTS.items():
        with_qeeditor(name, make(rows(10)))  # Imports are not timed.
        for size in sizes:
            data = make(rows(size))
            ours, theirs = seconds(with_qeeditor, name, data), seconds(with_other, data)
            ratio = theirs / ours
            print(f"| {name} | {size:,} | {ours:.2f} | {other} | {theirs:.2f} | {ratio:.1f}x |")


if __name__ == "__main__":
    main()
