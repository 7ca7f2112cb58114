"""Ask for a path without blocking the caller."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from qeeditor.jobs.delivery import folder_for_output
from qeeditor.ui.background import in_thread
from qeeditor.ui.strings import tr
from qeeditor.ui.workspace import Workspace


def documents_folder() -> Path:
    folder = Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    )
    return folder if folder.is_dir() else Path.home()


def choose_path(
    parent: QWidget,
    title: str,
    start: Path,
    then: Callable[[Path], object],
    mode: QFileDialog.FileMode = QFileDialog.FileMode.AnyFile,
    filters: Sequence[str] = (),
) -> QFileDialog:
    """Open a dialog in the folder `start`, or by default one that saves under the name `start`."""
    dialog = QFileDialog(parent, title, str(start), ";;".join(filters), fileMode=mode)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if mode is QFileDialog.FileMode.AnyFile:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(start.suffix)
        dialog.selectFile(start.name)
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    dialog.open()
    return dialog


def save_beside_job(
    workspace: Workspace, parent: QWidget, ending: str, write: Callable[[Path], object]
) -> None:
    """Ask where to save a file about the open job, and write it off the UI thread."""

    def save(path: Path) -> None:
        saved = tr("Saved {path}").format(path=path)
        in_thread(workspace, lambda: write(path), lambda _: workspace.say(saved))

    folder = folder_for_output(workspace.job, documents_folder())
    choose_path(parent, tr("Save"), folder / f"{Path(workspace.job.name).stem}.{ending}", save)
