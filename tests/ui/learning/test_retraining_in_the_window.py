import multiprocessing

import pytest
from PySide6.QtWidgets import QApplication, QMessageBox

from qeeditor.jobs.learning.shelf import Shelf
from qeeditor.jobs.scopes import ensure_client
from qeeditor.models.model import load_model
from qeeditor.ui.learning.finished_work import FinishedWorkDialog
from qeeditor.ui.learning.models import ModelsDialog
from qeeditor.ui.learning.retrain import RetrainDialog
from tests.models.personal.client_work import PAIR, SECRET, WORK, finish, table
from tests.ui.conftest import SLOW_MS
from tests.ui.jobs.conftest import choose, dialog  # noqa: F401

# ruff: noqa: F811


@pytest.fixture
def shelf(workspace):
    return Shelf.of(workspace.store, ensure_client(workspace.store, "Acme"), PAIR)


@pytest.fixture
def job(workspace, open_job):
    job = open_job([row[:2] for row in WORK], scope=ensure_client(workspace.store, "Acme"))
    finish(job, WORK[:-1])
    return job


@pytest.fixture
def wait(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=SLOW_MS)


def test_retrain_work_on_export_go_back_import_and_keep_out(
    workspace, job, shelf, press, write, dialog, choose, wait, predict, tmp_path
):
    press("Ctrl+R")
    retraining = dialog(RetrainDialog)
    press("Return")  # Keep working.
    workspace.go_to(59)
    write("Neu ")
    assert job.segments[59].target.startswith("Neu ")
    wait(lambda: retraining.outcome)
    assert retraining.isHidden()
    assert workspace.window.message.text() == "The new model is better. Ctrl+R tells more."
    press("Ctrl+R")
    assert dialog(RetrainDialog) is retraining
    assert "Of 10 highlighted words you edited" in retraining.finding.text()
    press("Return")
    trained = shelf.current()
    predict()
    assert workspace.predictions.model == load_model(trained).id

    press("Ctrl+Shift+R")
    models, file = dialog(ModelsDialog), tmp_path / "acme.qemodel"
    press("Alt+E")
    choose(file)
    wait(lambda: "Saved" in models.about.text())
    assert SECRET.encode() not in file.read_bytes()
    models.table.setFocus()
    press("Down", "Return")
    assert shelf.current() is None
    press("Alt+I")
    choose(file)
    wait(shelf.current)
    assert models.table.currentItem().text(0) == "Imported, in use"
    press("Escape")

    workspace.commands.run("model.keep_out")
    dialog(QMessageBox)
    assert not workspace.commands.is_on("model.keep_out")
    press("Alt+K")
    wait(lambda: workspace.commands.is_on("model.keep_out"))
    assert not trained.exists()


def test_cancel_ends_the_process_and_changes_nothing(job, shelf, press, dialog, wait):
    others = set(multiprocessing.active_children())
    press("Ctrl+R")
    retraining = dialog(RetrainDialog)
    [child] = set(multiprocessing.active_children()) - others
    wait(lambda: retraining.progress.value() > 0)
    press("Escape")
    wait(lambda: not child.is_alive())
    assert shelf.current() is None
    assert QApplication.activeModalWidget() is None


def test_the_list_shows_the_bundled_model_in_use_in_place_of_a_damaged_one(
    job, shelf, press, dialog
):
    (damaged := shelf.folder / "20270101-000000-000000").mkdir(parents=True)
    shelf.use(damaged)
    press("Ctrl+Shift+R")
    rows = dialog(ModelsDialog).table
    assert [rows.topLevelItem(n).text(0) for n in range(2)] == ["Damaged", "Bundled, in use"]
    press("Escape")


def test_an_open_job_does_not_lend_its_languages_to_imported_work(open_job, press, dialog):
    open_job([("Yes.", "Ja.")])
    press("Ctrl+Shift+L")
    importing = dialog(FinishedWorkDialog)
    assert (importing.source.code(), importing.target.code()) == ("", "")
    press("Escape")


def test_a_new_user_imports_finished_work_and_hears_how_much_more_is_needed(
    press, write, dialog, choose, wait, tmp_path
):
    press("Ctrl+Shift+L")
    importing = dialog(FinishedWorkDialog)
    press("Alt+F")
    choose(table(tmp_path / "done.csv", WORK[:20]))
    importing.files.setFocus()
    press("Return")
    assert "which client" in importing.report.toPlainText()
    write("Acme")
    press("Tab")
    write("en")
    press("Tab")
    write("de")
    press("Tab", "Return")
    wait(lambda: "Added 20 segments" in importing.report.toPlainText())
    press("Return")
    retraining = dialog(RetrainDialog)
    wait(lambda: retraining.outcome)
    assert retraining.finding.text().startswith("Confirm 30 more segments")
