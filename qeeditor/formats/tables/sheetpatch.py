"""Put text into some cells of a worksheet's XML, and give a new column the look of another."""

import copy

from lxml import etree

from qeeditor.formats.tables import cells
from qeeditor.formats.tables.grid import Patch, column_letters


def patch_sheet(xml: bytes, patch: Patch) -> bytes:
    root = etree.fromstring(xml, etree.XMLParser(resolve_entities=False, strip_cdata=False))
    index = -1
    for row in root.iterfind("{*}sheetData/{*}row"):
        index = int(row.get("r", index + 2)) - 1
        for column, text in patch.changes.get(index, {}).items():
            cells.set_text(_cell_at(row, index, column, patch.like), text)
    last = max(column for changed in patch.changes.values() for column in changed)
    if last >= patch.sheet.width:
        _extend_dimension(root, last)
        _show_column(root, last, patch.like)
    return etree.tostring(root.getroottree(), encoding="UTF-8", standalone=True)


def _cell_at(row: etree._Element, index: int, column: int, like: int) -> etree._Element:
    """Return the cell, first making it in the style of the one in column `like` if need be."""
    present = dict(cells.numbered_cells(row))
    if column in present:
        return present[column]
    address = f"{column_letters(column)}{index + 1}"
    cell = etree.SubElement(row, str(row.tag).removesuffix("row") + "c", r=address)
    if like in present and (style := present[like].get("s")):
        cell.set("s", style)
    row.insert(sum(other < column for other in present), cell)
    row.attrib.pop("spans", "")
    return cell


def _extend_dimension(root: etree._Element, column: int) -> None:
    for dimension in root.iterchildren("{*}dimension"):
        down, across = cells.parse_range(dimension.get("ref", "A1"))
        corner = f"{column_letters(max(column, across[-1]))}{down.stop}"
        dimension.set("ref", f"{column_letters(across.start)}{down.start + 1}:{corner}")


def _show_column(root: etree._Element, column: int, like: int) -> None:
    """Give the new column the width of the other, even among columns that were hidden."""
    if (columns := root.find("{*}cols")) is None:
        return
    number, width = column + 1, None
    for span in columns.findall("{*}col"):
        first, last = int(span.get("min", 0)), int(span.get("max", 0))
        if first <= like + 1 <= last:
            width = span.get("width")
        if first <= number <= last:
            for start, end in ((first, number - 1), (number + 1, last)):
                if start <= end:
                    rest = copy.copy(span)
                    rest.attrib.update({"min": str(start), "max": str(end)})
                    span.addprevious(rest)
            columns.remove(span)
    place = sum(int(span.get("min", 0)) < number for span in columns.iterfind("{*}col"))
    own = etree.SubElement(columns, str(columns.tag)[:-1], min=str(number), max=str(number))
    own.attrib.update({"width": width or "40", "customWidth": "1"})
    columns.insert(place, own)
