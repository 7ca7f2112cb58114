"""The Checks panel: the faults of the current segment, or of the whole job."""

from functools import partial
from itertools import chain
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QMenu, QStackedWidget, QWidget

from qeeditor.assist.advice import Checked
from qeeditor.assist.checks.finding import Finding
from qeeditor.assist.spelling.dictionaries import has_spelling
from qeeditor.jobs.job import Change
from qeeditor.ui import theme
from qeeditor.ui.assist import wording
from qeeditor.ui.assist.cards import Cards, one_line, paragraph, tinted
from qeeditor.ui.assist.desk import Desk
from qeeditor.ui.commands import Command, Menu
from qeeditor.ui.marks import Side
from qeeditor.ui.strings import escaped, menu_text, number, tr, trn
from qeeditor.ui.widgets import column, label, row

_REFILL_MS, _WHOLE_JOB_REFILL_MS = 20, 300


class _Row(NamedTuple):
    segment: int
    finding: Finding
    ignored: bool


class ChecksPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._workspace = desk, desk.workspace
        self.whole_job = QCheckBox(tr("Whole job"))
        self.count, self.notice = label(role="muted"), label(role="muted", wrap=True)
        self.notice.setMargin(theme.GAP)
        self._lists = QStackedWidget()
        self._here, self._everywhere = (
            Cards[_Row](
                tr("Failed checks"),
                self._render_place if uniform else self._render,
                choose=self._go_to,
                reject=self._toggle,
                leave=self._workspace.focus_editor,
                uniform=uniform,
            )
            for uniform in (False, True)
        )
        self._lists.addWidget(self._here)
        self._lists.addWidget(self._everywhere)
        top = row(self.whole_job, None, self.count, margin=theme.GAP)
        self.setLayout(layout := column(top, self._lists, self.notice))
        layout.setSpacing(0)
        self._refill = QTimer(self, singleShot=True)
        self._refill.timeout.connect(self._fill)
        self.whole_job.toggled.connect(self._fill)
        for signal in desk.checked, desk.resources_changed, self._workspace.settled:
            signal.connect(self._fill_soon)
        self._workspace.job_closed.connect(self._fill)
        self._workspace.changed.connect(self._check_confirmed)
        self._workspace.menu_providers.append(self._extend_menu)
        self._workspace.window.add_panel(tr("Checks"), self, "lower")
        self._add_commands()

    @property
    def cards(self) -> Cards[_Row]:
        return self._everywhere if self.whole_job.isChecked() else self._here

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def _add_commands(self) -> None:
        tools = Menu.TOOLS
        self._workspace.commands.add(
            Command(
                "checks.job",
                tr("Check the whole job"),
                self._show_job,
                tools,
                ("Shift+F7",),
                icon="list-checks",
                toolbar=tr("Checks"),
            ),
            Command("checks.next", tr("Next failed check"), partial(self._step, 1), tools, ("F4",)),
            Command(
                "checks.previous",
                tr("Previous failed check"),
                partial(self._step, -1),
                tools,
                ("Shift+F4",),
            ),
            Command("checks.ignore", tr("Ignore this check"), self._ignore, tools, ("Ctrl+I",)),
            Command(
                "checks.fix", tr("Fix spaces and repeats"), self._fix, tools, ("Ctrl+Shift+I",)
            ),
        )

    def _rows(self, index: int) -> list[_Row]:
        segment = self._workspace.job.segments[index]
        ignored = segment.marks.ignored_checks
        return [
            _Row(index, finding, bool(ignored) and finding.key in ignored)
            for finding in self._desk.findings(segment, ignored=True)
        ]

    def _open_findings(self) -> list[Finding]:
        """Return the current segment's findings, the nearest to the caret first."""
        start, end = self._workspace.selection

        def distance(finding: Finding) -> int:
            span = finding.target or (0, 0)
            return max(span[0] - start, end - span[1], 0)

        return sorted(self._desk.findings(self._workspace.segment), key=distance)

    def _check_confirmed(self, change: Change) -> None:
        """Tell of a fault in the segment that the translator has just left behind as done."""

        def tell(results: dict[int, Checked | None]) -> None:
            checked, ignored = results[segment.index], segment.marks.ignored_checks
            found = [f for f in checked.findings if f.key not in ignored] if checked else []
            if found and workspace.job.segments[segment.index] is segment:
                text = tr("Segment {number} fails a check ({key} goes back): {finding}").format(
                    number=number(segment.index + 1),
                    key=workspace.commands.key_text("checks.previous"),
                    finding=one_line(wording.describe_finding(found[0])),
                )
                workspace.say(text)

        workspace, segment = self._workspace, change.after[0]
        if change.name == "confirm" and self._desk.service.running:
            self._desk.ask("check", [segment.index], news=tell)

    def _fill_soon(self) -> None:
        if self.isVisible() and not self._refill.isActive():
            self._refill.start(_WHOLE_JOB_REFILL_MS if self.whole_job.isChecked() else _REFILL_MS)

    def _fill(self) -> None:
        desk, workspace = self._desk, self._workspace
        self._lists.setCurrentWidget(self.cards)
        if not workspace.has_job:
            self._here.show_items([])
            self._everywhere.show_items([])
            return
        indexes = sorted(desk.results) if self.whole_job.isChecked() else [workspace.index]
        rows = [each for index in indexes for each in self._rows(index)]
        empty = tr("No check fails in this segment. That does not mean that it is right.")
        if self.whole_job.isChecked():
            empty = tr("No check fails in this job.") if desk.all_checked else tr("Checking…")
        self.cards.show_items(rows, empty)
        failing = len(workspace.failed_checks)
        count = trn("{n} segment fails", "{n} segments fail", failing) if failing else ""
        self.count.setText(count if desk.all_checked else tr("Checking…"))
        self.notice.setText(wording.no_dictionary(workspace.job.pair.target))
        self.notice.setVisible(desk.lacks_dictionary and has_spelling(workspace.job.pair.target))

    def _render(self, card: _Row) -> str:
        text = one_line(wording.describe_finding(card.finding), 200)
        if card.ignored:
            return paragraph(tinted(tr("Ignored: {finding}").format(finding=text)))
        return paragraph(f"{tinted('◆', 'check')}  {escaped(text)}")

    def _render_place(self, card: _Row) -> str:
        segment = self._workspace.job.segments[card.segment]
        place = f"{number(card.segment + 1)}  {one_line(segment.target or segment.source)}"
        return self._render(card) + paragraph(tinted(place))

    def _show_job(self) -> None:
        self._desk.start()
        self.whole_job.setChecked(True)
        self._workspace.window.show_panel(self)
        self.cards.enter()

    def _go_to(self, card: _Row) -> None:
        length = len(self._workspace.job.segments[card.segment].target)
        now = (each.finding for each in self._rows(card.segment) if each.finding == card.finding)
        self._workspace.go_to(card.segment, next((f.target for f in now), None) or (length, length))
        self._workspace.explain(wording.describe_finding(card.finding))

    def _toggle(self, card: _Row) -> None:
        self._workspace.job.ignore_check(card.segment, card.finding.key, ignored=not card.ignored)
        self._fill()

    def _step(self, direction: int) -> None:
        """Go to the next segment with a failed check, round the end of the job."""
        workspace = self._workspace
        for segment in chain(workspace.following(direction), [workspace.segment]):
            if segment.index not in workspace.failed_checks:
                continue
            if rows := [each for each in self._rows(segment.index) if not each.ignored]:
                workspace.window.show_panel(self)
                self._go_to(rows[0])
                return
        workspace.say(tr("No check fails in these segments."))

    def _ignore(self) -> None:
        if findings := self._open_findings():
            self._toggle(_Row(self._workspace.index, findings[0], False))
            text = tr("Ignored: {finding}").format(finding=wording.describe_finding(findings[0]))
            self._workspace.say(text)
        else:
            self._workspace.explain(tr("No check fails in this segment."))

    def _fix(self) -> None:
        """Make every fix that is certain, as one step."""
        if not self._workspace.may_edit():
            return
        target = self._workspace.segment.target
        fixes = [(f.target, f.fix) for f in self._open_findings() if f.target and f.fix is not None]
        border = len(target)
        for (start, end), fix in sorted(fixes, reverse=True):
            if end <= border:
                target, border = target[:start] + fix + target[end:], start
        if not self._workspace.job.set_targets({self._workspace.index: target}, "fix"):
            self._workspace.explain(tr("Nothing here can be fixed automatically."))

    def _extend_menu(self, menu: QMenu, side: Side, offset: int) -> None:
        index = self._workspace.index
        for finding in self._desk.findings(self._workspace.segment):
            span = finding.source if side is Side.SOURCE else finding.target
            if span and span[0] <= offset <= span[1]:
                menu.addSection(menu_text(one_line(wording.describe_finding(finding), 60)))
                if finding.target and finding.fix is not None:
                    fix = partial(self._workspace.replace, *finding.target, finding.fix)
                    menu.addAction(tr("Fix"), fix)
                ignore = partial(self._toggle, _Row(index, finding, False))
                menu.addAction(tr("Ignore this check"), ignore)
