"""Correct the languages of the open job."""

from PySide6.QtWidgets import QFormLayout

from qeeditor.errors import UserError
from qeeditor.jobs.catalog import set_languages
from qeeditor.text.languages import LanguagePair
from qeeditor.ui import theme
from qeeditor.ui.importing.pickers import LanguageBox
from qeeditor.ui.jobs.dialog import JobDialog
from qeeditor.ui.strings import tr
from qeeditor.ui.widgets import button, column, label, row
from qeeditor.ui.workspace import Workspace


class LanguagesDialog(JobDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Languages of this job"))
        self._source, self._target = LanguageBox(), LanguageBox()
        self._source.set_code(workspace.job.pair.source)
        self._target.set_code(workspace.job.pair.target)
        form = QFormLayout()
        form.addRow(tr("&Source"), self._source)
        form.addRow(tr("&Target"), self._target)
        about = label(
            tr("They choose the model, memory and spelling. The file keeps its own."), "muted"
        )
        change = button(tr("Change"), self._change, "primary")
        buttons = row(None, button(tr("Cancel"), self.reject), change)
        self.setLayout(column(form, about, buttons, margin=theme.MARGIN))

    def _change(self) -> None:
        workspace, pair = self._workspace, LanguagePair(self._source.code(), self._target.code())
        if not pair.known:
            raise UserError(tr("Choose both languages, by name or by a code such as pt-BR."))
        set_languages(workspace.store, workspace.job.id, pair)
        workspace.refresh_job()
        self.accept()
