import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from qeeditor.errors import UserError
from qeeditor.jobs import backups
from qeeditor.jobs.catalog import list_jobs
from qeeditor.jobs.opening import open_job as open_stored
from qeeditor.jobs.store import Store
from qeeditor.ui.jobs import open_store
from qeeditor.ui.jobs.opener import SAMPLE
from qeeditor.ui.jobs.recovery import Upkeep
from qeeditor.ui.jobs.status import JobStatus


@pytest.mark.parametrize("restore", [True, False])
def test_a_damaged_store_at_the_start_is_restored_or_left_alone(dressed, restore):
    def answer():
        box = QApplication.activeModalWidget()
        QTest.keyClick(box, Qt.Key.Key_Return if restore else Qt.Key.Key_Escape)

    with Store() as store:
        open_stored(store, SAMPLE).close()
        backups.back_up(store)
    store.path.write_bytes(b"garbage" * 100)
    QTimer.singleShot(0, answer)
    if restore:
        with open_store() as restored:
            assert len(list_jobs(restored)) == 1
    else:
        assert open_store() is None
        assert store.path.read_bytes() == b"garbage" * 100


def test_damage_under_an_open_job_advises_delivery_then_recovers(
    workspace, open_job, dialog, press, until
):
    store, status = workspace.store, workspace.findChild(JobStatus)
    open_job().confirm(0)
    backups.back_up(store)
    workspace.findChild(Upkeep).failed(store.damaged())
    assert status.trouble.isVisible() and "Deliver this job now" in status.trouble.text()
    status.recover.click()
    dialog(QMessageBox)
    press("Return")
    assert "is kept in" in dialog(QMessageBox).text()
    press("Return")
    press("Return")
    until(lambda: workspace.has_job)
    assert workspace.job.segments[0].confirmed_here and not status.trouble.isVisible()


def test_the_window_says_when_edits_cannot_be_stored(workspace, open_job, until, monkeypatch):
    monkeypatch.setattr("qeeditor.jobs.autosave.INTERVAL_SECONDS", 3600)
    job, trouble = open_job(), workspace.findChild(JobStatus).trouble
    workspace.store.db.execute("PRAGMA query_only = ON")
    with pytest.raises(UserError):
        job.confirm(0)
    until(trouble.isVisible)
    assert "read-only" in trouble.text()
    workspace.store.db.execute("PRAGMA query_only = OFF")
    job.save()
    until(lambda: not trouble.isVisible())
