"""Keep the store backed up, and lead the way back when it is damaged."""

from PySide6.QtCore import QDateTime, QLocale, QObject, QTimer, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from qeeditor.errors import UserError
from qeeditor.jobs import backups
from qeeditor.jobs.store import DamagedStoreError, Store
from qeeditor.paths import data_folder
from qeeditor.ui.background import in_thread
from qeeditor.ui.strings import tr
from qeeditor.ui.widgets import message_box
from qeeditor.ui.workspace import Workspace

_FIRST_MS = 5_000
_THEN_MS = 60_000


def open_store() -> Store | None:
    """Return the store, recovered if need be, or None once the user has been told why not."""
    try:
        try:
            return Store()
        except DamagedStoreError as error:
            folder = data_folder()
            backup = backups.latest_sound_backup(folder)
            box = _offer(None, error, backup)
            chosen: list[bool] = []
            box.accepted.connect(lambda: chosen.append(True))
            box.exec()
            if not chosen:
                return None
            backups.recover(folder, backup)
            return Store()
    except UserError as error:
        message_box(None, str(error), QMessageBox.Icon.Critical).exec()
        return None


class Upkeep(QObject):
    """Backs the store up in the background, which is also when damage comes to light."""

    changed = Signal()
    """The store was found damaged, or was replaced."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.damage: DamagedStoreError | None = None
        self._workspace = workspace
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.run)
        self._timer.start(_FIRST_MS)

    def run(self) -> None:
        store = self._workspace.store

        def work() -> None:
            from qeeditor.jobs.deletion import finish_interrupted

            finish_interrupted(store)
            backups.back_up_if_due(store)

        def failed(error: Exception) -> None:
            self._timer.start(_THEN_MS)
            if isinstance(error, UserError) and not isinstance(error, DamagedStoreError):
                self._workspace.say(tr("No backup was made. {reason}").format(reason=error))
            elif not self.damage:
                self.failed(error)

        in_thread(self, work, lambda _: self._timer.start(_THEN_MS), failed)

    def failed(self, error: Exception) -> None:
        """Deal with a damaged store, and raise any other error.

        An open job is whole in memory, so the translator first gets the chance to deliver it.
        """
        if not isinstance(error, DamagedStoreError):
            raise error
        self.damage = error
        self.changed.emit()
        if not self._workspace.has_job:
            self.offer_recovery()

    def offer_recovery(self) -> None:
        workspace, store = self._workspace, self._workspace.store

        def offer(backup: backups.Backup | None) -> None:
            box = _offer(workspace.window, store.damaged(), backup)
            box.accepted.connect(lambda: recover(backup))
            box.open()

        def recover(backup: backups.Backup | None) -> None:
            workspace.close_job(discard=True)
            store.close()
            aside = backups.recover(store.folder, backup)
            store.open()
            self.damage = None
            self.changed.emit()
            text = tr("The damaged store is kept in {path}.").format(path=aside)
            message_box(workspace.window, text, QMessageBox.Icon.Information).open()

        in_thread(self, lambda: backups.latest_sound_backup(store.folder), offer)


def _offer(parent: QWidget | None, error: UserError, backup: backups.Backup | None) -> QMessageBox:
    if backup:
        made = QDateTime.fromSecsSinceEpoch(int(backup.made.timestamp()))
        plan = tr(
            "You can go on from the backup of {time}. For later work, open the file that you last"
            " delivered."
        ).format(time=QLocale().toString(made, QLocale.FormatType.ShortFormat))
        verb = tr("Restore the backup")
    else:
        plan = tr("There is no sound backup. You can start afresh and open your files again.")
        verb = tr("Start afresh")
    kept = tr("The damaged store is set aside as it is, and your clients' files are not touched.")
    box = message_box(parent, f"{error}\n\n{plan}\n\n{kept}", QMessageBox.Icon.Critical)
    box.setDefaultButton(box.addButton(verb, QMessageBox.ButtonRole.AcceptRole))
    box.addButton(tr("Not now") if parent else tr("Quit"), QMessageBox.ButtonRole.RejectRole)
    return box
