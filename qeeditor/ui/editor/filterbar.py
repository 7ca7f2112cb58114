"""Which segments the grid lists, and in which order."""

from bisect import insort
from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QToolButton

from qeeditor.assist.checks.finding import CheckKind
from qeeditor.assist.filtering import Filter, Status, matching
from qeeditor.assist.summary import HEAVY_FROM, LIGHT_BELOW
from qeeditor.ui import theme
from qeeditor.ui.commands import Command, Menu
from qeeditor.ui.editor.facts import ORIGINS
from qeeditor.ui.strings import number, tr
from qeeditor.ui.widgets import label, row
from qeeditor.ui.workspace import Workspace

_TYPING_MS = 150
_WORST_FIRST = "view.worst_first"
_STATES = {
    tr("Unconfirmed"): Status.UNCONFIRMED,
    tr("Confirmed"): Status.CONFIRMED,
    tr("Edited"): Status.EDITED,
    tr("Unedited"): Status.UNEDITED,
    tr("Empty"): Status.EMPTY,
    tr("Locked"): Status.LOCKED,
    tr("With a note or comment"): Status.COMMENTED,
}
_RISKS = {tr("Medium or heavy"): LIGHT_BELOW, tr("Heavy"): HEAVY_FROM}
_CHECKS = {
    tr("Any failed check"): frozenset(CheckKind),
    tr("Numbers"): frozenset({CheckKind.NUMBER}),
    tr("Tags"): frozenset({CheckKind.TAG}),
    tr("Placeholders"): frozenset({CheckKind.PLACEHOLDER}),
    tr("URLs"): frozenset({CheckKind.URL}),
    tr("Terms"): frozenset({CheckKind.TERM}),
    tr("Untranslated"): frozenset({CheckKind.UNTRANSLATED}),
    tr("Repeated words"): frozenset({CheckKind.REPEATED_WORD}),
    tr("Spacing"): frozenset({CheckKind.SPACING}),
    tr("End punctuation"): frozenset({CheckKind.END_PUNCTUATION}),
    tr("Length"): frozenset({CheckKind.LENGTH}),
    tr("Inconsistent"): frozenset({CheckKind.INCONSISTENT}),
}


class _Choice[T](QComboBox):
    """Its first entry is its name, and chooses nothing."""

    def __init__(self, name: str, options: Mapping[str, T]) -> None:
        super().__init__()
        self._values = [None, *options.values()]
        self.addItems([name, *options])
        self.setAccessibleName(name)
        self.setMinimumContentsLength(9)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.view().setMinimumWidth(200)

    @property
    def value(self) -> T | None:
        return self._values[self.currentIndex()]


class FilterBar(QFrame):
    """The list is made when the filter is set, so that no row vanishes while it is being edited."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._awaits_model = False
        self.setProperty("role", "bar")
        self._text = QLineEdit(placeholderText=tr("Filter by text"), clearButtonEnabled=True)
        self._text.setAccessibleName(tr("Filter by text"))
        self._state = _Choice(tr("Any state"), _STATES)
        self._risk = _Choice(tr("Any effort"), _RISKS)
        self._origin = _Choice(tr("Any origin"), {long: key for key, (_, long) in ORIGINS.items()})
        self._check = _Choice(tr("Checks"), _CHECKS)
        self._choices = (self._state, self._risk, self._origin, self._check)
        self._count = label(role="muted")
        close = QToolButton()
        close.setIcon(theme.icon("x"))
        close.setAccessibleName(tr("Remove the filter"))
        self.setLayout(row(self._text, *self._choices, self._count, close, margin=theme.GAP))

        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(self._apply)
        self._text.textChanged.connect(lambda: self._typing.start())
        self._text.returnPressed.connect(self._enter_grid)
        for choice in self._choices:
            choice.currentIndexChanged.connect(lambda: self._apply())
        close.clicked.connect(self._remove)
        context = Qt.ShortcutContext.WidgetWithChildrenShortcut
        QShortcut(Qt.Key.Key_Escape, self, self._remove, context=context)
        view = partial(Command, menu=Menu.VIEW)
        workspace.commands.add(
            view(
                "view.filter",
                tr("Filter…"),
                self._open,
                keys=("Ctrl+Shift+F",),
                icon="funnel",
                toolbar=tr("Filter"),
            ),
            view(
                _WORST_FIRST,
                tr("Worst segments first"),
                self._sort,
                keys=("Ctrl+Shift+W",),
                icon="arrow-down-wide-narrow",
                toolbar=tr("Worst first"),
                checked=False,
            ),
        )
        workspace.job_opened.connect(self._reset)
        workspace.job_closed.connect(self._reset)
        workspace.filter_lifted.connect(self._reset)
        workspace.predictions.arrived.connect(self._complete)

    def _open(self) -> None:
        self.show()
        self._text.setFocus()
        self._text.selectAll()

    def _enter_grid(self) -> None:
        if self._typing.isActive():
            self._apply()
        self._workspace.focus_editor()

    def _sort(self) -> None:
        self._apply()
        if self._workspace.rows and self._workspace.commands.is_on(_WORST_FIRST):
            self._workspace.go_to(self._workspace.rows[0])

    def _apply(self, *, keep_current: bool = False) -> None:
        self._typing.stop()
        workspace, wanted = self._workspace, self._wanted()
        segments, efforts = workspace.job.segments, workspace.predictions.efforts
        worst_first = workspace.commands.is_on(_WORST_FIRST)
        rows = matching(segments, wanted, risks=efforts, failed_checks=workspace.failed_checks)
        if keep_current and workspace.rows and workspace.index not in rows:
            insort(rows, workspace.index)
        if worst_first:
            rows.sort(
                key=lambda index: -1 if segments[index].confirmed_here else efforts.get(index, 0),
                reverse=True,
            )
        by_risk = worst_first or wanted.min_risk is not None
        self._awaits_model = by_risk and workspace.predictions.pending > 0
        if self._awaits_model:
            workspace.say(tr("The model is still reading. The list is made again when it is done."))
        count = tr("{shown} of {all}").format(shown=number(len(rows)), all=number(len(segments)))
        self._count.setText(count)
        workspace.show_rows(rows)
        if rows and workspace.position_of(workspace.index) is None:
            workspace.go_to(rows[0], focus=False)

    def _wanted(self) -> Filter:
        return Filter(
            self._text.text(),
            self._state.value,
            self._origin.value,
            self._risk.value,
            self._check.value or frozenset(),
        )

    def _complete(self) -> None:
        if self._awaits_model and not self._workspace.predictions.pending:
            self._apply(keep_current=True)  # Or the next key press lands in another segment.

    def _remove(self) -> None:
        self._clear()
        self._apply()
        self._workspace.focus_editor()

    def _reset(self) -> None:
        self._clear()
        self._workspace.commands.action(_WORST_FIRST).setChecked(False)

    def _clear(self) -> None:
        for choice in self._choices:
            with QSignalBlocker(choice):
                choice.setCurrentIndex(0)
        self._text.clear()
        self._typing.stop()
        self._count.clear()
        self._awaits_model = False
        self.hide()
