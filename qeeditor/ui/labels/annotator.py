"""The commands that override derived labels.

They act on the selection in the target, or in the panel's MT while that has the focus.
"""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QInputDialog

from qeeditor.errors import UserError
from qeeditor.labels import annotating
from qeeditor.labels.annotating import Place
from qeeditor.labels.example import Annotation
from qeeditor.labels.tags import Labels
from qeeditor.text.markup import TagOffsets, strip_tags
from qeeditor.ui.commands import Command, Menu
from qeeditor.ui.labels.panel import ChangesPanel
from qeeditor.ui.labels.review import labels_of
from qeeditor.ui.marks import Side
from qeeditor.ui.strings import tr
from qeeditor.ui.workspace import Workspace


class Annotator(QObject):
    def __init__(self, workspace: Workspace, panel: ChangesPanel) -> None:
        super().__init__(workspace)
        self._workspace, self._panel = workspace, panel
        self._moving: Place | None = None
        workspace.current_changed.connect(self._drop_move)
        panel.tags.escaped.connect(self._leave)
        panel.tags.entered.connect(self._finish_move)

    def commands(self) -> list[Command]:
        table = (
            ("select", tr("Select in the MT"), self._enter, ("Ctrl+Shift+A",)),
            ("bad", tr("Label as BAD"), self._bad, ("Ctrl+B",)),
            ("ok", tr("Clear the label (OK)"), self._ok, ("Ctrl+Shift+K",)),
            ("missing", tr("Label words as missing…"), self._missing, ("Ctrl+Shift+G",)),
            ("move", tr("Label as out of order"), self._move, ("Ctrl+Shift+D",)),
            ("reset", tr("Remove my labels from the segment"), self._reset, ()),
        )
        return [
            Command(f"labels.{name}", title, run, Menu.SEGMENT, keys, submenu=tr("Labels"))
            for name, title, run, keys in table
        ]

    def _enter(self) -> None:
        self._workspace.window.show_panel(self._panel)
        self._panel.tags.setFocus()

    def _leave(self) -> None:
        self._drop_move()
        self._workspace.focus_editor()

    def _bad(self) -> None:
        self._apply(annotating.marked_bad(*self._selected()))

    def _ok(self) -> None:
        self._apply(annotating.marked_ok(*self._selected()))

    def _missing(self) -> None:
        labels, place = self._selected()
        derived = " ".join(labels.missing_words().get(place.gap, ()))
        typed = "" if self._in_panel else strip_tags(self._workspace.selected_text(Side.TARGET))
        dialog = QInputDialog(self._workspace.window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(tr("Omission"))
        dialog.setLabelText(tr("Which words does the MT lack here?"))
        dialog.setTextValue(typed or derived)
        dialog.textValueSelected.connect(
            lambda text: self._apply(annotating.marked_missing(labels, place, text))
        )
        dialog.open()

    def _move(self) -> None:
        """Take the words first, and their right place at the second call or at Enter."""
        if self._moving:
            self._finish_move()
            return
        labels, place = self._selected()
        annotating.selected_words(labels, place)  # Refuses an empty selection now.
        self._moving = place
        self._enter()
        self._workspace.say(tr("Put the caret where these words belong, and press Enter."))

    def _finish_move(self) -> None:
        if self._moving:
            labels, destination = self._selected()
            self._apply(annotating.marked_moved(labels, self._moving, destination))

    def _drop_move(self) -> None:
        self._moving = None

    def _reset(self) -> None:
        self._apply([])

    @property
    def _in_panel(self) -> bool:
        # Not `hasFocus`, which is false while a menu or the palette runs the command.
        return self._workspace.window.focusWidget() is self._panel.tags

    def _selected(self) -> tuple[Labels, Place]:
        workspace = self._workspace
        labels = labels_of(workspace.segment, workspace.job.info.pair)
        if workspace.segment.locked or not labels.mt_tokens:
            raise UserError(tr("Only MT that you may edit can be labelled."))
        if self._in_panel:
            return labels, Place.in_mt(labels, self._panel.tags.selection)
        start, end = map(TagOffsets(workspace.segment.target).to_plain, workspace.selection)
        return labels, Place.in_post_edit(labels, (start, end))

    def _apply(self, annotations: list[Annotation]) -> None:
        self._drop_move()
        self._workspace.job.annotate(self._workspace.index, annotations)
        self._workspace.window.show_panel(self._panel)
