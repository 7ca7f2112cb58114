"""JSON lines as a table whose headings are the keys. Writing changes single values in place."""

import json
import re
from collections.abc import Mapping, Sequence

from qeeditor.errors import UserError
from qeeditor.formats.decoding import TextEncoding, decode
from qeeditor.formats.document import ReadOptions
from qeeditor.formats.json_line import read_object
from qeeditor.formats.linefiles import split_lines
from qeeditor.formats.tables.grid import Patch, Row, Sheet, check_cells

_DECODER = json.JSONDecoder(parse_int=str, parse_float=str)
_TOKEN = re.compile(r"[^\s:,]")
_SURROGATE = re.compile("[\ud800-\udfff]")


class JsonLinesFile:
    def __init__(self, name: str, data: bytes, options: ReadOptions) -> None:
        text, self._encoding = decode(data, name, options.encoding, options.languages)
        self._lines = split_lines(text)
        self._escapes = text.isascii() and "\\u" in text
        columns: dict[str, int] = {}
        nested: dict[int, int] = {}
        rows: list[Row] = []
        for number, line in enumerate(self._lines, 1):
            record = _record(f"{name}, line {number}", line)
            for key, value in record.items():
                column = columns.setdefault(key, len(columns))
                if value and isinstance(value, list | dict):
                    nested.setdefault(column, number)
            check_cells(name, number * len(columns))
            rows.append([_text(record.get(key)) for key in columns])
        self.sheets = [Sheet("", [list(columns), *rows], keyed=True, nested=nested)]
        self.options = ReadOptions(options.languages, self._encoding.codec)

    def require(self, sheet: Sheet, row: int, column: int, text: str) -> None:
        TextEncoding().require(text)  # What the encoding lacks is escaped.

    def write(self, patches: Sequence[Patch]) -> bytes:
        (patch,) = patches
        keys = dict(enumerate(patch.sheet.rows[0])) | dict(patch.changes.get(0, {}))
        lines = list(self._lines)
        for row, cells in patch.changes.items():
            for column, text in cells.items() if row else ():
                lines[row - 1] = self._with_value(lines[row - 1], keys[column], text)
        return self._encoding.encode("".join(lines))

    def _with_value(self, line: str, key: str, text: str) -> str:
        spans = _value_spans(line)
        if key in spans:
            start, end = spans[key]
            return line[:start] + self._spell(text) + line[end:]
        first, end = min(spans.values())[0], max(spans.values())[1]
        space = " " if line[first - 1] == " " else ""
        return f"{line[:end]},{space}{self._spell(key)}:{space}{self._spell(text)}{line[end:]}"

    def _spell(self, text: str) -> str:
        plain = self._encoding.codec.startswith("utf") and not self._escapes
        # Some readers end a line at these three.
        risky = any(mark in text for mark in "\x85\u2028\u2029")
        return json.dumps(text, ensure_ascii=risky or not plain)


def _record(place: str, line: str) -> Mapping[str, object]:
    try:
        record = read_object(line, _DECODER) if line.strip() else {}
    except UserError as error:
        raise UserError(f"{place}: {error}") from error
    if "\\u" in line and _SURROGATE.search("".join([*record, *map(_text, record.values())])):
        raise UserError(f"{place}: an escape stands for only half of a character.")
    return record


def _text(value: object) -> str:
    return (
        value if isinstance(value, str) else str(value).lower() if isinstance(value, bool) else ""
    )


def _value_spans(line: str) -> dict[str, tuple[int, int]]:
    """Return where the value of each key stands in a valid object."""
    spans = {}
    end = line.index("{") + 1
    while line[start := _next_token(line, end)] != "}":
        key, end = _DECODER.raw_decode(line, start)
        start = _next_token(line, end)
        end = _DECODER.raw_decode(line, start)[1]
        spans[key] = start, end
    return spans


def _next_token(line: str, position: int) -> int:
    return next(_TOKEN.finditer(line, position)).start()
