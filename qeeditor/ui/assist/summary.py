"""The Summary panel, which a new job opens on."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QProgressBar, QScrollArea, QWidget

from qeeditor.assist.summary import Band, Summary, effort_shares
from qeeditor.ui import theme
from qeeditor.ui.assist.desk import Desk
from qeeditor.ui.assist.matches import MatchesPanel
from qeeditor.ui.commands import Command, Menu
from qeeditor.ui.strings import number, tr, trn
from qeeditor.ui.widgets import column, label

_BANDS = {
    Band.NEW: tr("No match"),
    Band.FROM_75: tr("75–84% match"),
    Band.FROM_85: tr("85–94% match"),
    Band.FROM_95: tr("95–99% match"),
    Band.EXACT: tr("100% match"),
    Band.REPEAT: tr("Repeats"),
    Band.LOCKED: tr("Locked"),
}
_EFFORTS = tr("Light edits"), tr("Medium edits"), tr("Heavy edits")
_REDRAW_MS = 500


class _Line:
    def __init__(self, grid: QGridLayout, name: str) -> None:
        self._bar, self.value = QProgressBar(maximum=1000), label()
        self._bar.setAccessibleName(name)
        self.value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._parts = label(name), self._bar, self.value
        row = grid.rowCount()
        for place, part in enumerate(self._parts):
            grid.addWidget(part, row, place)

    def show(self, share: float | None, text: str = "") -> None:
        self._bar.setValue(round(1000 * (share or 0)))
        self.value.setText(text)
        for part in self._parts:
            part.setVisible(share is not None)


class SummaryPanel(QScrollArea):
    def __init__(self, desk: Desk, matches: MatchesPanel) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._desk, self._workspace, self._matches = desk, desk.workspace, matches
        self._summary: Summary | None = None
        self._call, self._uninvited = 0, False
        self._build()
        self._redraw = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._redraw.timeout.connect(self._show_effort)
        workspace = self._workspace
        workspace.predictions.arrived.connect(self._show_effort_soon)
        desk.opened.connect(self._greet)
        desk.resources_changed.connect(self._count)
        desk.advised.connect(lambda: self._make_way() if matches.items else None)
        workspace.changed.connect(self._make_way)
        workspace.job_closed.connect(self._make_way)
        workspace.window.add_panel(tr("Summary"), self, "upper")
        workspace.commands.add(
            Command("job.summary", tr("Summary"), self._open, Menu.TOOLS, icon="chart-column")
        )

    def _build(self) -> None:
        self.total, self.estimate = label(role="heading", wrap=True), label(role="muted", wrap=True)
        grid = QGridLayout()
        grid.setHorizontalSpacing(theme.MARGIN)
        grid.setVerticalSpacing(theme.GAP // 2)
        grid.setColumnStretch(1, 1)
        self.bands = {band: _Line(grid, name) for band, name in _BANDS.items()}
        self.estimate.setContentsMargins(0, theme.GAP, 0, 0)
        grid.addWidget(self.estimate, grid.rowCount(), 0, 1, 3)
        self.efforts = [_Line(grid, name) for name in _EFFORTS]
        page = QWidget()
        page.setLayout(column(self.total, grid, None, margin=theme.GAP))
        self.setWidget(page)

    def showEvent(self, event: QShowEvent) -> None:
        self._count()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # As it is when the window is minimised.
            self._uninvited = False
        self._desk.service.cancel(self._call)

    def _open(self) -> None:
        self._desk.start()
        self._uninvited = False
        self._workspace.window.show_panel(self)

    def _greet(self) -> None:
        """Take the place of the matches until work starts, or there is one to show."""
        job = self._workspace.job
        if not (self._matches.isHidden() or job.position or job.has_undelivered_edits):
            self._workspace.window.show_panel(self)
            self._uninvited = True
        self._count()

    def _make_way(self) -> None:
        if self._uninvited:
            self._workspace.window.show_panel(self._matches)

    def _count(self) -> None:
        self._desk.service.cancel(self._call)
        self._show(0)
        if self.isVisible() and self._desk.loaded:
            self._call = self._desk.ask("summarise", news=self._show)

    def _show(self, news: int | Summary) -> None:
        self._summary = summary = news if isinstance(news, Summary) else None
        if isinstance(news, Summary):
            words = trn("{n} word", "{n} words", news.words.total())
            segments = trn("{n} segment", "{n} segments", news.segments.total())
            self.total.setText(tr("{words} in {segments}").format(words=words, segments=segments))
        else:
            counted = trn("Counted {n} segment…", "Counted {n} segments…", news)
            self.total.setText(counted if news else tr("Counting…"))
        for band, line in self.bands.items():
            if summary and (count := summary.words[band]):
                line.show(count / summary.words.total(), number(count))
            else:
                line.show(None)
        self._show_effort()

    def _show_effort_soon(self) -> None:
        if self._summary and self.isVisible() and not self._redraw.isActive():
            self._redraw.start()

    def _show_effort(self) -> None:
        predictions = self._workspace.predictions
        shares = effort_shares(self._summary, predictions.efforts) if self._summary else ()
        if predictions.pending:
            text = trn(
                "An estimate, from the {n} segment that the model has read so far:",
                "An estimate, from the {n} segments that the model has read so far:",
                len(predictions.efforts),
            )
        else:
            text = tr("The model's estimate, as shares of the words to edit:")
        self.estimate.setText(text if shares else "")
        for line, share in zip(self.efforts, shares or (None,) * len(self.efforts), strict=True):
            line.show(share, f"{share or 0:.0%}")
