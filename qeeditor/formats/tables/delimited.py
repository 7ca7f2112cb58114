"""CSV and TSV files. Writing rewrites the changed cells and copies every other character."""

import csv
import io
from collections.abc import Mapping, Sequence
from dataclasses import replace

from qeeditor.errors import UserError
from qeeditor.formats.decoding import decode
from qeeditor.formats.document import ReadOptions, Refusal
from qeeditor.formats.tables.dialects import SAMPLE_ROWS, guess_delimiter, parse, quoting_triggers
from qeeditor.formats.tables.grid import Patch, Sheet, check_cells, is_padding


class DelimitedFile:
    def __init__(self, name: str, data: bytes, options: ReadOptions) -> None:
        text, self._encoding = decode(data, name, options.encoding, options.languages)
        self._lines = io.StringIO(text, newline="").readlines()
        usual = "," if name.lower().endswith(".csv") else "\t"
        delimiter = options.table.get("delimiter") or guess_delimiter(self._lines, usual)
        delimiter = "\t" if delimiter.lower() in {"tab", r"\t"} else delimiter
        if len(delimiter) != 1 or delimiter in '"\r\n':
            raise UserError(f"“{delimiter}” cannot be a delimiter. Give one character, or tab.")
        check_cells(name, text.count(delimiter) + len(self._lines))
        self._parsed = parse(name, self._lines, delimiter, options.table.get("quoted"))
        self._dialect = self._parsed.dialect
        self.sheets = [Sheet("", self._parsed.rows, lines=[n + 1 for n in self._parsed.starts])]
        self.options = ReadOptions(
            options.languages,
            self._encoding.codec,
            {"delimiter": delimiter, "quoted": self._dialect.quoted},
        )

    def require(self, sheet: Sheet, row: int, column: int, text: str) -> None:
        self._encoding.require(text)
        if len(text) > csv.field_size_limit():
            raise Refusal(f"It is longer than a cell's {csv.field_size_limit():,} characters.")
        if not self._dialect.quoted and self._breaks_row(text):
            raise Refusal(
                "It holds a line break or the column separator, which this table cannot hold "
                "because it does not quote its cells."
            )

    def write(self, patches: Sequence[Patch]) -> bytes:
        (patch,) = patches
        rows, starts = self._parsed.rows, self._parsed.starts
        last = max(column for cells in patch.changes.values() for column in cells)
        # Strict readers want a new column in every row.
        widened = range(patch.first_row, len(rows)) if last >= patch.sheet.width else ()
        touched = {*patch.changes, *(index for index in widened if not is_padding(rows[index]))}
        triggers = self._triggers(patch)
        lines = list(self._lines)
        for index in touched:
            start, end = starts[index], starts[index + 1]
            cells = {
                column: self._spell(text, triggers)
                for column, text in patch.changes.get(index, {}).items()
            }
            line = self._with_cells("".join(lines[start:end]), rows[index], cells, last + 1)
            lines[start:end] = [line, *[""] * (end - start - 1)]
        return self._encoding.encode("".join(lines))

    def _with_cells(self, line: str, row: list[str], cells: Mapping[int, str], width: int) -> str:
        content = line.rstrip("\r\n")
        ending = line[len(content) :]
        spelled = self._dialect.spell(content, row) if cells else [content]
        spelled += [""] * (width - len(row))
        for column, text in cells.items():
            spelled[column] = f" {text}" if self._dialect.spaced and column else text
        return self._dialect.delimiter.join(spelled) + ending

    def _triggers(self, patch: Patch) -> str | None:
        """Return the characters that get a new cell quoted: "" for any, and None for none."""
        if not self._dialect.quoted:
            return None
        needed = f'{self._dialect.delimiter}"\r\n'
        if any('"' in line for line in self._lines):
            # In a TSV, a cell that broke the habit would make all the quotes look like stray ones.
            rows = None if self._dialect.delimiter == "\t" else SAMPLE_ROWS
            habit = quoting_triggers(
                replace(self._parsed, rows=self._parsed.rows[:rows]), self._lines
            )
            return "" if habit == "" else needed + (habit or "")
        # Many tools read a TSV line by line, so one without quoting stays so if it can.
        texts = (text for cells in patch.changes.values() for text in cells.values())
        plain = not any(text.startswith('"') or self._breaks_row(text) for text in texts)
        return None if plain and self._dialect.delimiter == "\t" else needed

    def _spell(self, text: str, triggers: str | None) -> str:
        if triggers is None:
            return text
        padded = self._dialect.spaced and text.startswith(" ")
        if not triggers or padded or any(mark in text for mark in triggers):
            return '"' + text.replace('"', '""') + '"'
        return text

    def _breaks_row(self, text: str) -> bool:
        return any(mark in text for mark in f"{self._dialect.delimiter}\r\n")
