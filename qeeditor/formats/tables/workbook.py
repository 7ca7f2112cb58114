"""XLSX workbooks. Writing patches the edited sheets, and leaves every other part as it is."""

import io
import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote

from lxml import etree

from qeeditor.errors import UserError
from qeeditor.formats.archives import replace_members, unpack
from qeeditor.formats.document import ReadOptions, Refusal
from qeeditor.formats.tables import cells
from qeeditor.formats.tables.grid import Patch, Row, Sheet, check_cells, column_letters
from qeeditor.formats.tables.sheetpatch import patch_sheet

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"


@dataclass(slots=True)
class _Part:
    """A sheet's path in the archive, and its cells that must not be written."""

    path: str
    formulas: set[tuple[int, int]] = field(default_factory=set)
    covered: set[tuple[int, int]] = field(default_factory=set)


class Workbook:
    def __init__(self, name: str, data: bytes, options: ReadOptions) -> None:
        if data.startswith(_OLE_SIGNATURE):
            raise UserError(
                f"{name} is protected by a password, or is in the old XLS format. "
                "Save a copy as XLSX, without a password."
            )
        self._name, self._data = name, data
        self._members = unpack(name, data)
        self._parts: dict[str, _Part] = {}
        self._cell_count = 0
        self.options = ReadOptions(options.languages)
        try:
            self.sheets = list(self._read_sheets())
        except (LookupError, ValueError, etree.XMLSyntaxError) as error:
            raise UserError(f"{name} is damaged, or is not an XLSX workbook: {error}.") from error

    def require(self, sheet: Sheet, row: int, column: int, text: str) -> None:
        part, address = self._parts[sheet.name], f"{column_letters(column)}{row + 1}"
        # One that the row has, such as a line break from PowerPoint, is the client's own.
        for control in cells.NOT_IN_XML.findall(text):
            if not any(control in other for other in sheet.rows[row]):
                raise Refusal(f"It holds a control character (U+{ord(control):04X}).")
        if len(text.encode("utf-16-le")) // 2 > cells.MAX_CELL_LENGTH:
            raise Refusal(f"It is longer than a cell's {cells.MAX_CELL_LENGTH:,} characters.")
        if (row, column) in part.formulas:
            raise Refusal(f"Its cell, {address}, holds a formula, which would be lost.")
        if (row, column) in part.covered:
            raise Refusal(f"Its cell, {address}, is merged into another, so it would not show.")
        if column >= cells.MAX_COLUMNS:
            raise Refusal("The sheet has no room for another column.")

    def write(self, patches: Sequence[Patch]) -> bytes:
        paths = (self._parts[patch.sheet.name].path for patch in patches)
        changed = {
            path: patch_sheet(self._members[path], patch)
            for path, patch in zip(paths, patches, strict=True)
        }
        return replace_members(self._name, self._data, changed)

    def _read_sheets(self) -> Iterator[Sheet]:
        book = dict(self._relations("").values())["officeDocument"]
        relations = self._relations(book)
        strings = [
            cells.string_text(string)
            for kind, path in relations.values()
            if kind == "sharedStrings"
            for string in self._elements(path, "si")
        ]
        for entry in self._elements(book, "sheet"):
            attributes = {etree.QName(key).localname: value for key, value in entry.items()}
            kind, path = relations[attributes["id"]]
            if kind == "worksheet":
                title = cells.unescape(attributes["name"])
                self._parts[title] = part = _Part(path)
                hidden = attributes.get("state", "visible") != "visible"
                yield Sheet(title, self._read_rows(part, strings), hidden)

    def _relations(self, path: str) -> dict[str, tuple[str, str]]:
        """Return the kind and the path of each part that the one at `path` refers to, by id."""
        folder, name = posixpath.split(path)
        relations = {}
        for entry in self._elements(posixpath.join(folder, f"_rels/{name}.rels"), "Relationship"):
            target = posixpath.join(folder, unquote(entry.attrib["Target"]))
            kind = entry.attrib["Type"].rpartition("/")[2]
            relations[entry.attrib["Id"]] = kind, posixpath.normpath(target).lstrip("/")
        return relations

    def _elements(self, path: str, *names: str) -> Iterator[etree._Element]:
        """Stream a part's elements with these names, dropping each once it has been seen."""
        stream, tags = io.BytesIO(self._members[path]), [f"{{*}}{name}" for name in names]
        for _, element in etree.iterparse(stream, tag=tags, resolve_entities=False):
            yield element
            element.clear()

    def _read_rows(self, part: _Part, strings: Sequence[str]) -> list[Row]:
        rows: list[Row] = []
        index, merged_width = -1, 0
        for element in self._elements(part.path, "row", "mergeCell"):
            if (merged := element.get("ref")) is not None:
                down, across = cells.parse_range(merged)
                down = down[: max(0, len(rows) - down.start)]
                self._count(len(down) * len(across))
                part.covered.update((row, column) for row in down for column in across)
                part.covered.discard((down.start, across.start))
                if across.stop < cells.MAX_COLUMNS:
                    merged_width = max(merged_width, across.stop)
                continue
            index = int(element.get("r", index + 2)) - 1
            if not len(rows) <= index < cells.MAX_ROWS:
                raise ValueError(f"row {index + 1} is out of place")
            if row := self._read_row(element, index, part, strings):
                rows.extend([()] * (index - len(rows)))
                rows.append(row)
        if rows:
            # A new column belongs to the right of merged cells too.
            rows[0] = [*rows[0], *[""] * (merged_width - len(rows[0]))]
        return rows

    def _read_row(
        self, element: etree._Element, index: int, part: _Part, strings: Sequence[str]
    ) -> Row:
        row: list[str] = []
        for column, cell in cells.numbered_cells(element):
            text, has_formula = _read_cell(cell, strings)
            if has_formula:
                part.formulas.add((index, column))
            if text or has_formula:
                row.extend([""] * (column + 1 - len(row)))
                row[column] = text
        self._count(len(row))
        return row

    def _count(self, more: int) -> None:
        self._cell_count += more
        check_cells(self._name, self._cell_count)


def _read_cell(cell: etree._Element, strings: Sequence[str]) -> tuple[str, bool]:
    """Return the cell's text, or its formula's last result, and whether it has a formula."""
    value, has_formula = "", False
    for child in cell:
        match str(child.tag).rpartition("}")[2]:
            case "v":
                value = child.text or ""
            case "f":
                has_formula = True
            case "is":
                return cells.string_text(child), has_formula
    match cell.get("t", "n") if value else "":
        case "s":
            value = strings[int(value)]
        case "b":
            value = "TRUE" if value == "1" else "FALSE"
        case "n":
            value = f"{float(value):.15g}"
        case _:
            value = cells.unescape(value)
    return value, has_formula
