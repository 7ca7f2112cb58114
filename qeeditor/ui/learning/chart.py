"""Precision and recall before and after retraining, as bars of ten cells."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from qeeditor.models.personal.outcome import Trial, tenths
from qeeditor.ui import theme
from qeeditor.ui.strings import tr

_CELLS = 10
_CELL_GAP = 3
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class TrialChart(QWidget):
    def __init__(self, trial: Trial) -> None:
        super().__init__()
        before, after = trial.before, trial.after
        self._groups = {
            tr("Highlighted words that you edited"): (before.precision, after.precision),
            tr("Edited words that were highlighted"): (before.recall, after.recall),
        }
        self._names = tr("Before"), tr("New")
        self.setAccessibleName(tr("Chart of the figures above"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(360, 6 * self._line + theme.GAP)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            line = QRectF(0, 0, self.width(), self._line)
            for title, shares in self._groups.items():
                painter.setPen(QColor(colors.text))
                painter.drawText(line, _LEFT, title)
                fills = colors.muted, colors.accent
                for name, share, fill in zip(self._names, shares, fills, strict=True):
                    line.translate(0, self._line)
                    self._draw_bar(painter, line, name, share, QColor(fill))
                line.translate(0, self._line + theme.GAP)

    @property
    def _line(self) -> int:
        return self.fontMetrics().height() + 4

    def _draw_bar(
        self, painter: QPainter, line: QRectF, name: str, share: float, fill: QColor
    ) -> None:
        figure, width_of = tr("{tenths} of 10"), self.fontMetrics().horizontalAdvance
        painter.setPen(fill)
        painter.drawText(line, _LEFT, name)
        painter.drawText(line, _RIGHT, figure.format(tenths=tenths(share)))
        left = max(map(width_of, self._names)) + theme.MARGIN
        bar = line.adjusted(left, 5, -width_of(figure.format(tenths="0.0")) - theme.GAP, -5)
        step = bar.width() / _CELLS
        painter.setPen(Qt.PenStyle.NoPen)
        for index in range(_CELLS):
            cell = QRectF(bar.left() + index * step, bar.top(), step - _CELL_GAP, bar.height())
            painter.setBrush(QColor(theme.colors().border))
            painter.drawRoundedRect(cell, 2, 2)
            cell.setWidth(cell.width() * min(1, max(0, share * _CELLS - index)))
            painter.setBrush(fill)
            painter.drawRoundedRect(cell, 2, 2)
