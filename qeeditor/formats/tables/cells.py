"""A workbook's cells as XML: their addresses, and their text in Excel's spelling."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lxml.etree import SubElement, _Element

from qeeditor.formats.tables.grid import column_number

MAX_CELL_LENGTH = 32_767  # UTF-16 units.
MAX_COLUMNS = 16_384
MAX_ROWS = 1_048_576
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_LOOKS_ESCAPED = re.compile(f"_(?=x[0-9A-Fa-f]{{4}}(?:_|{NOT_IN_XML.pattern}))")
_ADDRESS = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]{1,7})")
_column_number = lru_cache(MAX_COLUMNS)(column_number)


def parse_address(address: str) -> tuple[int, int]:
    """Return row and column from 0: (2, 1) for `B3`."""
    if not (found := _ADDRESS.fullmatch(address)):
        raise ValueError(f"“{address}” is not a cell's address")
    return int(found[2]) - 1, _column_number(found[1])


def parse_range(addresses: str) -> tuple[range, range]:
    """Return the rows and the columns of `B3:C5`."""
    first, _, last = addresses.partition(":")
    (top, left), (bottom, right) = parse_address(first), parse_address(last or first)
    return range(top, bottom + 1), range(left, right + 1)


def numbered_cells(row: _Element) -> Iterator[tuple[int, _Element]]:
    """Yield each cell with its column. One without an address follows the one before it."""
    column = -1
    for cell in row.iterchildren("{*}c"):
        address = cell.get("r")
        column = _column_number(address.rstrip("0123456789")[:4]) if address else column + 1
        yield column, cell


def string_text(string: _Element) -> str:
    """Return the text of a shared or inline string, without formatting and phonetic guides."""
    if len(string) == 1 and not len(only := string[0]):
        return unescape(only.text or "")
    text = "".join(
        (part.text if str(part.tag)[-1] == "t" else part.findtext("{*}t")) or ""
        for part in string.iterchildren("{*}t", "{*}r")
    )
    return unescape(text)


def unescape(text: str) -> str:
    if "_x" not in text:
        return text
    units = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def escape(text: str) -> str:
    text = _LOOKS_ESCAPED.sub("_x005F_", text)
    return NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def set_text(cell: _Element, text: str) -> None:
    """Make the cell hold `text` as an inline string, which is never read as a formula."""
    cell[:] = []
    for metadata in ("cm", "vm"):
        cell.attrib.pop(metadata, "")
    cell.set("t", "inlineStr")
    namespace = str(cell.tag).removesuffix("c")
    element = SubElement(SubElement(cell, f"{namespace}is"), f"{namespace}t")
    element.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    element.text = escape(text)
