"""The bar that tells of a failing model. It stays, since no highlights look like good MT."""

from PySide6.QtWidgets import QFrame

from qeeditor.ui import theme
from qeeditor.ui.predictions import Predictions
from qeeditor.ui.strings import tr
from qeeditor.ui.widgets import button, label, row


class TroubleBar(QFrame):
    def __init__(self, predictions: Predictions) -> None:
        super().__init__()
        self._predictions = predictions
        self.setProperty("role", "notice")
        self.message = label(wrap=True)
        line = row(self.message, button(tr("&OK"), self.hide), margin=theme.GAP)
        line.setStretch(0, 1)
        self.setLayout(line)
        predictions.trouble.connect(self._tell)
        predictions.cleared.connect(self._start_afresh)

    def _tell(self, text: str) -> None:
        self.message.setText(text)
        self.show()

    def _start_afresh(self) -> None:
        if self._predictions.running:
            self.hide()
