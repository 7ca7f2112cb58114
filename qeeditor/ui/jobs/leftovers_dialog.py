"""Edits that a changed file could not take over: both sides of each conflict, and the orphans."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from qeeditor.jobs.carry_over import Leftover, leftovers, settle
from qeeditor.text.markup import readable, strip_tags
from qeeditor.ui import theme
from qeeditor.ui.jobs.dialog import JobDialog
from qeeditor.ui.strings import escaped, number, tr
from qeeditor.ui.widgets import ask, button, column, frame, label, row
from qeeditor.ui.workspace import Workspace


def show_leftovers(workspace: Workspace) -> None:
    if leftovers(workspace.store, workspace.job.id):
        LeftoversDialog(workspace).open()
    else:
        workspace.say(tr("No edits are left over from an earlier version of this file."))


class LeftoversDialog(JobDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Edits not carried over"))
        self._job = workspace.job
        self._listed: list[tuple[int, Leftover]] = []
        self.tree = QTreeWidget()
        self.tree.setRootIsDecorated(False)
        self.tree.setUniformRowHeights(True)
        self.tree.setAccessibleName(tr("Edits not carried over"))
        self.tree.setHeaderLabels([tr("Segment"), tr("What happened"), tr("Source")])
        self.tree.setColumnWidth(1, 220)
        self.tree.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.tree.itemSelectionChanged.connect(self._show_selected)
        self.mine, self.theirs = label(wrap=True), label(wrap=True)
        for text in (self.mine, self.theirs):
            text.setTextFormat(Qt.TextFormat.RichText)
        self._keep = button(tr("Keep &mine"), lambda: self._settle(lambda each: each.mine))
        self.take = button(tr("Take &theirs"), lambda: self._settle(lambda each: each.theirs))
        copy = button(tr("&Copy"), self._copy)
        mine = label(tr("Yours"), "muted"), self.mine, None, row(self._keep, copy, None)
        theirs = label(tr("In the new file"), "muted"), self.theirs, None, row(self.take, None)
        sides = row()
        for side in (mine, theirs):
            sides.addWidget(frame(column(*side, margin=12), "card"), 1)
        later = tr("What you leave here stays listed under File › Edits not carried over.")
        forget = button(tr("&Discard…"), self._ask_to_discard, "danger")
        layout = column(
            label(tr("Some of your edits do not fit the new file"), "heading"),
            self.tree,
            sides,
            row(label(later, "muted"), None, forget, button(tr("Close"), self.accept)),
            margin=theme.MARGIN,
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.resize(860, 480)
        self._reload()

    def _reload(self) -> None:
        place = max(0, self.tree.currentIndex().row())
        self.tree.clear()
        self._listed = list(leftovers(self._job.store, self._job.id).items())
        for _, each in self._listed:
            if each.index is None:
                about = ["–", tr("Removed, or its source changed")]
            elif self._job.segments[each.index].locked:
                about = [number(each.index + 1), tr("Now locked")]
            else:
                about = [number(each.index + 1), tr("Changed on both sides")]
            QTreeWidgetItem(self.tree, [*about, " ".join(readable(each.source).split())])
        if self._listed:
            self.tree.setCurrentIndex(self.tree.model().index(min(place, len(self._listed) - 1), 0))
            self.tree.setFocus()
        else:
            self.accept()

    def _selected(self) -> list[tuple[int, Leftover]]:
        return [self._listed[index.row()] for index in self.tree.selectionModel().selectedRows()]

    def _open_conflicts(self) -> list[tuple[int, int, Leftover]]:
        return [
            (id_, each.index, each)
            for id_, each in self._selected()
            if each.index is not None and not self._job.segments[each.index].locked
        ]

    def _show_selected(self) -> None:
        for _, each in self._selected()[:1]:
            comment = tr("Comment: {text}").format(text=each.comment) if each.comment else ""
            mine, theirs = escaped(each.mine), "–"
            if each.index is not None:
                mine, theirs = _contrasted(each, self._job.pair.target)
            self.mine.setText(f"{mine}<br>{escaped(comment)}" if comment else mine)
            self.theirs.setText(theirs)
        for choice in (self._keep, self.take):
            choice.setEnabled(bool(self._open_conflicts()))

    def _settle(self, side: Callable[[Leftover], str]) -> None:
        conflicts = self._open_conflicts()
        targets = {index: side(each) for _, index, each in conflicts}
        settle(self._job, targets, [id_ for id_, _, _ in conflicts])
        self._reload()

    def _copy(self) -> None:
        texts = (strip_tags(each.mine) for _, each in self._selected())
        QGuiApplication.clipboard().setText("\n".join(texts))

    def _ask_to_discard(self) -> None:
        def discard() -> None:
            settle(self._job, {}, [id_ for id_, _ in self._selected()])
            self._reload()

        ask(self, tr("Take the selected edits off this list for good?"), tr("&Discard"), discard)


def _contrasted(conflict: Leftover, language: str) -> tuple[str, str]:
    """Return both sides as rich text, each with the words that the other lacks marked."""
    from qeeditor.labels.diff import PieceKind, diff

    def shown(text: str, kind: PieceKind) -> str:
        if kind is not PieceKind.CHANGED or not text:
            return escaped(text)
        style = f"background:{theme.colors().warning_soft};text-decoration:underline"
        return f"<span style='{style}'>{escaped(text)}</span>"

    pieces = diff(readable(conflict.mine), readable(conflict.theirs), language)
    return (
        "".join(shown(piece.before, piece.kind) for piece in pieces),
        "".join(shown(piece.after, piece.kind) for piece in pieces),
    )
