"""The command palette: find any command by a few of its letters, and run it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from qeeditor.ui import theme
from qeeditor.ui.commands import Commands
from qeeditor.ui.strings import tr
from qeeditor.ui.widgets import column

_ID = Qt.ItemDataRole.UserRole
_LIST_KEYS = {Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown}


class CommandList(QDialog):
    """A search field over the commands and their keys. The arrow keys work from the field."""

    def __init__(
        self, parent: QWidget, commands: Commands, title: str, *, only_enabled: bool
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.commands, self._only_enabled = commands, only_enabled
        self.search = QLineEdit(placeholderText=tr("Search the commands"))
        self.search.setAccessibleName(tr("Search the commands"))
        self.list = QTreeWidget(columnCount=3)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setAccessibleName(tr("Commands"))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.search.textChanged.connect(self.fill)
        self.fill()

    @property
    def chosen(self) -> str | None:
        item = self.list.currentItem()
        return str(item.data(0, _ID)) if item else None

    def fill(self) -> None:
        typed = self.search.text().casefold().strip()
        self.list.clear()
        listed = self.commands.by_menu()
        for command in sorted(listed, key=lambda each: not each.title.casefold().startswith(typed)):
            cells = [command.title, command.menu.title, self.commands.key_text(command.id)]
            usable = self.commands.action(command.id).isEnabled() or not self._only_enabled
            if usable and all(word in " ".join(cells).casefold() for word in typed.split()):
                item = QTreeWidgetItem(self.list, cells)
                item.setData(0, _ID, command.id)
                item.setForeground(1, self.palette().placeholderText())
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS:
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)


class Palette(CommandList):
    def __init__(self, parent: QWidget, commands: Commands) -> None:
        super().__init__(parent, commands, tr("Commands"), only_enabled=True)
        self.setLayout(column(self.search, self.list, margin=theme.GAP))
        self.resize(560, 400)
        self.search.returnPressed.connect(self._run)
        self.list.itemClicked.connect(self._run)

    def _run(self) -> None:
        if chosen := self.chosen:
            self.accept()
            self.commands.run(chosen)
