"""The dialog that exports a job's or a client's confirmed segments as a corpus."""

from enum import StrEnum
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QProgressBar,
    QWidget,
)

from qeeditor.errors import UserError
from qeeditor.formats.corpora.kinds import CorpusFormat
from qeeditor.jobs.delivery import folder_for_output
from qeeditor.jobs.exporting import ExportOptions, export_stored, suggested_name
from qeeditor.labels.phrases import Labelling
from qeeditor.phrases.kinds import Segmentation
from qeeditor.ui import theme
from qeeditor.ui.background import Task, in_process
from qeeditor.ui.file_dialogs import choose_path, documents_folder
from qeeditor.ui.strings import shortened, tr, trn
from qeeditor.ui.widgets import ask, button, column, label, row
from qeeditor.ui.workspace import Workspace

_FORMATS = {
    CorpusFormat.JSONL: (
        tr("JSON lines"),
        tr("Texts, labels and whether each is derived or yours, and what was highlighted."),
    ),
    CorpusFormat.MLQE_PE: (
        tr("MLQE-PE (OpenKiwi)"),
        tr("A folder of line files: word, gap and source tags, HTER and word alignments."),
    ),
    CorpusFormat.PHRASES: (
        tr("WMT phrase level"),
        tr("A folder of line files: the phrases, and a tag for each."),
    ),
    CorpusFormat.SPANS: (
        tr("WMT23 error spans"),
        tr("A table of character offsets, with the sources in a file beside it."),
    ),
    CorpusFormat.BRAT: (tr("BRAT"), tr("A folder of texts with stand-off annotations.")),
    CorpusFormat.TMX: (
        tr("TMX memory"),
        tr("Sources and post-edits without inline tags, each with its raw MT."),
    ),
    CorpusFormat.HANDOFF: (
        tr("Hand-off file"),
        tr("For a colleague who pools a team's work, or retrains on it, in qeeditor."),
    ),
}
_SEGMENTATIONS = {
    Segmentation.EDIT: tr("At your edits, up to five words"),
    Segmentation.EDIT_UNLIMITED: tr("At your edits, any length"),
    Segmentation.SCORE: tr("As the bundled model cuts them"),
    Segmentation.CHUNK: tr("Syntactic chunks"),
    Segmentation.SOURCE: tr("By decoding the source"),
    Segmentation.TARGET: tr("By decoding the MT"),
    Segmentation.TARGET_DATA: tr("By decoding the MT, and at your edits"),
}
_LABELLINGS = {
    Labelling.SUPER_PESSIMISTIC: tr("Any of its words is (super-pessimistic)"),
    Labelling.PESSIMISTIC: tr("30% of its words are (pessimistic)"),
    Labelling.OPTIMISTIC: tr("Most of its words are (optimistic)"),
}
_WITH_TIME = {CorpusFormat.JSONL, CorpusFormat.HANDOFF}
_LAST_FORMAT = "export/format"


