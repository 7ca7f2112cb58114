"""The current segment's changes against its MT, and the labels and HTER that follow from them."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QShowEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser, QToolButton, QWidget

from qeeditor.errors import UserError
from qeeditor.jobs.examples import LeftOut, why_left_out
from qeeditor.labels.diff import Piece, PieceKind
from qeeditor.text.languages import is_right_to_left
from qeeditor.text.markup import strip_tags
from qeeditor.ui import theme
from qeeditor.ui.background import Task, in_thread
from qeeditor.ui.labels.review import Review, labels_of, review
from qeeditor.ui.labels.tagview import TagView, paragraph
from qeeditor.ui.strings import tooltip, tr, trn
from qeeditor.ui.widgets import column, label, row
from qeeditor.ui.workspace import Workspace

_STANDING = {
    None: "",
    LeftOut.UNCONFIRMED: tr("These labels count once you confirm the segment."),
    LeftOut.LOCKED: tr("A locked segment gives no labels."),
    LeftOut.NO_MT: tr("This segment did not start as MT, so it gives no labels."),
    LeftOut.MEMORY: tr("A segment filled from memory gives no labels."),
    LeftOut.PROPAGATED: tr("A segment filled from a repeat gives no labels."),
}


class ChangesPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._task: Task | None = None
        self.summary = label(wrap=True)
        self.summary.setToolTip(
            tooltip(tr("HTER is the number of word edits, over the length of your version."))
        )
        self.changes = QTextBrowser()
        self.changes.setAccessibleName(tr("Your changes to the MT"))
        self.changes.setPlaceholderText(tr("Edit the MT, and your changes show here."))
        self.tags = TagView()
        self.tags.setAccessibleName(tr("The MT with its labels"))
        self.note = label(role="muted", wrap=True)
        self._buttons = row(label(tr("Label"), "muted"), None)
        self._buttons.setSpacing(0)
        for view in (self.changes, self.tags):
            view.setTabChangesFocus(True)
            view.setMinimumHeight(2 * view.fontMetrics().height())
        parts = self.summary, self.changes, self._buttons, self.tags, self.note
        layout = column(*parts, margin=theme.GAP)
        layout.setSpacing(theme.GAP // 2)
        self.setLayout(layout)
        workspace.current_changed.connect(self._forget)
        workspace.job_closed.connect(self._forget)
        workspace.settled.connect(self.refresh)
        workspace.job_info_changed.connect(self.refresh)

    def offer(self, commands: Mapping[str, str]) -> None:
        """Add a button for each command id. They leave the focus, and so the selection, alone."""
        for title, command_id in commands.items():
            action = self._workspace.commands.action(command_id)
            action.setIconText(title)
            made = QToolButton()
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            made.setDefaultAction(action)
            self._buttons.addWidget(made)

    def refresh(self) -> None:
        workspace = self._workspace
        self._stop()
        if workspace.has_job and self.isVisible():
            labels = labels_of(workspace.segment, workspace.job.info.pair)
            self._task = in_thread(self, partial(review, labels), self._display, self._explain)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._forget()
        self.refresh()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self.refresh()

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()

    def _forget(self) -> None:
        """Change the MT at once, or a selection in it would label another segment's words."""
        self._stop()
        if self._workspace.has_job and self.isVisible():
            self.tags.display(strip_tags(self._workspace.segment.mt), (), self._right_to_left)
        else:
            self.tags.display("", (), False)
        self.changes.clear()

    @property
    def _right_to_left(self) -> bool:
        return is_right_to_left(self._workspace.job.info.pair.target)

    def _display(self, found: Review) -> None:
        segment = self._workspace.segment
        self.summary.setText(_summary(found))
        self.note.setText(_STANDING[why_left_out(segment)])
        self.note.setVisible(bool(self.note.text()))
        self.tags.display(strip_tags(segment.mt), found.tagged, self._right_to_left)
        self.changes.clear()
        if any(piece.kind is not PieceKind.SAME for piece in found.pieces):
            cursor = QTextCursor(self.changes.document())
            cursor.setBlockFormat(paragraph(self._right_to_left))
            for piece in found.pieces:
                _insert(cursor, piece)

    def _explain(self, error: Exception) -> None:
        if not isinstance(error, UserError):
            raise error
        self.summary.setText(str(error))


def _summary(found: Review) -> str:
    spans = [tag.span for tag in found.tagged if tag.bad]
    gaps = sum(start == end for start, end in spans)
    parts = [
        tr("HTER {hter:.0%}").format(hter=found.hter),
        trn("{bad} of {n} word BAD", "{bad} of {n} words BAD", found.words).format(
            bad=len(spans) - gaps
        ),
        trn("{n} omission", "{n} omissions", gaps) if gaps else "",
    ]
    return "  ·  ".join(filter(None, parts))


def _insert(cursor: QTextCursor, piece: Piece) -> None:
    if piece.kind is not PieceKind.CHANGED:
        cursor.insertText(piece.after, QTextCharFormat())
        return
    removed, added = QTextCharFormat(), QTextCharFormat()
    removed.setFontStrikeOut(True)
    removed.setForeground(QColor(theme.colors().danger))
    added.setBackground(QColor(theme.colors().success_soft))
    added.setFontUnderline(True)
    _insert_words(cursor, piece.before, removed)
    if piece.before and piece.after:
        cursor.insertText(" ", QTextCharFormat())
    _insert_words(cursor, piece.after, added)


def _insert_words(cursor: QTextCursor, text: str, style: QTextCharFormat) -> None:
    """Leave the spaces at either end plain."""
    before, words, after = text.partition(text.strip() or " ")
    for part, shown in ((before, QTextCharFormat()), (words, style), (after, QTextCharFormat())):
        cursor.insertText(part, shown)
