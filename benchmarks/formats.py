"""Open and save large XLIFF files, beside translate-toolkit, and stream a large TMX memory.

Each figure is from a process of its own: CPU seconds after the imports, and peak memory. Both sides
do the same work. "Open" parses the file and reads every segment's id, source, target, state and
lock. "Merge" reads no segment but those that it edits. An edit sets a target and its state. "Open"
ends with the file still open on both sides.
"""

import argparse
import random
import tempfile
from pathlib import Path

from measuring import run_task

WORDS = "the valve must be closed before any filter is replaced größer über Gerät prüfen".split()  # noqa: SIM905
HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n'


def sentence(rng, tagged):
    words = rng.choices(WORDS, k=rng.randint(6, 20))
    if tagged:
        words[2] = f'<g id="1">{words[2]}</g>'
        words[-1] += '<x id="2"/>'
    return " ".join(words)


def write_xliff(path, count):
    """One segment in five has inline tags."""
    rng = random.Random(1)
    units = (
        f'      <trans-unit id="{n}">\n'
        f"        <source>{sentence(rng, n % 5 == 0)}</source>\n"
        f'        <target state="needs-review-translation">{sentence(rng, n % 5 == 0)}</target>\n'
        "      </trans-unit>\n"
        for n in range(count)
    )
    path.write_text(
        f'{HEAD}<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">\n'
        '  <file original="a" datatype="plaintext" source-language="en" target-language="de">\n'
        f"    <body>\n{''.join(units)}    </body>\n  </file>\n</xliff>\n",
        encoding="utf-8",
    )


def write_tmx(path, count):
    rng = random.Random(1)
    with path.open("w", encoding="utf-8") as file:
        file.write(f'{HEAD}<tmx version="1.4"><header srclang="en"/><body>\n')
        for _ in range(count):
            sides = (
                f'<tuv xml:lang="{code}"><seg>{sentence(rng, False)}</seg></tuv>'
                for code in ("en", "de")
            )
            file.write(f"<tu>{''.join(sides)}</tu>\n")
        file.write("</body></tmx>\n")


def our_open(path, edited):
    import qeeditor.formats.xliff  # noqa: F401
    from qeeditor.formats.document import Edit
    from qeeditor.formats.registry import open_path

    yield
    document = open_path(path)
    units = [document.units[n] for n in edited]
    assert not document.write({unit.id: Edit(unit.target + " neu") for unit in units}).refused
    yield


def toolkit_open(path, edited):
    from translate.storage.xliff import xlifffile

    yield
    store = xlifffile.parsestring(path.read_bytes())
    segments = [
        (unit.getid(), unit.source, unit.target, unit.get_state_n(), unit.istranslatable())
        for unit in store.units
    ]
    for n in edited:
        store.units[n].target = segments[n][2] + " neu"
        store.units[n].markapproved()
    bytes(store)
    yield


def our_merge(path, edited):
    import qeeditor.formats.xliff  # noqa: F401
    from qeeditor.formats.document import Edit, ReadOptions
    from qeeditor.formats.originals import Original
    from qeeditor.formats.registry import write_edits

    yield
    edits = {str(n): Edit("neu") for n in edited}
    assert not write_edits(Original.load(path), ReadOptions(), edits).refused


def toolkit_merge(path, edited):
    from translate.storage.xliff import xlifffile

    yield
    store = xlifffile.parsestring(path.read_bytes())
    for n in edited:
        store.units[n].target = "neu"
        store.units[n].markapproved()
    bytes(store)


def our_tmx(path):
    from qeeditor.formats.tmx import read_pairs
    from qeeditor.text.languages import LanguagePair

    yield
    assert sum(1 for _ in read_pairs(path, LanguagePair("en", "de")))


def toolkit_tmx(path):
    from translate.storage.tmx import tmxfile

    yield
    assert sum(1 for unit in tmxfile.parsefile(str(path)).units if unit.source and unit.target)


def row(title, ours, theirs, *arguments):
    costs = [run_task(task, *arguments) for task in (ours, theirs)]
    cells = " | ".join(f"{cost.cpu_seconds:.2f} s, {cost.memory}" for cost in costs)
    print(f"| {title} | {cells} | {costs[1].cpu_seconds / costs[0].cpu_seconds:.1f}x |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a tenth of the sizes")
    scale = 1_000 if parser.parse_args().quick else 10_000
    print("| Task | qeeditor | translate-toolkit | Speed |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.xlf")
        for count, shares in ((scale, [0.1]), (10 * scale, [0, 0.1, 1])):
            write_xliff(path, count)
            for share in shares:
                edited = sorted(random.Random(1).sample(range(count), int(share * count)))
                size, edits = f"XLIFF, {count:,} segments", f"{len(edited):,} edits"
                row(f"{size}: open, save {edits}", our_open, toolkit_open, path, edited)
                row(f"{size}: merge {edits}", our_merge, toolkit_merge, path, edited)
        path = Path(folder, "large.tmx")
        write_tmx(path, 50 * scale)
        row(f"TMX memory, {50 * scale:,} entries: read", our_tmx, toolkit_tmx, path)


if __name__ == "__main__":
    main()