class ExportDialog(QDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Export labelled corpus"))
        self.setMinimumWidth(560)
        self._workspace, self._job = workspace, workspace.job.info
        self._folder = folder_for_output(workspace.job, documents_folder())
        self._task: Task | None = None

        self.extent = QComboBox()
        self.extent.addItem(tr("This job"))
        if client := self._job.scope.client:
            self.extent.addItem(tr("All work for {client}").format(client=shortened(client, 30)))
        self.format = _choice({each: title for each, (title, _) in _FORMATS.items()})
        last = self.format.findData(workspace.settings.value(_LAST_FORMAT))
        self.format.setCurrentIndex(max(last, 0))
        self.about = label(role="muted", wrap=True)
        self.segmentation, self.labelling = _choice(_SEGMENTATIONS), _choice(_LABELLINGS)
        self.editing_time = QCheckBox(tr("Include my editing &time for each segment"))
        self.path = QLineEdit()
        self.path.setAccessibleName(tr("Save as"))
        self.progress = QProgressBar()
        self.progress.hide()
        self.outcome = label(wrap=True)
        self._export = button(tr("Export"), self._confirm, "primary")
        self._close = button(tr("Cancel"), self.reject)

        self._fields = QWidget()
        self._form = QFormLayout(self._fields)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setSpacing(theme.GAP)
        self._form.addRow(tr("&Format"), self.format)
        self._form.addRow("", self.about)
        self._form.addRow(tr("&Confirmed segments of"), self.extent)
        self._form.addRow(tr("Cut &phrases"), self.segmentation)
        self._form.addRow(tr("A phrase is &BAD if"), self.labelling)
        self._form.addRow(tr("Save as"), row(self.path, button(tr("Browse…"), self._browse)))
        self._form.addRow("", self.editing_time)
        buttons = row(None, self._close, self._export)
        parts = self._fields, self.progress, self.outcome, None, buttons
        self.setLayout(column(*parts, margin=theme.MARGIN))

        self._suggested = ""
        self.format.currentIndexChanged.connect(self._adapt)
        self.extent.currentIndexChanged.connect(self._adapt)
        self._adapt()
        self.format.setFocus()

    def reject(self) -> None:
        if self._task:
            self._task.cancel()
        super().reject()

    @property
    def _format(self) -> CorpusFormat:
        return CorpusFormat(self.format.currentData())

    @property
    def _whole_client(self) -> bool:
        return self.extent.currentIndex() > 0

    def _adapt(self) -> None:
        chosen = self._format
        self.about.setText(_FORMATS[chosen][1])
        for field in (self.segmentation, self.labelling):
            self._form.setRowVisible(field, chosen is CorpusFormat.PHRASES)
        self._form.setRowVisible(self.editing_time, chosen in _WITH_TIME)
        if self.path.text() == self._suggested:
            self._suggested = str(
                self._folder / suggested_name(self._job, chosen, self._whole_client)
            )
            self.path.setText(self._suggested)

    def _browse(self) -> None:
        mode = (
            QFileDialog.FileMode.AnyFile if self._format.suffix else QFileDialog.FileMode.Directory
        )
        start = Path(self.path.text()) if self._format.suffix else self._folder
        choose_path(self, self.windowTitle(), start, self._chosen, mode)

    def _chosen(self, path: Path) -> None:
        # A folder of the user's is no place for loose corpus files.
        inside = not self._format.suffix and any(path.glob("*"))
        self.path.setText(str(path / Path(self._suggested).name if inside else path))

    def _confirm(self) -> None:
        if not self.path.text().strip():
            self._tell(tr("Say where to save the corpus."))
            return
        path = self._folder / Path(self.path.text().strip()).expanduser()
        if path.is_file() or (path.is_dir() and not self._format.suffix and any(path.iterdir())):
            question = tr("{name} is already there. Write over it?").format(name=path.name)
            ask(self, question, tr("&Write over"), lambda: self._start(path))
        else:
            self._start(path)

    def _start(self, path: Path) -> None:
        workspace = self._workspace
        workspace.job.save()
        workspace.settings.setValue(_LAST_FORMAT, str(self._format))
        options = ExportOptions(
            self._format,
            Segmentation(self.segmentation.currentData()),
            Labelling(self.labelling.currentData()),
            editing_time=self.editing_time.isChecked(),
        )
        owner = self._job.scope if self._whole_client else self._job
        self._set_busy(True)
        self._tell(tr("Labelling…"))
        self._task = in_process(
            self,
            export_stored,
            *(workspace.store, owner, path, options),
            done=lambda result: self._finish(path, *result),
            progress=self._advance,
            failed=self._fail,
        )

    def _advance(self, news: tuple[str, float]) -> None:
        self.progress.setRange(0, 100)
        self.progress.setValue(round(100 * news[1]))
        self._tell(f"{news[0]}…")

    def _finish(self, path: Path, count: int, notes: list[str]) -> None:
        self._set_busy(False)
        done = trn("Exported {n} segment to {path}.", "Exported {n} segments to {path}.", count)
        self._tell("\n".join([done.format(path=path), *notes]))
        self._close.setText(tr("Close"))
        self._export.setDefault(False)
        self._close.setDefault(True)
        self._close.setFocus()

    def _fail(self, error: Exception) -> None:
        self._set_busy(False)
        self._tell(str(error) if isinstance(error, UserError) else "")
        self.path.setFocus()
        if not isinstance(error, UserError):
            raise error

    def _set_busy(self, busy: bool) -> None:
        self._fields.setEnabled(not busy)
        self._export.setEnabled(not busy)
        self.progress.setRange(0, 0)
        self.progress.setVisible(busy)

    def _tell(self, text: str) -> None:
        self.outcome.setText(text)
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))


def _choice[Value: StrEnum](titles: dict[Value, str]) -> QComboBox:
    box = QComboBox()
    for value, title in titles.items():
        box.addItem(title, str(value))
    return box
