"""A table as a bilingual document: a segment for each row that has a source or an MT."""

import re
from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter
from typing import Any

from qeeditor.errors import UserError
from qeeditor.formats.document import Edit, ReadOptions, Refusal, Unit, Written, sort_edits
from qeeditor.formats.plain import UniqueIds, plain_unit, refuse_tags
from qeeditor.formats.tables.columns import Role
from qeeditor.formats.tables.grid import Patch, Row, cell, is_blank
from qeeditor.formats.tables.layout import Layout, UnknownColumns
from qeeditor.formats.tables.survey import Survey

_LIMIT = re.compile(r"\D*(\d{1,6})(?:[.,]0)?\D*")


class Table:
    def __init__(self, name: str, data: bytes, found: Survey, options: ReadOptions) -> None:
        found.require_columns(name)
        grid, layouts = found.grid, found.layouts
        self._name, self._data, self._grid = name, data, grid
        self.layouts = layouts
        self.stated_languages = layouts[0].languages()
        self.languages = options.languages_or(self.stated_languages)
        self.options = ReadOptions(
            self.languages, grid.options.encoding, {**grid.options.table, **choices_of(layouts)}
        )
        self._ids = UniqueIds()
        self._places: list[tuple[int, int]] = []
        self.units = [unit for number in range(len(layouts)) for unit in self._read(number)]
        if not self.units:
            raise UserError(f"{name} has no segments to translate.")

    def write(self, edits: Mapping[str, Edit]) -> Written:
        changes, refused = sort_edits(self.units, edits)
        columns = [_output_column(layout) for layout in self.layouts]
        cells: dict[int, dict[int, dict[int, str]]] = {}
        for index, edit in changes.items():
            number, row = self._places[index]
            layout, column = self.layouts[number], columns[number]
            if edit.target == self.units[index].target == cell(layout.sheet.rows[row], column):
                continue
            try:
                self._require(layout, row, column, edit.target)
            except Refusal as refusal:
                refused[self.units[index].id] = str(refusal)
            else:
                cells.setdefault(number, {})[row] = {column: edit.target}
        patches = [self._patch(number, columns[number], cells[number]) for number in cells]
        return Written(self._grid.write(patches) if patches else self._data, refused)

    def _require(self, layout: Layout, row: int, column: int, text: str) -> None:
        refuse_tags(text)
        mt = cell(layout.sheet.rows[row], layout.columns[Role.MT])
        if not layout.replace and not text.strip() and text != mt:
            raise Refusal("It is empty, and an empty post-edit cell means that the MT stands.")
        self._grid.require(layout.sheet, row, column, text)

    def _patch(self, number: int, column: int, cells: dict[int, dict[int, str]]) -> Patch:
        layout = self.layouts[number]
        if layout.header_row is not None and column not in layout.columns.values():
            self._grid.require(layout.sheet, layout.header_row, column, layout.new_heading)
            cells[layout.header_row] = {column: layout.new_heading}
        return Patch(layout.sheet, cells, layout.columns[Role.MT], layout.header_row or 0)

    def _read(self, number: int) -> Iterator[Unit]:
        layout = self.layouts[number]
        self._check_texts(layout)
        sheet = layout.sheet.name if len(self.layouts) > 1 else ""
        # Short rows, and roles that have no column, read from the padding.
        columns = [layout.columns.get(role, -1) for role in Role]
        by_role, padding = itemgetter(*columns), [""] * (max(columns) + 1)
        width, ordinal = len(layout.header), 0
        for index, row in layout.body():
            source, mt, post_edit, key, context, limit, note = by_role([*row, *padding])
            if not (source.strip() or mt.strip()):
                continue
            if len(row) > width > 0:
                self._check_surplus(layout, index, row[width:])
            self._places.append((number, index))
            ordinal += 1
            own_id = key.strip() or str(ordinal)
            length = limit and _LIMIT.fullmatch(limit)
            yield plain_unit(
                self._ids.claim(f"{sheet}!{own_id}" if sheet else own_id),
                source,
                mt,
                post_edit,
                context=context,
                max_length=(int(length[1]) or None) if length else None,
                notes=(note,) if note.strip() else (),
                member=sheet,
            )

    def _check_texts(self, layout: Layout) -> None:
        for role in (Role.SOURCE, Role.MT, Role.POST_EDIT):
            if line := layout.sheet.nested.get(column := layout.columns.get(role, -1)):
                raise UnknownColumns(
                    f"{self._name}, line {line}: “{layout.header[column]}” holds a list or an "
                    "object, where text was expected."
                )

    def _check_surplus(self, layout: Layout, index: int, surplus: Row) -> None:
        if layout.sheet.lines and not is_blank(surplus):
            raise UserError(
                f"{self._name}, line {layout.sheet.lines[index]}: the row has more cells than the "
                "header. A cell that holds the column separator needs quotation marks around it."
            )


def choices_of(layouts: Sequence[Layout]) -> dict[str, Any]:
    """Return the choices that read these sheets in these ways."""
    if not layouts[0].sheet.name:
        return layouts[0].choices()
    by_sheet = {layout.sheet.name: layout.choices() for layout in layouts}
    return {"sheets": list(by_sheet), "by_sheet": by_sheet}


def _output_column(layout: Layout) -> int:
    if layout.replace:
        return layout.columns[Role.MT]
    return layout.columns.get(Role.POST_EDIT, layout.sheet.width)
