"""The bar for find and replace, with a preview. It covers the segments that the grid lists."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QLineEdit, QToolButton, QWidget

from qeeditor.assist.search import Hit, Query, find, replaced
from qeeditor.errors import UserError
from qeeditor.jobs.segment import Segment
from qeeditor.text.markup import strip_tags
from qeeditor.ui import theme
from qeeditor.ui.assist.cards import Cards, changed, paragraph, tinted
from qeeditor.ui.background import Task, in_thread
from qeeditor.ui.commands import Command, Menu
from qeeditor.ui.marks import Mark, Side, Style
from qeeditor.ui.strings import escaped, number, tooltip, tr, trn
from qeeditor.ui.widgets import button, label, row
from qeeditor.ui.workspace import Workspace

_PAUSE_MS = 150
_CONTEXT = 45
_PREVIEW_HEIGHT = 144


class FindBar(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._hits: list[Hit] = []
        self._searched: list[Segment] = []
        """The job's segments as they were when `_hits` were found."""
        self._side = Side.TARGET
        self._task: Task | None = None
        self._then: list[Callable[[], None]] = []
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._search)
        self._build()
        workspace.window.add_bar(self)
        workspace.mark_providers.append(self._marks)
        workspace.job_closed.connect(self._forget)
        workspace.changed.connect(self._search_soon)
        workspace.rows_changed.connect(self._search_soon)
        edit = Menu.EDIT
        workspace.commands.add(
            Command(
                "find.open",
                tr("Find…"),
                partial(self._open, replacing=False),
                edit,
                ("Ctrl+F",),
                icon="search",
                toolbar=tr("Find"),
            ),
            Command(
                "find.replace",
                tr("Replace…"),
                partial(self._open, replacing=True),
                edit,
                ("Ctrl+H",),
                icon="replace",
            ),
            Command("find.next", tr("Find next"), partial(self._step, 1), edit, ("F3",)),
            Command(
                "find.previous", tr("Find previous"), partial(self._step, -1), edit, ("Shift+F3",)
            ),
        )

    def _build(self) -> None:
        self.setProperty("role", "bar")
        self.text, self.replacement = (
            self._field(name) for name in (tr("Find"), tr("Replace with"))
        )
        options = tr("Match &case"), tr("Whole &word"), tr("Re&gex"), tr("In s&ource")
        self._options = [QCheckBox(option) for option in options]
        for option in self._options:
            option.toggled.connect(self._search_soon)
            option.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # Its key leaves the caret in the field.
        self.status = label(role="muted")
        self.preview = Cards[Hit](tr("Preview"), self._render, choose=self._go_to, uniform=True)
        self.preview.setFixedHeight(_PREVIEW_HEIGHT)
        self._buttons = QWidget()
        self._buttons.setLayout(
            row(
                button(tr("&Replace"), lambda: self._when_found(self._replace_one)),
                button(tr("Replace &all"), lambda: self._when_found(self._replace_all)),
                None,
            )
        )
        moves = row(
            self.status,
            *self._options,
            _tool("chevron-up", tr("Find previous"), partial(self._step, -1)),
            _tool("chevron-down", tr("Find next"), partial(self._step, 1)),
            _tool("x", tr("Close"), self._close),
        )
        grid = QGridLayout(self)
        grid.setContentsMargins(theme.GAP, theme.GAP, theme.GAP, theme.GAP)
        grid.setColumnStretch(0, 1)
        grid.addWidget(self.text, 0, 0)
        grid.addLayout(moves, 0, 1)
        grid.addWidget(self.replacement, 1, 0)
        grid.addWidget(self._buttons, 1, 1)
        grid.addWidget(self.preview, 2, 0, 1, 2)
        QWidget.setTabOrder(self.text, self.replacement)

    def _field(self, name: str) -> QLineEdit:
        field = QLineEdit(placeholderText=name)
        field.setMinimumWidth(160)
        field.setAccessibleName(name)
        field.textChanged.connect(self._search_soon)
        return field

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        elif event.key() not in {Qt.Key.Key_Return, Qt.Key.Key_Enter}:
            super().keyPressEvent(event)
        elif self.replacement.hasFocus():
            self._when_found(self._replace_one)
        else:
            self._step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)

    def _open(self, *, replacing: bool) -> None:
        selected = strip_tags(self._workspace.selected_text(Side.TARGET))
        if selected and not self._selected_hit():
            self.text.setText(selected)
        for part in self.replacement, self._buttons, self.preview:
            part.setVisible(replacing)
        in_source = self._options[-1]
        in_source.setChecked(in_source.isChecked() and not replacing)
        in_source.setEnabled(not replacing)
        self.show()
        self.text.setFocus()
        self.text.selectAll()
        self._search_soon()

    def _close(self) -> None:
        self.hide()
        self._workspace.redraw()
        self._workspace.focus_editor()

    def _forget(self) -> None:
        self.hide()
        self.text.clear()
        self.replacement.clear()
        self._stop()
        self._then.clear()
        self._hits, self._searched = [], []
        self.preview.show_items([])

    # Searching

    def _search_soon(self) -> None:
        if not self.isHidden():
            self._stop()
            self._pause.start()

    def _stop(self) -> None:
        self._pause.stop()
        if self._task:
            self._task.cancel()
        self._task = None

    def _when_found(self, then: Callable[[], None]) -> None:
        """Act on hits that are up to date."""
        self._then.append(then)
        if self._pause.isActive() or self.isHidden():
            self._search()
        self._go_on()

    def _go_on(self) -> None:
        while self._then and not (self._task or self._pause.isActive()):
            self._then.pop(0)()

    def _search(self) -> None:
        self._stop()
        segments, rows = list(self._workspace.job.segments), self._workspace.rows
        query = Query(self.text.text(), *(option.isChecked() for option in self._options))
        replacement = self.replacement.text() if self.replacement.isVisible() else ""
        self._task = in_thread(
            self,
            lambda: find((segments[index] for index in sorted(rows)), query, replacement),
            partial(self._show, segments, query),
            partial(self._refuse, query),
        )

    def _show(self, segments: list[Segment], query: Query, hits: list[Hit]) -> None:
        self._task, self._searched, self._hits = None, segments, hits
        self._side = Side.SOURCE if query.in_source else Side.TARGET
        self.status.setText(trn("{n} match", "{n} matches", len(hits)) if query.text else "")
        self.preview.show_items(hits, tr("Every replacement is shown here before it is made."))
        self._workspace.redraw()
        self._go_on()

    def _refuse(self, query: Query, error: Exception) -> None:
        self._then.clear()
        self._show([], query, [])
        if not isinstance(error, UserError):
            raise error
        self.status.setText(tr("Cannot search"))
        self.preview.show_items([], str(error))
        self._workspace.say(str(error))

    def _marks(self, segment: Segment, side: Side) -> Iterator[Mark]:
        if self.isHidden() or side is not self._side or not self._hits:
            return
        if side is Side.SOURCE or self._searched[segment.index].target == segment.target:
            first = bisect_left(self._hits, segment.index, key=lambda hit: hit.index)
            after = bisect_right(self._hits, segment.index, key=lambda hit: hit.index)
            yield from (Mark(hit.start, hit.end, Style.FOUND) for hit in self._hits[first:after])

    def _render(self, hit: Hit) -> str:
        segment = self._searched[hit.index]
        text = segment.source if self._side is Side.SOURCE else segment.target
        before, old, after, new = (
            strip_tags(part).replace("\n", " ")
            for part in (text[: hit.start], text[hit.start : hit.end], text[hit.end :], hit.new)
        )
        before = before if len(before) <= _CONTEXT else "…" + before[-_CONTEXT:]
        place = number(hit.index + 1)
        if segment.locked:
            line = tr("{number}  Locked, so it stays: {text}")
            return paragraph(tinted(line.format(number=place, text=before + old + after[:200])))
        change = changed(old, new)
        return paragraph(f"{tinted(place)}  {escaped(before)}{change}{escaped(after[:200])}")

    # Moving and replacing

    def _step(self, direction: int) -> None:
        if self.text.text():
            self._when_found(partial(self._move, direction))
        else:
            self._open(replacing=False)

    def _move(self, direction: int) -> None:
        if not self._hits:
            self._workspace.say(tr("“{text}” was not found.").format(text=self.text.text()))
            return
        index, (start, end) = self._workspace.index, self._workspace.selection
        if self._side is Side.SOURCE:
            here = index, 0 if direction < 0 else len(self._workspace.segment.source) + 1
        else:
            here = index, start if direction < 0 else max(end, start + bool(self._selected_hit()))
        after = bisect_left(self._hits, here, key=lambda hit: (hit.index, hit.start))
        row = (after - (direction < 0)) % len(self._hits)
        self.preview.select(row)
        self._go_to(self._hits[row])
        place = tr("{row} of {count}").format(row=number(row + 1), count=number(len(self._hits)))
        self.status.setText(place)

    def _go_to(self, hit: Hit) -> None:
        span = (hit.start, hit.end) if self._side is Side.TARGET else (0, 0)
        self._workspace.go_to(hit.index, span, focus=False)

    def _selected_hit(self) -> Hit | None:
        here = self._workspace.index, *self._workspace.selection
        row = bisect_left(self._hits, here, key=lambda hit: (hit.index, hit.start, hit.end))
        return next(
            (h for h in self._hits[row : row + 1] if (h.index, h.start, h.end) == here), None
        )

    def _replace_one(self) -> None:
        """Replace the selected match, if there is one, and select the next."""
        workspace = self._workspace
        if (hit := self._selected_hit()) and not workspace.segment.locked:
            workspace.job.set_targets(replaced(self._searched, [hit]))
            workspace.go_to(hit.index, (hit.start + len(hit.new),) * 2, focus=False)
        self._then.insert(0, partial(self._move, 1))

    def _replace_all(self) -> None:
        change = self._workspace.job.set_targets(replaced(self._searched, self._hits))
        text = trn("Replaced in {n} segment.", "Replaced in {n} segments.", len(change.after))
        if reopened := sum(segment.confirmed for segment in change.before):
            text += " " + trn("{n} needs confirming again.", "{n} need confirming again.", reopened)
        self._workspace.say(text)


def _tool(icon: str, name: str, clicked: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setIcon(theme.icon(icon))
    made.setToolTip(tooltip(name))
    made.setAccessibleName(name)
    made.clicked.connect(lambda: clicked())
    return made
