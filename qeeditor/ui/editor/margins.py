"""Around the grid: the column headings, and the strip that shows where the risk lies."""

from PySide6.QtCore import QLocale, QRect, Qt, QTimer
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from qeeditor.assist.summary import effort_band
from qeeditor.ui import theme
from qeeditor.ui.editor import facts
from qeeditor.ui.editor.grid import Grid
from qeeditor.ui.marks import Side
from qeeditor.ui.strings import tooltip, tr
from qeeditor.ui.workspace import Workspace

_BAND_HEIGHT = 4
_SAMPLES_PER_BAND = 6
_REPAINT_MS = 500


class Headings(QWidget):
    def __init__(self, workspace: Workspace, grid: Grid) -> None:
        super().__init__()
        self._workspace, self._grid = workspace, grid
        self.setFixedHeight(self.fontMetrics().height() + 17)
        grid.laid_out.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._workspace.has_job:
            return
        colors, columns, pair = theme.colors(), self._grid.columns, self._workspace.job.pair
        headings = {
            columns.lefts[Side.SOURCE]: _heading(tr("Source"), pair.source),
            columns.lefts[Side.TARGET]: _heading(tr("Target"), pair.target),
            columns.status: tr("Status"),
        }
        with QPainter(self) as painter:
            painter.fillRect(0, self.height() - 1, self.width(), 1, QColor(colors.border))
            painter.setPen(QColor(colors.muted))
            for left, heading in headings.items():
                room = QRect(left, 0, columns.text_width, self.height())
                painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, heading)


class RiskStrip(QWidget):
    """The listed segments from top to bottom. The wider the bar, the heavier the edit to come."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setFixedWidth(10)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName(tr("Risk map"))
        self.setToolTip(
            tooltip(tr("Where medium and heavy edits are predicted. Click to go there."))
        )
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._soon = QTimer(self, singleShot=True, interval=_REPAINT_MS)
        self._soon.timeout.connect(self.update)
        workspace.rows_changed.connect(self.update)
        for signal in (
            workspace.predictions.arrived,
            workspace.predictions.cleared,
            workspace.settled,
        ):
            signal.connect(self._repaint_soon)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, rows = theme.colors(), self._workspace.rows
        bands = min(len(rows), self.height() // _BAND_HEIGHT)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colors.surface))
            for band in range(bands):
                if effort := self._effort(
                    band * len(rows) // bands, (band + 1) * len(rows) // bands
                ):
                    color = QColor(getattr(colors, facts.EFFORT_COLORS[effort]))
                    color.setAlpha(170)
                    top, width = band * self.height() // bands, 3 * effort
                    height = (band + 1) * self.height() // bands - top
                    painter.fillRect(self.width() - width - 2, top, width, height, color)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if rows := self._workspace.rows:
            self._workspace.go_to(rows[int(event.position().y()) * len(rows) // self.height()])

    def _effort(self, start: int, end: int) -> int:
        """Return the mean effort that is left in these rows, from a sample of them."""
        workspace = self._workspace
        efforts, segments = workspace.predictions.efforts, workspace.job.segments
        sample = workspace.rows[start : end : max(1, (end - start) // _SAMPLES_PER_BAND)]
        left = [efforts[i] for i in sample if i in efforts and not segments[i].confirmed_here]
        return effort_band(sum(left) / len(left)) if left else 0

    def _repaint_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start()


def _heading(side: str, code: str) -> str:
    language = QLocale(code.replace("-", "_")).language()
    known = language not in {QLocale.Language.C, QLocale.Language.AnyLanguage}
    return f"{side} · {QLocale.languageToString(language) if known else code}" if code else side
