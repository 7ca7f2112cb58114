"""The status bar's account of the words that are done, and of the model's reading."""

from collections.abc import Sequence

from PySide6.QtWidgets import QProgressBar, QWidget

from qeeditor.jobs.job import Change
from qeeditor.jobs.segment import Segment
from qeeditor.jobs.word_count import count_words
from qeeditor.text.markup import strip_tags
from qeeditor.ui import theme
from qeeditor.ui.background import Task, in_thread
from qeeditor.ui.strings import number, tr
from qeeditor.ui.widgets import label, row
from qeeditor.ui.workspace import Workspace


class Progress(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._counting: Task | None = None
        self._done = self._total = 0
        self._reading, self.words = label(role="muted"), label()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(110)
        self._bar.setAccessibleName(tr("Words confirmed"))
        layout = row(self._reading, self._bar, self.words)
        layout.setContentsMargins(theme.GAP, 2, theme.GAP, 2)
        self.setLayout(layout)
        workspace.job_opened.connect(self._count)
        workspace.changed.connect(self._follow)
        workspace.settled.connect(self._show)  # A progress bar paints the whole window at once.
        workspace.predictions.arrived.connect(self._show_reading)
        workspace.predictions.cleared.connect(self._show_reading)

    def _count(self) -> None:
        if self._counting:
            self._counting.cancel()
        self._done = self._total = 0
        self._show()
        segments = list(self._workspace.job.segments)
        self._counting = in_thread(self, lambda: _tally(segments), self._counted)

    def _counted(self, tally: tuple[int, int]) -> None:
        self._done, self._total = self._done + tally[0], tally[1]
        self._show()

    def _follow(self, change: Change) -> None:
        pairs = zip(change.before, change.after, strict=True)
        if gained := sum(
            (new.done - old.done) * _words(new) for old, new in pairs if new.done != old.done
        ):
            self._done += gained

    def _show(self) -> None:
        self._bar.setRange(0, self._total or 1)
        self._bar.setValue(self._done if self._total else 0)
        text = tr("{done} of {all} words").format(done=number(self._done), all=number(self._total))
        self.words.setText(text if self._total else "")

    def _show_reading(self) -> None:
        predictions = self._workspace.predictions
        read, left = len(predictions.efforts), predictions.pending
        busy = predictions.running and left
        text = tr("Highlighting… {percent}%")
        self._reading.setText(text.format(percent=100 * read // (read + left)) if busy else "")


def _words(segment: Segment) -> int:
    return count_words(strip_tags(segment.source))


def _tally(segments: Sequence[Segment]) -> tuple[int, int]:
    counts = [_words(segment) for segment in segments]
    return sum(n for n, each in zip(counts, segments, strict=True) if each.done), sum(counts)
