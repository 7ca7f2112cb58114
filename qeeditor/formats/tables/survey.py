"""Look a table over: its sheets, their layouts, and whether anything is left to ask."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from qeeditor.errors import UserError
from qeeditor.formats.document import ReadOptions
from qeeditor.formats.tables.grid import Grid, Sheet, is_blank
from qeeditor.formats.tables.layout import (
    Layout,
    MissingColumns,
    UnknownColumns,
    describe_header,
    lay_out,
)
from qeeditor.formats.tables.sheets import open_grid


@dataclass(frozen=True, slots=True)
class Survey:
    grid: Grid
    layouts: Sequence[Layout]
    """Of the sheets to read. They may be incomplete."""

    @property
    def certain(self) -> bool:
        return all(layout.complete and layout.certain for layout in self.layouts)

    def require_columns(self, name: str) -> None:
        for layout in self.layouts:
            if not layout.complete and layout.sheet.lines and layout.sheet.width == 1:
                raise MissingColumns(
                    f"{name} has one column, and a table needs the source beside the MT. For "
                    "files with a segment a line, give --src and --mt; else give --delimiter."
                )
            if not layout.complete:
                raise MissingColumns(
                    f"{_place(name, layout.sheet)}: could not tell which columns hold the source "
                    f"and the MT.{describe_header(layout.header)} Head them “source” and “mt”, "
                    "or give --source-column and --mt-column."
                )


def survey(name: str, data: bytes, options: ReadOptions, grid: Grid | None = None) -> Survey:
    """Pass `grid` if the file is already open with these options."""
    found = _survey(name, grid or open_grid(name, data, options), options)
    pair = options.languages_or(found.layouts[0].languages())
    if pair != options.languages and not (found.grid.options.encoding or "utf").startswith("utf"):
        # Code pages look alike, and the languages in the header tell them apart.
        return survey(name, data, replace(options, languages=pair))
    return found


def _survey(name: str, grid: Grid, options: ReadOptions) -> Survey:
    if names := options.table.get("sheets"):
        chosen = {_sheet_named(name, grid, title).name for title in names}
        sheets = [sheet for sheet in grid.sheets if sheet.name in chosen]
        return Survey(grid, [_lay_out(name, sheet, options) for sheet in sheets])
    sheets = [sheet for sheet in grid.sheets if not all(map(is_blank, sheet.rows))]
    if not sheets:
        raise UserError(f"{name} is empty: it has only blank rows.")
    return Survey(
        grid, _likely_layouts(name, [s for s in sheets if not s.hidden] or sheets, options)
    )


def _likely_layouts(name: str, sheets: Sequence[Sheet], options: ReadOptions) -> list[Layout]:
    """Leave out the sheets that are no bilingual table, or whose headings name other languages."""
    layouts, errors = [], []
    for sheet in sheets:
        try:
            layouts.append(_lay_out(name, sheet, options))
        except UnknownColumns as error:
            errors.append(error)
    if not layouts:
        raise errors[0]
    complete = [layout for layout in layouts if layout.complete] or layouts
    sure = [layout for layout in complete if layout.complete and layout.certain]
    if not sure:
        return [max(complete, key=lambda layout: len(layout.sheet.rows))]
    pairs = {layout.languages().key for layout in sure if layout.languages().known}
    if len(pairs) > 1:
        raise UnknownColumns(
            f"{name} has sheets in {' and '.join(sorted(pairs))}, and a job has one pair of "
            "languages. Choose with --langs or --sheet."
        )
    return sure


def _lay_out(name: str, sheet: Sheet, options: ReadOptions) -> Layout:
    return lay_out(_place(name, sheet), sheet, options.table, options.languages)


def _sheet_named(name: str, grid: Grid, title: str) -> Sheet:
    for sheet in grid.sheets:
        if sheet.name.casefold() == title.casefold() or not sheet.name:
            return sheet
    titles = ", ".join(f"“{sheet.name}”" for sheet in grid.sheets)
    raise UnknownColumns(f"{name} has no sheet “{title}”. Its sheets are {titles}.")


def _place(name: str, sheet: Sheet) -> str:
    return f"{name}, sheet “{sheet.name}”" if sheet.name else name
