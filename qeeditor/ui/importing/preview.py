"""The first rows of a file, as they would be read."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from qeeditor.formats.document import Unit
from qeeditor.formats.tables.columns import Role
from qeeditor.formats.tables.grid import Row, column_letters
from qeeditor.formats.tables.layout import Layout
from qeeditor.text.markup import readable
from qeeditor.ui import theme
from qeeditor.ui.strings import tr

SHOWN_ROWS = 50
SHOWN_COLUMNS = 60
SHOWN_CHARACTERS = 200


def role_titles() -> dict[Role, str]:
    return {
        Role.SOURCE: tr("Source"),
        Role.MT: tr("Machine translation"),
        Role.POST_EDIT: tr("Post-edits"),
        Role.ID: tr("Id"),
        Role.CONTEXT: tr("Context"),
        Role.LIMIT: tr("Length limit"),
        Role.NOTE: tr("Notes"),
    }


class Preview(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Preview"))
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setMinimumSectionSize(110)

    def show_units(self, units: Sequence[Unit]) -> None:
        rows = [(unit.source, unit.target) for unit in units[:SHOWN_ROWS]]
        self._fill(rows, [tr("Source"), tr("Target")], stretched={0, 1})

    def show_sheet(self, layout: Layout) -> None:
        roles: Mapping[int, Role] = {column: role for role, column in layout.columns.items()}
        titles, colors = role_titles(), theme.colors()
        headings = [
            column_letters(column) + (f" · {titles[roles[column]]}" if column in roles else "")
            for column in range(min(layout.sheet.width, SHOWN_COLUMNS))
        ]
        texts = {layout.columns.get(role) for role in (Role.SOURCE, Role.MT, Role.POST_EDIT)}
        self._fill(layout.sheet.rows[:SHOWN_ROWS], headings, stretched=texts)
        header_row = -1 if layout.header_row is None else layout.header_row
        for row in range(self.rowCount()):
            for column in range(self.columnCount()):
                if not (item := self.item(row, column)):
                    continue
                if row < header_row or column not in roles:
                    item.setForeground(QColor(colors.muted))
                if row == header_row:
                    font = item.font()
                    font.setBold(True)
                    item.setFont(font)
                    item.setBackground(
                        QColor(colors.accent_soft if column in roles else colors.hover)
                    )

    def _fill(self, rows: Sequence[Row], headings: list[str], stretched: set[int | None]) -> None:
        self.clear()
        self.setRowCount(len(rows))
        self.setColumnCount(len(headings))
        self.setHorizontalHeaderLabels(headings)
        for index, row in enumerate(rows):
            for column, text in enumerate(row[: len(headings)]):
                shown = readable(text)[:SHOWN_CHARACTERS].replace("\n", " ↵ ")
                self.setItem(index, column, QTableWidgetItem(shown))
        header, modes = self.horizontalHeader(), QHeaderView.ResizeMode
        for column in range(len(headings)):
            is_text = column in stretched or stretched == {None}
            # Stretched columns would be squeezed to nothing in a wide table.
            stretch = is_text and len(headings) <= 5
            header.setSectionResizeMode(column, modes.Stretch if stretch else modes.Interactive)
            if not stretch:
                header.resizeSection(column, 280 if is_text else 110)
