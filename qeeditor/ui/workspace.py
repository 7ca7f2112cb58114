"""What the window's features share: the open job, the translator's place in it, and their hooks.

A feature is a package with `install(workspace)`. Segments are named by their index in the job.
Offsets are code points into a segment's source or target, tag placeholders included.
"""

import gc
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, QTimer, Signal
from PySide6.QtWidgets import QMenu

from qeeditor.assist.checks.finding import CheckKind
from qeeditor.jobs.job import Change, Job
from qeeditor.jobs.segment import Segment
from qeeditor.jobs.store import Store
from qeeditor.text.spans import Span
from qeeditor.ui.commands import Commands
from qeeditor.ui.marks import Badge, Mark, Side
from qeeditor.ui.predictions import Predictions
from qeeditor.ui.strings import tr
from qeeditor.ui.window import Window

PAUSE_MS = 250
_SETTINGS_FILE = "settings-1.ini"  # The format's version is in the name.


class Workspace(QObject):
    job_opened = Signal()
    job_closed = Signal()
    job_info_changed = Signal()
    """The job's client or languages changed: see `refresh_job`."""
    current_changed = Signal()
    changed = Signal(Change)
    """After every operation on the job, each key press included: keep the slot very short."""
    settled = Signal()
    """The current segment is another or has changed, and typing has paused. Fill panels now."""
    selection_changed = Signal()
    rows_changed = Signal()
    filter_lifted = Signal()
    redraw_asked = Signal(object)
    selection_asked = Signal()
    commit_asked = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.settings = QSettings(str(store.folder / _SETTINGS_FILE), QSettings.Format.IniFormat)
        self.window = Window(self.settings)
        self.setParent(self.window)
        self.commands = Commands(self.window, self.settings, before=self.commit_asked.emit)
        self.predictions = Predictions(self)
        self.index = 0
        self.rows: Sequence[int] = ()
        """The segments that the grid lists, in its order."""
        self.selection: Span = (0, 0)
        """In the current target. It is empty at the caret."""
        self.source_selection: Span = (0, 0)
        self.failed_checks: Mapping[int, frozenset[CheckKind]] = {}
        """The kinds of check that each segment fails, for the filter."""

        self.mark_providers: list[Callable[[Segment, Side], Iterable[Mark]]] = []
        """Asked for rows as they come into view, and again after a pause in typing or `redraw`."""
        self.badge_providers: list[Callable[[Segment], Iterable[Badge]]] = []
        self.tip_providers: list[Callable[[Segment, Span], Iterable[str]]] = []
        """More lines for the tooltip of the highlight at this span of the target."""
        self.menu_providers: list[Callable[[QMenu, Side, int], object]] = []
        """They add to the context menu at this offset of the current segment."""
        self.drop_handlers: list[Callable[[list[Path]], bool]] = []
        """Asked from the latest back until one returns True. The first opens the files as a job."""

        self._job: Job | None = None
        self._positions: dict[int, int] = {}
        self._explanation = ""
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self.settled)
        self.window.dropped.connect(self._drop)

    @property
    def has_job(self) -> bool:
        return self._job is not None

    @property
    def job(self) -> Job:
        """The open job. Change it through its own operations, and the window follows."""
        assert self._job, "no job is open"
        return self._job

    @property
    def segment(self) -> Segment:
        return self.job.segments[self.index]

    def open_job(self, job: Job) -> None:
        """Show a job in place of the open one, and own it from now on."""
        self.close_job()
        self._job, self.index, self.rows = job, job.position, range(len(job.segments))
        self.selection = self.source_selection = (0, 0)
        gc.freeze()  # Or each full collection walks every segment, in the middle of typing.
        job.listeners.append(self._on_change)
        self.predictions.follow(job)
        self.job_opened.emit()
        self.current_changed.emit()
        self._pause.start(0)

    def close_job(self, *, discard: bool = False) -> None:
        """Go back to the start page. If saving fails this raises, and the job stays open."""
        if self._job is None:
            return
        self.commit_asked.emit()
        self._job.close(discard=discard)
        self._job, self.rows, self.failed_checks = None, (), {}
        gc.unfreeze()
        self._pause.stop()
        self.predictions.follow(None)
        self.job_closed.emit()

    def refresh_job(self) -> None:
        """Tell every feature that the job has another client or other languages."""
        self.job.refresh()
        self.reload_model()
        self.job_info_changed.emit()
        self.redraw()

    def reload_model(self) -> None:
        """Ask again which model the job has, and redo the highlights."""
        self.predictions.follow(self._job)

    def go_to(self, index: int, selection: Span = (0, 0), *, focus: bool = True) -> None:
        """Make a segment current, lifting a filter that hides it, and select in its target."""
        if self.position_of(index) is None:
            self.filter_lifted.emit()
            self.show_rows(range(len(self.job.segments)))
        moved = index != self.index
        if moved:
            self.commit_asked.emit()
            self.job.visit(index)
            self.index, self.source_selection = index, (0, 0)
            self.window.unsay(self._explanation)
        self.selection = selection
        if moved:
            self.current_changed.emit()
            self._pause.start(30)  # Lets the row be painted first, and a held key run on.
        self.selection_asked.emit()
        self.selection_changed.emit()
        if focus:
            self.focus_editor()

    def show_rows(self, rows: Sequence[int]) -> None:
        self.rows = rows
        self._positions = {} if isinstance(rows, range) else {i: at for at, i in enumerate(rows)}
        self.rows_changed.emit()

    def position_of(self, index: int) -> int | None:
        """Return where in `rows` a segment is, unless the filter hides it."""
        return index if isinstance(self.rows, range) else self._positions.get(index)

    def following(self, step: int = 1) -> Iterator[Segment]:
        """Yield the other listed segments from here on, or back with -1, going round the end."""
        here, count = self.position_of(self.index) or 0, len(self.rows)
        for distance in range(1, count):
            yield self.job.segments[self.rows[(here + step * distance) % count]]

    def may_edit(self) -> bool:
        """Whether the current segment is in sight and open to edits. If it is locked, say so."""
        if self.segment.locked:
            self.explain(tr("This segment is locked in the client's file."))
        return bool(self.rows) and not self.segment.locked

    def replace(self, start: int, end: int, text: str) -> None:
        """Replace a span of the current target as one step of undo. The caret goes after it."""
        if not self.may_edit():
            return
        target = self.segment.target
        self.job.set_targets({self.index: target[:start] + text + target[end:]}, "insert")
        self.go_to(self.index, (start + len(text),) * 2)

    def insert(self, text: str) -> None:
        """Put text at the caret, in place of the selection."""
        self.replace(*self.selection, text)

    def selected_text(self, side: Side) -> str:
        if side is Side.SOURCE:
            return self.segment.source[slice(*self.source_selection)]
        return self.segment.target[slice(*self.selection)]

    def focus_editor(self) -> None:
        self.window.focus_editor()

    def redraw(self, indexes: Iterable[int] | None = None) -> None:
        """Have the marks and badges of these segments, or of all, asked for again."""
        self.redraw_asked.emit(indexes)

    def say(self, text: str) -> None:
        """Show a passing message. For one that must be read, raise `UserError`."""
        self.window.say(text)

    def explain(self, text: str) -> None:
        """Say something about the current segment, which is taken back on leaving it."""
        self._explanation = text
        self.say(text)

    def _on_change(self, change: Change) -> None:
        self.changed.emit(change)
        self._pause.start(PAUSE_MS if change.name == "type" else 30)

    def _drop(self, paths: list[Path]) -> None:
        any(handler(paths) for handler in reversed(self.drop_handlers))
