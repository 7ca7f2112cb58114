"""The fields that say how a table is read: its sheets, its header, and each column's role."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QGridLayout, QListWidget, QListWidgetItem, QWidget

from qeeditor.formats.tables.columns import Role
from qeeditor.formats.tables.grid import Grid, cell, column_letters
from qeeditor.formats.tables.layout import Layout, lay_out
from qeeditor.jobs.import_choices import Attempt
from qeeditor.text.languages import LanguagePair
from qeeditor.ui import theme
from qeeditor.ui.importing.pickers import ValueBox, captioned
from qeeditor.ui.importing.preview import SHOWN_COLUMNS, SHOWN_ROWS, Preview, role_titles
from qeeditor.ui.strings import tr

_REPLACE = "replace"


class TableFields(QWidget):
    """Calls `changed` with a whole new value for `ReadOptions.table`."""

    def __init__(self, preview: Preview, changed: Callable[[dict[str, Any]], object]) -> None:
        super().__init__()
        self._preview, self._changed = preview, changed
        self._grid: Grid | None = None
        self._layouts: dict[str, Layout] = {}
        self._choices: dict[str, dict[str, Any]] = {}
        self._delimiter: object = None
        self.sheets = QListWidget()
        self.sheets.setAccessibleName(tr("Sheets"))
        self.sheets.setMaximumWidth(170)
        self.sheets.hide()
        self.sheets.currentRowChanged.connect(self._show_sheet)
        self.sheets.itemChanged.connect(self._tick_sheet)
        self.roles = {role: ValueBox(partial(self._choose, role)) for role in Role}
        self.header_row = ValueBox(self._choose_header)
        self.delimiter = ValueBox(self._choose_delimiter)
        titles = role_titles() | {Role.POST_EDIT: tr("Post-edits go to")}
        fields = [captioned(titles[role], box) for role, box in self.roles.items()]
        fields.insert(3, captioned(tr("Header row"), self.header_row))
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(theme.GAP)
        for index, field in enumerate(fields):
            layout.addWidget(field, *divmod(index, 4))
            layout.setColumnStretch(index % 4, 1)

    def show_attempt(self, attempt: Attempt, grid: Grid) -> None:
        self._grid = grid
        self._layouts = {layout.sheet.name: layout for layout in attempt.layouts}
        self._choices = {name: layout.choices() for name, layout in self._layouts.items()}
        names = [sheet.name for sheet in grid.sheets]
        current = self.sheets.currentRow()
        with QSignalBlocker(self.sheets):
            if self.sheets.count() != len(names):
                self.sheets.clear()
                self.sheets.addItems(names)
                current = names.index(next(iter(self._layouts), names[0]))
            for index, name in enumerate(names):
                ticked = Qt.CheckState.Checked if name in self._layouts else Qt.CheckState.Unchecked
                self.sheets.item(index).setCheckState(ticked)
            self.sheets.setCurrentRow(current)
        self.sheets.setVisible(len(names) > 1)
        delimiter = grid.options.table.get("delimiter")
        titles = {"\t": tr("Tab"), ",": tr("Comma"), ";": tr("Semicolon"), "|": tr("Bar")}
        entries = {delimiter: str(delimiter)} | titles if delimiter else {}
        self.delimiter.offer([(title, mark) for mark, title in entries.items()], delimiter)
        self._show_sheet()

    def _layout(self) -> Layout:
        assert self._grid
        sheet = self._grid.sheets[self.sheets.currentRow()]
        return self._layouts.get(sheet.name) or lay_out("", sheet, {}, LanguagePair())

    def _show_sheet(self) -> None:
        layout = self._layout()
        self._preview.show_sheet(layout)
        columns: list[tuple[str, object]] = [
            (f"{column_letters(n)}  {' '.join(cell(layout.header, n).split())[:40]}".strip(), n)
            for n in range(min(layout.sheet.width, SHOWN_COLUMNS))
        ]
        for role, box in self.roles.items():
            current: object = layout.columns.get(role)
            others: list[tuple[str, object]] = [(tr("None"), None)]
            if role in {Role.SOURCE, Role.MT}:
                others = [(tr("Choose a column"), None)] if current is None else []
            elif role is Role.POST_EDIT:
                others = [(tr("A new column"), None), (tr("The MT's column"), _REPLACE)]
                current = _REPLACE if layout.replace else current
            box.offer([*others, *columns], current)
        header_row = 0 if layout.header_row is None else layout.header_row + 1
        numbers = range(1, max(header_row, min(len(layout.sheet.rows), SHOWN_ROWS)) + 1)
        self.header_row.offer([(tr("None"), 0), *((str(n), n) for n in numbers)], header_row)
        self.header_row.setEnabled(not layout.sheet.keyed)

    def _choose(self, role: Role, value: object) -> None:
        layout = self._layout()
        columns: dict[Role, object] = dict.fromkeys(Role) | dict(layout.columns)
        chosen = value if isinstance(value, int) else None
        # A column has one role, so the one that it had moves to the column that was given up.
        for other in Role:
            if chosen is not None and columns[other] == chosen:
                columns[other] = columns[role] if other in {Role.SOURCE, Role.MT} else None
        columns[role] = chosen
        numbers = {str(r): n + 1 if isinstance(n, int) else None for r, n in columns.items()}
        replace = value == _REPLACE if role is Role.POST_EDIT else layout.replace
        header_row = self.header_row.currentData()
        self._announce(
            {layout.sheet.name: numbers | {"replace": replace, "header_row": header_row}}
        )

    def _choose_header(self, number: object) -> None:
        self._announce({self._layout().sheet.name: {"header_row": number}})

    def _choose_delimiter(self, delimiter: object) -> None:
        self._delimiter = delimiter
        self._announce({"": {}})

    def _tick_sheet(self, item: QListWidgetItem) -> None:
        if item.checkState() is Qt.CheckState.Checked:
            self._announce({item.text(): {}})
            return
        if len(self._choices) > 1:
            self._choices.pop(item.text(), None)
        self._announce({})

    def _announce(self, new: dict[str, dict[str, Any]]) -> None:
        self._choices |= new
        table = {"sheets": list(self._choices), "by_sheet": dict(self._choices)}
        self._changed(table | {"delimiter": self._delimiter})
