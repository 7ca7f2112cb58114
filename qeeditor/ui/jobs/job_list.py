"""The list of recent jobs, each with its client and its progress."""

from collections.abc import Sequence

from PySide6.QtCore import (
    QDate,
    QDateTime,
    QLocale,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from qeeditor.jobs.catalog import JobInfo
from qeeditor.ui import theme
from qeeditor.ui.strings import number, tooltip, tr

_PROGRESS_WIDTH = 210
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter

type Index = QModelIndex | QPersistentModelIndex


class JobList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.jobs: Sequence[JobInfo] = ()
        self.setAccessibleName(tr("Recent jobs"))
        self.setItemDelegate(_JobPainter(self))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setProperty("role", "card")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def current(self) -> JobInfo | None:
        return self.jobs[self.currentRow()] if self.currentRow() >= 0 else None

    def show_jobs(self, jobs: Sequence[JobInfo]) -> None:
        same = [job.id for job in jobs] == [job.id for job in self.jobs]
        place = self.currentRow() if same else 0
        self.clear()
        self.jobs = jobs
        for job in jobs:
            item = QListWidgetItem(f"{job.name}, {_about(job)}, {_progress(job)}", self)
            item.setToolTip(tooltip(str(job.path)))
        self.setCurrentRow(place)


class _JobPainter(QStyledItemDelegate):
    def __init__(self, jobs: JobList) -> None:
        super().__init__(jobs)
        self._list = jobs

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 2 * option.fontMetrics.height() + 3 * theme.GAP + 2)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        job, colors = self._list.jobs[index.row()], theme.colors()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)

        def fill(area: QRect, color: str, radius: int) -> None:
            painter.setBrush(QColor(color))
            painter.drawRoundedRect(area, radius, radius)

        def write(area: QRect, text: str, color: str, align: Qt.AlignmentFlag = _LEFT) -> None:
            painter.setPen(QColor(color))
            fitted = painter.fontMetrics().elidedText(
                text, Qt.TextElideMode.ElideMiddle, area.width()
            )
            painter.drawText(area, align | Qt.TextFlag.TextSingleLine, fitted)

        selected = option.state & QStyle.StateFlag.State_Selected
        if selected or option.state & QStyle.StateFlag.State_MouseOver:
            fill(
                option.rect.adjusted(4, 3, -4, -3),
                colors.accent_soft if selected else colors.window,
                6,
            )
        inner = option.rect.adjusted(theme.MARGIN, 11, -theme.MARGIN, -11)
        icon = theme.tinted("file-text", colors.accent, 22)
        painter.drawPixmap(inner.left(), inner.center().y() - 10, icon)
        half = inner.height() // 2
        name = inner.adjusted(36, 0, -_PROGRESS_WIDTH - theme.MARGIN, -half)
        state = QRect(inner.right() - _PROGRESS_WIDTH, inner.top(), _PROGRESS_WIDTH, half)
        bar = QRect(state.left(), state.bottom() + half // 2 - 1, state.width(), 6)
        fill(bar, colors.border, 3)
        if job.done:
            bar.setWidth(max(6, bar.width() * job.done // job.segments))
            fill(bar, colors.success if job.done == job.segments else colors.accent, 3)
        write(state, _progress(job), colors.muted, _RIGHT)
        if job.undelivered:
            write(state, tr("Undelivered"), colors.warning)
        elif job.delivered_to:
            write(state, tr("Delivered"), colors.success)
        write(name.translated(0, half), _about(job), colors.muted)
        font = QFont(option.font)
        font.setWeight(QFont.Weight.DemiBold)
        painter.setFont(font)
        write(name, job.name, colors.text)
        painter.restore()


def _about(job: JobInfo) -> str:
    opened, short = QDateTime.fromSecsSinceEpoch(int(job.opened_at)), QLocale.FormatType.ShortFormat
    if opened.date() == QDate.currentDate():
        when = tr("Today")
    else:
        when = QLocale().toString(opened.date(), short)
    languages = f"{job.pair.source or '?'} → {job.pair.target or '?'}"
    return "  ·  ".join(part for part in (job.scope.client, languages, when) if part)


def _progress(job: JobInfo) -> str:
    return tr("{done} of {all}").format(done=number(job.done), all=number(job.segments))
