"""The hand-off file, in which a translator passes examples to a team.

It is JSON lines: a header with the version and the number of examples, then the examples.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from qeeditor.errors import UserError
from qeeditor.formats.corpora.lines import at_line, text_of
from qeeditor.formats.corpora.pooling import with_stable_ids
from qeeditor.formats.corpora.records import from_record, read_records, to_record
from qeeditor.formats.document import ReadOptions
from qeeditor.formats.json_line import json_line
from qeeditor.labels.example import Example

FORMAT = "qeeditor-handoff"
VERSION = 1


def write(examples: Sequence[Example]) -> dict[str, str]:
    header = {"format": FORMAT, "version": VERSION, "examples": len(examples)}
    return {"": text_of(map(json_line, [header, *map(to_record, with_stable_ids(examples))]))}


def recognises(first_lines: Sequence[str]) -> bool:
    return any(line.startswith("{") and f'"{FORMAT}"' in line for line in first_lines[:1])


def read(path: Path, options: ReadOptions, tokenized: bool) -> Iterator[Example]:
    """Read the whole file, or raise before the first example."""
    records = read_records(path, ReadOptions(encoding=options.encoding))
    _, header = next(records, (0, {}))
    if header.get("format") != FORMAT or not isinstance(header.get("version"), int):
        raise UserError(f"{path.name} is not a hand-off file.")
    if header["version"] > VERSION:
        raise UserError(f"{path.name} comes from a newer qeeditor. Update to read it.")
    examples = []
    for number, record in records:
        with at_line(path, number):
            example = from_record(record)
        known = example.pair.known
        examples.append(example if known else replace(example, pair=options.languages))
    if len(examples) != header.get("examples"):
        raise UserError(
            f"{path.name} is damaged: it should hold {header.get('examples')} examples, "
            f"and holds {len(examples)}. Ask for it again."
        )
    return iter(examples)
