"""Scroll through rows of unequal height, measuring only those that come into view."""

from collections.abc import Iterator

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

_STEPS = 64
"""The scroll bar counts rows, in this many parts each, since the total height is never known."""
_PIXELS_PER_NOTCH = 96


class Scroller(QAbstractScrollArea):
    """Its place is the top row and how many pixels of it are out of sight."""

    scrolled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._top = self._hidden = 0
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(_STEPS)

    def row_count(self) -> int:
        raise NotImplementedError

    def row_height(self, position: int) -> int:
        raise NotImplementedError

    def visible_rows(self) -> Iterator[tuple[int, int]]:
        """Yield the position of each row in view, with the y of its top."""
        y, bottom = -self._hidden, self.viewport().height()
        for position in range(self._top, self.row_count()):
            if y >= bottom:
                return
            yield position, y
            y += self.row_height(position)

    def top_of(self, position: int) -> int | None:
        return next((y for each, y in self.visible_rows() if each == position), None)

    def scroll_to(self, position: int, y: int = 0) -> None:
        """Put a row's top at `y`, or as near as the ends of the list allow."""
        count = self.row_count()
        last = self._normal(count, -self.viewport().height())
        self._top, self._hidden = min(self._normal(min(position, count), -y), last)
        bar = self.verticalScrollBar()
        with QSignalBlocker(bar):
            bar.setRange(0, self._bar_value(*last))
            bar.setPageStep(max(1, count - last[0]) * _STEPS)
            if not bar.isSliderDown():
                bar.setValue(self._bar_value(self._top, self._hidden))
        self.viewport().update()
        self.scrolled.emit()

    def scroll_by(self, pixels: int) -> None:
        self.scroll_to(self._top, -self._hidden - pixels)

    def reveal(self, position: int, top: int, bottom: int) -> None:
        """Scroll as little as shows this part of a row. From afar, it comes a third down."""
        height, y = self.viewport().height(), self.top_of(position)
        if y is None:
            y = 0 if position == self._top - 1 else height // 3
        elif -top <= y <= height - bottom:
            return
        self.scroll_to(position, max(-top, min(y, height - bottom)))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if self.row_count():
            position, part = divmod(self.verticalScrollBar().value(), _STEPS)
            self.scroll_to(position, -part * self.row_height(position) // _STEPS)

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches = event.angleDelta().y() / 120
        self.scroll_by(-(event.pixelDelta().y() or round(notches * _PIXELS_PER_NOTCH)))

    def _normal(self, top: int, hidden: int) -> tuple[int, int]:
        while hidden < 0 and top > 0:
            top -= 1
            hidden += self.row_height(top)
        while top < self.row_count() and hidden >= self.row_height(top):
            hidden -= self.row_height(top)
            top += 1
        return top, max(hidden, 0)

    def _bar_value(self, top: int, hidden: int) -> int:
        # Rounded up, so that the end of the bar is the end of the list.
        return top * _STEPS - (hidden and -hidden * _STEPS // self.row_height(top))
