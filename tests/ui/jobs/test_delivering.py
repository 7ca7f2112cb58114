import openpyxl
import pytest
from PySide6.QtWidgets import QApplication, QMessageBox

from qeeditor.ui.jobs.delivering import DeliverDialog
from qeeditor.ui.jobs.report_dialog import ReportDialog
from qeeditor.ui.jobs.status import JobStatus


@pytest.fixture
def job(open_job):
    made = open_job([("One", "Ein"), ("Two", "Zwei")])
    made.type(0, "Eins")
    made.confirm(0)
    return made


@pytest.fixture
def deliver(dialog, press, until):
    def deliver():
        press("Ctrl+S")
        opened = dialog(DeliverDialog)
        until(opened.path.text)
        return opened

    return deliver


def test_a_finished_job_is_delivered_with_two_keys(workspace, job, press, until, tmp_path):
    status = workspace.findChild(JobStatus).delivery
    job.confirm(1)
    until(lambda: status.text() == "Undelivered edits")
    press("Ctrl+S", "Return")
    until(lambda: status.text() == "Delivered")
    assert "Eins" in (tmp_path / "job1.post-edited.csv").read_text()
    assert "Eins" not in job.info.path.read_text()


def test_a_listed_problem_leads_to_its_segment(workspace, job, deliver, press):
    assert deliver().heading.text() == "1 segment needs a look"
    press("Shift+Tab", "End", "Return")
    assert (workspace.index, QApplication.activeModalWidget()) == (1, None)
    assert job.has_undelivered_edits


def test_the_input_is_replaced_only_after_a_question(job, deliver, dialog, press, write, until):
    deliver()
    press("Ctrl+A")
    write(job.name)
    press("Return")
    assert "client's own file" in dialog(QMessageBox).text()
    press("Return")
    assert "Eins" not in job.info.path.read_text()
    press("Return", "Shift+Tab", "Space")
    until(lambda: QApplication.activeModalWidget() is None)
    assert "Eins" in job.info.path.read_text()


def test_after_a_failed_write_another_path_can_be_tried(
    job, deliver, press, write, until, tmp_path
):
    opened = deliver()
    press("Ctrl+A")
    write("unplugged/out.csv")
    press("Return")
    until(opened.error.isVisible)
    assert "Could not write" in opened.error.text()
    press("Ctrl+A")
    write("out.csv")
    press("Return")
    until(lambda: QApplication.activeModalWidget() is None)
    assert "Eins" in (tmp_path / "out.csv").read_text()


def test_the_query_sheet_and_the_original_are_saved(workspace, job, choose, until, tmp_path):
    job.comment(1, "Which two?")
    for command, name in (("file.queries", "q.xlsx"), ("file.original", "o.csv")):
        workspace.commands.run(command)
        choose(tmp_path / name)
        until((tmp_path / name).exists)
    assert openpyxl.load_workbook(tmp_path / "q.xlsx").active["E2"].value == "Which two?"
    assert (tmp_path / "o.csv").read_bytes() == job.info.path.read_bytes()


def test_the_report_is_shown_and_saved(job, dialog, press, choose, until, tmp_path):
    press("Ctrl+Shift+J")
    shown = dialog(ReportDialog)
    until(lambda: shown.report)
    assert "Eins" in shown.corrections.toPlainText()
    shown.saves[0].click()
    choose(page := tmp_path / "report.html")
    until(page.exists)
    assert "Eins" in page.read_text(encoding="utf-8")
    press("Esc")


def test_a_folder_typed_as_the_path_gets_the_file(job, deliver, press, write, until, tmp_path):
    (tmp_path / "outbox").mkdir()
    deliver()
    press("Ctrl+A")
    write("outbox")
    press("Return")
    until(lambda: QApplication.activeModalWidget() is None)
    assert "Eins" in (tmp_path / "outbox" / "job1.post-edited.csv").read_text()


def test_a_delivery_that_lacks_an_edit_says_so(workspace, open_job, deliver, press, write, until):
    open_job().type(0, "A bell \a")
    deliver()
    press("Ctrl+A")
    write(str(workspace.store.folder / "out.xlf"))
    press("Return")
    until(lambda: QApplication.activeModalWidget() is None)
    assert workspace.window.message.text().startswith("Delivered without 1 edit")
    assert workspace.job.has_undelivered_edits
