"""The sheet of shortcuts, where each can be changed."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QKeySequenceEdit, QWidget

from qeeditor.errors import UserError
from qeeditor.ui import theme
from qeeditor.ui.commands import Commands
from qeeditor.ui.palette import CommandList
from qeeditor.ui.strings import tr
from qeeditor.ui.widgets import button, column, label, row


class KeySheet(CommandList):
    def __init__(self, parent: QWidget, commands: Commands) -> None:
        super().__init__(parent, commands, tr("Keyboard shortcuts"), only_enabled=False)
        self._hint = label(
            tr("To change a key, choose its command and press Enter."), "muted", wrap=True
        )
        self._recorder = QKeySequenceEdit(maximumSequenceLength=1)
        self._recorder.setAccessibleName(tr("New key"))
        self._recorder.editingFinished.connect(self._take)
        self.search.returnPressed.connect(self._recorder.setFocus)
        self.list.itemActivated.connect(lambda: self._recorder.setFocus())
        tools = row(
            self._recorder,
            button(tr("Clear key"), lambda: self._bind(QKeySequence())),
            button(tr("Reset all"), self._reset),
            button(tr("Close"), self.accept),
        )
        self.setLayout(column(self.search, self.list, self._hint, tools, margin=theme.MARGIN))
        self.resize(640, 620)

    def _take(self) -> None:
        if not (key := self._recorder.keySequence()).isEmpty():
            self._recorder.clear()
            self._bind(key)

    def _bind(self, key: QKeySequence) -> None:
        if not ((chosen := self.chosen) and (item := self.list.currentItem())):
            return
        try:
            self.commands.rebind(chosen, key)
        except UserError as error:
            self._hint.setText(str(error))
        else:
            item.setText(2, self.commands.key_text(chosen))
            self._hint.setText(tr("Changed."))
        self.search.setFocus()

    def _reset(self) -> None:
        self.commands.reset_keys()
        self.fill()
