"""Keeps the assistant in step with the open job, and holds its latest answers."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Unpack

from PySide6.QtCore import QObject, QTimer, Signal

from qeeditor.assist.advice import Advice, Checked, Match, moved, work_on
from qeeditor.assist.checks.finding import CheckKind, Finding
from qeeditor.errors import UserError
from qeeditor.jobs.job import Change
from qeeditor.jobs.segment import Segment
from qeeditor.ui.assist.service import Listeners, Service
from qeeditor.ui.strings import tr
from qeeditor.ui.workspace import Workspace

DICTIONARY_FOLDER = "spelling/folder"
_MOST_WAITING = 60
_MOST_KEPT = 500
_UPDATES_AT_ONCE = 1000
_MAX_CRASHES = 3


class Desk(QObject):
    advised = Signal()
    """There is news of the current segment."""
    checked = Signal()
    """There are new findings somewhere in the job."""
    opened = Signal()
    resources_changed = Signal()

    dictionary: Path | None

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace, self.service = workspace, Service(self)
        self._crashes = self._checking = 0
        self._reset()
        self.service.died.connect(self._recover)
        workspace.job_opened.connect(self._open)
        workspace.job_info_changed.connect(self._open)
        workspace.job_closed.connect(self._close)
        workspace.changed.connect(self._note)
        workspace.current_changed.connect(self._leave)
        workspace.settled.connect(self.refresh)
        workspace.predictions.arrived.connect(self._predicted)

    @property
    def busy(self) -> bool:
        return self.service.busy or bool(self._unsent or self._waiting)

    def start(self) -> None:
        if not self.service.running and self._crashes < _MAX_CRASHES:
            self.service.start()
            self._open()

    def ask(self, method: str, *arguments: object, **listeners: Unpack[Listeners]) -> int:
        """Call the assistant about the job as it is now."""
        self.start()
        if not self.service.running:
            raise UserError(_gave_up())
        self._send_changes()
        return self.service.call(method, *arguments, **listeners)

    def advice(self, segment: Segment) -> Advice | None:
        """Return the latest advice, with its spans moved to the present target, and renew it."""
        advice = self._advice.get(segment.index)
        if segment.index not in self._fresh:
            self._want(segment.index)
        return advice and advice.following(segment.target)

    def findings(self, segment: Segment, *, ignored: bool = False) -> list[Finding]:
        """Return the segment's findings, but for those in words that were edited since."""
        if not (checked := self.results.get(segment.index)):
            return []
        hidden = frozenset() if ignored else segment.marks.ignored_checks
        findings = [each for each in checked.findings if not (hidden and each.key in hidden)]
        if checked.target == segment.target:
            return findings
        return [
            replace(each, target=span)
            for each in findings
            if not (span := each.target) or (span := moved(span, checked.target, segment.target))
        ]

    def refresh(self) -> None:
        """Bring the current segment's advice and matches up to date."""
        if self.workspace.has_job and self.service.running:
            index = self.workspace.index
            self.advice(self.workspace.segment)
            self.ask("matches", index, done=partial(self._take_matches, index))

    def renew(self, _result: object = None) -> None:
        """Ask again about every row in view, after something that bears on all of them."""
        self._fresh.clear()
        self.workspace.redraw()
        self.refresh()

    def terms_changed(self, _result: object = None) -> None:
        self.service.cancel(self._checking)
        self.all_checked = False
        self._checking = self.ask("check", news=self._take_findings, done=self._finish_checking)
        self.renew()
        self.resources_changed.emit()

    def load_dictionary(self) -> None:
        def loaded(dictionary: Path | None) -> None:
            self.dictionary, self.lacks_dictionary = dictionary, dictionary is None
            self.renew()
            self.resources_changed.emit()

        folder = self.workspace.settings.value(DICTIONARY_FOLDER)
        self.ask("load_dictionary", [Path(str(folder))] if folder else [], done=loaded)

    def _reset(self) -> None:
        self.results: dict[int, Checked] = {}
        self.matches: list[Match] = []
        self.dictionary = None
        self.lacks_dictionary = self.all_checked = self.loaded = False
        self._failed: dict[int, frozenset[CheckKind]] = {}
        self._advice: dict[int, Advice] = {}
        self._fresh: set[int] = set()
        self._waiting: dict[int, None] = {}
        self._unsent: dict[int, None] = {}
        self._asking = False
        self.workspace.failed_checks = self._failed
        self.service.forget_calls()

    def _open(self) -> None:
        self._reset()
        if self.workspace.has_job and self.service.running:
            self.workspace.job.save()
            self.service.call("open", self.workspace.store.folder, self.workspace.job.id)
            self.service.call("load", done=self._finish_loading)
            # A damaged dictionary is the likeliest cause of a second crash.
            if self._crashes < _MAX_CRASHES - 1:
                self.load_dictionary()
            self.terms_changed()
            self.opened.emit()
        self.advised.emit()
        self.checked.emit()

    def _close(self) -> None:
        self._crashes = 0
        self._open()
        self.service.call("close")

    def _recover(self) -> None:
        self._crashes += 1
        self._open()
        self.start()
        if not self.service.running:
            self.workspace.say(_gave_up())

    def _finish_loading(self, _: None) -> None:
        self.loaded = True
        self.renew()
        self.resources_changed.emit()

    def _finish_checking(self, _: None) -> None:
        self.all_checked = True
        self.checked.emit()

    def _leave(self) -> None:
        self.matches = []
        self.advised.emit()

    def _note(self, change: Change) -> None:
        if not self.service.running:
            return
        self._unsent = dict.fromkeys(change.indexes) | self._unsent
        self._fresh.difference_update(change.indexes)
        if change.name == "confirm":
            index = change.indexes[0]
            self.ask("judge", index, self.workspace.predictions.get(index), done=self.renew)

    def _send_changes(self) -> None:
        if not self._unsent:
            return
        segments, indexes = (
            self.workspace.job.segments,
            list(islice(self._unsent, _UPDATES_AT_ONCE)),
        )
        changes = {index: work_on(segments[index]) for index in indexes}
        self.service.call("update", changes, news=self._take_findings)
        for index in indexes:
            del self._unsent[index]
        if self._unsent:
            QTimer.singleShot(10, self, self._send_changes)

    def _predicted(self, indexes: Iterable[int]) -> None:
        self.start()
        for index in self._fresh.intersection(indexes):
            self._want(index)

    def _want(self, index: int) -> None:
        """Queue a row. In fast scrolling the rows that have gone by are dropped."""
        if self.service.running:
            self._fresh.add(index)
            self._waiting.pop(index, None)
            self._waiting[index] = None
            if len(self._waiting) > _MOST_WAITING:
                del self._waiting[oldest := next(iter(self._waiting))]
                self._fresh.discard(oldest)
            self._ask_next()

    def _ask_next(self) -> None:
        if self._waiting and not self._asking:
            current = self.workspace.index
            index = current if current in self._waiting else next(reversed(self._waiting))
            del self._waiting[index]
            self._asking = True
            prediction = self.workspace.predictions.get(index)
            self.ask("advise", index, prediction, done=partial(self._take_advice, index))

    def _take_advice(self, index: int, advice: Advice) -> None:
        self._asking = False
        is_news = self._advice.pop(index, None) != advice
        self._advice[index] = advice
        if len(self._advice) > _MOST_KEPT:
            del self._advice[oldest := next(iter(self._advice))]
            self._fresh.discard(oldest)
        self._ask_next()
        if is_news:
            self.workspace.redraw([index])
            if index == self.workspace.index:
                self.advised.emit()

    def _take_matches(self, index: int, matches: list[Match]) -> None:
        if index == self.workspace.index:
            self.matches = matches
            self.advised.emit()

    def _take_findings(self, results: dict[int, Checked | None]) -> None:
        news = [index for index, checked in results.items() if checked != self.results.get(index)]
        for index, checked in results.items():
            self.results.pop(index, None)
            self._failed.pop(index, None)
            if checked:
                self.results[index] = checked
                if findings := self.findings(self.workspace.job.segments[index]):
                    self._failed[index] = frozenset(each.fault.kind for each in findings)
        if news:
            self.workspace.redraw(news)
        self.checked.emit()


def _gave_up() -> str:
    return tr("The memory and the checks keep failing. Close the job and open it to try again.")
