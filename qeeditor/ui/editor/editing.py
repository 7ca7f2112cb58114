"""The commands that change the current segment or move to another."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog

from qeeditor.formats.document import State
from qeeditor.jobs.history import difference
from qeeditor.jobs.job import Change
from qeeditor.text.markup import TagKind, parse_placeholder, placeholder, tags_in
from qeeditor.ui.commands import Command, Menu
from qeeditor.ui.strings import number, tr, trn
from qeeditor.ui.workspace import Workspace


class Editing:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def add_commands(self) -> None:
        workspace, add = self._workspace, self._workspace.commands.add
        edit, segment = partial(Command, menu=Menu.EDIT), partial(Command, menu=Menu.SEGMENT)
        add(
            edit(
                "edit.undo",
                tr("Undo"),
                lambda: self._show(workspace.job.undo()),
                keys=("Ctrl+Z",),
                icon="undo-2",
            ),
            edit(
                "edit.redo",
                tr("Redo"),
                lambda: self._show(workspace.job.redo()),
                keys=("Ctrl+Y", "Ctrl+Shift+Z"),
                icon="redo-2",
            ),
        )
        add(
            edit("edit.tag", tr("Insert next missing tag"), self._insert_tag, keys=("F8",)),
            edit(
                "edit.no_break_space",
                tr("Insert no-break space"),
                lambda: workspace.insert("\u00a0"),
                keys=("Ctrl+Shift+Space",),
            ),
            edit(
                "edit.tab",
                tr("Insert tab character"),
                lambda: workspace.insert("\t"),
                keys=("Ctrl+Tab",),
                in_editor=True,
            ),
        )
        add(
            segment(
                "segment.confirm",
                tr("Confirm and go on"),
                self._confirm,
                keys=("Ctrl+Return",),
                icon="check",
                toolbar=tr("Confirm"),
            ),
            segment(
                "segment.unconfirm",
                tr("Unconfirm"),
                lambda: self._edit(workspace.job.unconfirm),
                keys=("Ctrl+U",),
            ),
            segment(
                "segment.propagate",
                tr("Fill repetitions on confirming"),
                workspace.focus_editor,
                checked=True,
            ),
        )
        add(
            segment(
                "segment.copy_source",
                tr("Copy source to target"),
                lambda: self._edit(workspace.job.copy_source),
                keys=("Ctrl+Ins",),
            ),
            segment(
                "segment.restore",
                tr("Restore the MT"),
                lambda: self._edit(workspace.job.restore_mt),
                keys=("Ctrl+Shift+M",),
                icon="history",
            ),
            segment(
                "segment.comment",
                tr("Comment…"),
                self._comment,
                keys=("Ctrl+M",),
                icon="message-square",
            ),
        )
        add(
            segment("segment.next", tr("Next segment"), lambda: self.move(1), keys=("Ctrl+Down",)),
            segment(
                "segment.previous", tr("Previous segment"), lambda: self.move(-1), keys=("Ctrl+Up",)
            ),
            segment(
                "segment.first",
                tr("First segment"),
                lambda: self.move(-len(workspace.rows)),
                keys=("Ctrl+Home",),
            ),
            segment(
                "segment.last",
                tr("Last segment"),
                lambda: self.move(len(workspace.rows)),
                keys=("Ctrl+End",),
            ),
            segment("segment.go_to", tr("Go to segment…"), self._ask_for_segment, keys=("Ctrl+G",)),
        )

    def move(self, distance: int) -> None:
        workspace = self._workspace
        if (here := workspace.position_of(workspace.index)) is not None:
            there = max(0, min(here + distance, len(workspace.rows) - 1))
            workspace.go_to(workspace.rows[there], workspace.selection if there == here else (0, 0))

    def _edit(self, operation: Callable[[int], object]) -> None:
        if self._workspace.may_edit():
            operation(self._workspace.index)
            self._workspace.focus_editor()

    def _confirm(self) -> None:
        workspace, commands = self._workspace, self._workspace.commands
        if not workspace.rows:
            return
        if not workspace.segment.locked:
            propagate = commands.is_on("segment.propagate")
            change = workspace.job.confirm(workspace.index, propagate=propagate)
            if filled := sum(index != workspace.index for index in change.indexes):
                workspace.say(trn("Filled {n} repetition.", "Filled {n} repetitions.", filled))
        # Some tools mark raw MT as translated. Whoever confirms such a segment means to see them.
        reviewing = workspace.segment.unit.state is State.CONFIRMED and not workspace.segment.locked
        to_do = (
            each
            for each in workspace.following()
            if not (each.locked or each.confirmed_here) and (reviewing or not each.confirmed)
        )
        if following := next(to_do, None):
            workspace.go_to(following.index)
        elif workspace.job.done < len(workspace.job.segments):
            workspace.say(tr("All the segments in this filter are confirmed."))
        else:
            message = tr("All segments are confirmed. Deliver with {key}.")
            workspace.say(message.format(key=commands.key_text("file.deliver")))

    def _show(self, change: Change) -> None:
        """Go to what was undone or redone."""
        if change:
            old, new = change.before[0], change.after[0]
            *_, end = difference(old.target, new.target)
            self._workspace.go_to(new.index, (0, 0) if old.target == new.target else (end, end))

    def _insert_tag(self) -> None:
        """Insert at the caret, or put a missing pair around the selection."""
        workspace, segment = self._workspace, self._workspace.segment
        missing = Counter(tags_in(segment.source)) - Counter(tags_in(segment.target))
        if not missing:
            workspace.explain(tr("No tag is missing."))
            return
        tag, (start, end) = next(iter(missing)), workspace.selection
        tag_number, kind = parse_placeholder(tag)
        closing = placeholder(tag_number, TagKind.CLOSE)
        if start < end and kind is TagKind.OPEN and closing in missing:
            workspace.insert(tag + segment.target[start:end] + closing)
        else:
            at = end if kind is TagKind.CLOSE else start
            workspace.replace(at, at, tag)

    def _comment(self) -> None:
        if not self._workspace.rows:
            return
        job, segment = self._workspace.job, self._workspace.segment
        dialog = self._dialog(tr("Comment"), tr("Your comment on segment {n}:"), segment.index + 1)
        dialog.setTextValue(segment.marks.comment)
        dialog.textValueSelected.connect(lambda text: job.comment(segment.index, text.strip()))
        dialog.resize(480, 0)
        dialog.open()

    def _ask_for_segment(self) -> None:
        workspace, count = self._workspace, len(self._workspace.job.segments)
        dialog = self._dialog(tr("Go to segment"), tr("Segment number, from 1 to {n}:"), count)
        dialog.setIntRange(1, count)
        dialog.setIntValue(workspace.index + 1)
        dialog.intValueSelected.connect(lambda chosen: workspace.go_to(chosen - 1))
        dialog.open()

    def _dialog(self, title: str, prompt: str, n: int) -> QInputDialog:
        dialog = QInputDialog(self._workspace.window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(title)
        dialog.setLabelText(prompt.format(n=number(n)))
        return dialog
