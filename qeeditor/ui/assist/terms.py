"""The dialog that adds a term to the client's glossary."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QLineEdit

from qeeditor.formats.tbx import Term
from qeeditor.jobs.highlights import Follower
from qeeditor.text.markup import TagOffsets, strip_tags
from qeeditor.ui import theme
from qeeditor.ui.assist.desk import Desk
from qeeditor.ui.marks import Side
from qeeditor.ui.strings import tr
from qeeditor.ui.widgets import button, column, row
from qeeditor.ui.workspace import Workspace


class TermDialog(QDialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.workspace.window)
        self.setWindowTitle(tr("Add term"))
        self.setMinimumWidth(440)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._desk, workspace = desk, desk.workspace
        source = workspace.selected_text(Side.SOURCE) or _source_of_selection(workspace)
        self.source = QLineEdit(strip_tags(source).strip())
        self.target = QLineEdit(strip_tags(workspace.selected_text(Side.TARGET)).strip())
        self.note, self.forbidden = (
            QLineEdit(),
            QCheckBox(tr("The client &forbids this translation")),
        )
        form = QFormLayout()
        form.setSpacing(theme.GAP)
        form.addRow(tr("&Source term"), self.source)
        form.addRow(tr("&Translation"), self.target)
        form.addRow(tr("&Note"), self.note)
        form.addRow("", self.forbidden)
        self._add = button(tr("Add"), self._save, "primary")
        buttons = row(None, button(tr("Cancel"), self.reject), self._add)
        self.setLayout(column(form, buttons, margin=theme.MARGIN))
        for field in self.source, self.target:
            field.textChanged.connect(self._check)
        self._check()
        first = self.target if workspace.selected_text(Side.SOURCE) else self.source
        first.setFocus()
        first.selectAll()

    def _check(self) -> None:
        self._add.setEnabled(bool(self.source.text().strip() and self.target.text().strip()))

    def _save(self) -> None:
        source, target, note = (
            each.text().strip() for each in (self.source, self.target, self.note)
        )
        term = Term(source, target, self.forbidden.isChecked(), note)
        self._desk.ask("add_term", term, done=self._desk.terms_changed)
        self._desk.workspace.say(tr("“{term}” is now in the glossary.").format(term=source))
        self.accept()


def _source_of_selection(workspace: Workspace) -> str:
    """Return the source words that the model links with the selected words of the MT."""
    segment, prediction = workspace.segment, workspace.predictions.get(workspace.index)
    start, end = map(TagOffsets(segment.target).to_plain, workspace.selection)
    follower = Follower(strip_tags(segment.target), strip_tags(segment.mt))
    if not (prediction and start < end and (span := follower.follow((start, end)))):
        return ""
    phrases = (each for each in prediction.phrases if each.start < span[1] and span[0] < each.end)
    linked = sorted({words for phrase in phrases for words in phrase.source})
    return strip_tags(segment.source)[linked[0][0] : linked[-1][1]] if linked else ""
