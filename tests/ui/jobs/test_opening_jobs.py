from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QPushButton

from qeeditor.assist.glossary.stored import Termbase
from qeeditor.errors import UserError
from qeeditor.formats.inputs import Input, LineFiles
from qeeditor.formats.tbx import Term
from qeeditor.jobs.catalog import list_jobs
from qeeditor.jobs.job import Job
from qeeditor.jobs.scopes import clients, ensure_client
from qeeditor.ui.importing.dialog import ImportDialog
from qeeditor.ui.importing.linefiles import LineFilesDialog
from qeeditor.ui.jobs import open_input
from qeeditor.ui.jobs.client_dialogs import ClientChooser, ClientList
from qeeditor.ui.jobs.leftovers_dialog import LeftoversDialog
from qeeditor.ui.jobs.start_page import StartPage
from qeeditor.ui.jobs.status import JobStatus

TABLE = "en,de\nOne,Eins\nTwo,Zwo\nThree,Drei\n"


def table(folder, name="job.csv", text=TABLE):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def plain(label):
    return QTextDocumentFragment.fromHtml(label.text()).toPlainText()


def test_the_sample_opens_and_resumes_from_the_keyboard(workspace, press, until):
    press("Tab", "Tab", "Tab", "Return")
    until(lambda: workspace.has_job)
    workspace.go_to(4)
    workspace.job.type(4, "Meins")
    press("Ctrl+W")
    [job] = workspace.window.findChild(StartPage).list.jobs
    assert (job.name, job.undelivered) == ("espresso-machine.xlf", 1)
    press("Return")
    until(lambda: workspace.has_job)
    assert workspace.segment.target == "Meins"


def test_a_file_that_leaves_no_doubt_opens_without_questions(
    workspace, press, choose, until, tmp_path
):
    press("Ctrl+O")
    choose(table(tmp_path))
    until(lambda: workspace.has_job)
    assert workspace.job.pair.key == "en-de"
    assert QApplication.activeModalWidget() is None


def test_a_dropped_table_without_languages_gets_the_import_dialog(
    workspace, dialog, press, tmp_path
):
    workspace.window.dropped.emit([table(tmp_path, text="source,mt\n1,1\n")])
    dialog(ImportDialog)
    press("Esc")
    assert list_jobs(workspace.store) == []


def test_a_bad_file_or_a_job_open_elsewhere_leaves_the_open_job_alone(
    workspace, open_job, qtbot, until, tmp_path
):
    elsewhere = open_job(table(tmp_path)).id
    job = open_job()
    broken = table(tmp_path, "a.xlf", "<xliff")
    with Job(workspace.store, elsewhere):
        for path, cause in ((broken, "a.xlf"), (tmp_path / "job.csv", "another qeeditor window")):
            with qtbot.captureExceptions() as errors:
                open_input(workspace, Input(path))
                until(lambda: errors)
            assert errors[0][0].__mro__.count(UserError) and cause in str(errors[0][1])
    assert workspace.job is job


def test_a_changed_file_is_asked_about_and_its_conflicts_are_settled(
    workspace, open_job, dialog, press, until, tmp_path
):
    job = open_job(table(tmp_path))
    job.set_targets({0: "Mein Eins", 1: "Zwei", 2: "Meine <b>Drei"})
    changed = table(tmp_path, "job.csv", "en,de\nOne,Eins\nTwo,Ihre Zwei\nThree!,Drei!\n")
    open_input(workspace, Input(changed))
    assert "job.csv" in dialog(QMessageBox).text()
    press("Return")
    listed = dialog(LeftoversDialog)
    assert (plain(listed.mine), plain(listed.theirs)) == ("Zwei", "Ihre Zwei")
    assert "underline'>Ihre" in listed.theirs.text() and "underline" not in listed.mine.text()
    QTest.mouseClick(listed.take, Qt.MouseButton.LeftButton)
    assert plain(listed.mine) == "Meine <b>Drei"
    press("Esc")
    assert workspace.job.id == job.id
    assert [each.target for each in workspace.job.segments] == ["Mein Eins", "Ihre Zwei", "Drei!"]

    open_input(workspace, Input(table(tmp_path, "job2.csv", TABLE + "Four,Vier\n")))
    dialog(QMessageBox)
    press("Return")
    until(lambda: workspace.has_job and workspace.job.id != job.id)
    assert workspace.job.segments[0].target == "Eins"


def test_a_job_gets_a_client_by_typing_or_from_the_list(workspace, open_job, dialog, press, write):
    open_job()
    press("Ctrl+Shift+C")
    write("<b>R&D</b>")
    press("Return")
    assert workspace.job.scope.client == "<b>R&D</b>"

    open_job([("One", "Eins")])
    QTest.mouseClick(workspace.findChild(JobStatus).client, Qt.MouseButton.LeftButton)
    known = dialog(ClientChooser).known
    place = known.visualItemRect(known.item(0)).center()
    QTest.mouseClick(known.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert workspace.job.scope.client is None
    press("Return")
    assert [workspace.job.scope] == clients(workspace.store)


def test_tab_through_the_known_clients_keeps_the_typed_name(workspace, open_job, press, write):
    ensure_client(workspace.store, "Acme")
    open_job()
    press("Ctrl+Shift+C")
    write("Bolt")
    press("Tab", "Tab", "Tab", "Space")
    assert workspace.job.scope.client == "Bolt"


def test_a_jobs_own_terms_go_to_a_known_client_only_after_a_question(
    workspace, open_job, dialog, press, until
):
    ensure_client(workspace.store, "Acme")
    job = open_job()
    Termbase(workspace.store, job.scope, job.pair).add([Term("lid", "Deckel")])
    press("Ctrl+Shift+C", "Down", "Return")
    assert "Give this job to Acme?" in dialog(QMessageBox).text()
    press("Return")
    assert job.scope.client is None
    press("Return", "Alt+G")
    until(lambda: job.scope.client == "Acme")


def test_wrong_languages_are_corrected(workspace, open_job, press, write):
    job = open_job([("Yes", "Oui")])
    workspace.commands.run("file.languages")
    press("Tab", "Ctrl+A")
    write("fr-CA")
    press("Return")
    assert str(job.pair) == "en:fr-CA"


def test_deleting_a_job_asks_first(workspace, open_job, dialog, press, until):
    open_job().type(0, "Not delivered")
    press("Ctrl+W", "Del")
    assert "not delivered" in dialog(QMessageBox).text()
    press("Return")
    assert list_jobs(workspace.store)
    press("Del", "Shift+Tab", "Space")
    until(lambda: not workspace.window.findChild(StartPage).list.jobs)
    until(lambda: QApplication.activeModalWidget() is None)
    assert not list_jobs(workspace.store)


def test_clients_are_joined_and_deleted(workspace, open_job, dialog, press, write, until):
    ensure_client(workspace.store, "Bolt")
    open_job(scope=ensure_client(workspace.store, "Acme"))
    workspace.commands.run("file.clients")
    listed = dialog(ClientList)
    press("Tab", "Ctrl+A")
    write("bolt")
    press("Return", "Shift+Tab", "Space")
    assert workspace.job.scope.client == "Bolt"
    press("Tab", "Tab", "Space", "Shift+Tab", "Space")
    until(lambda: not listed.tree.isVisible())
    assert not (workspace.has_job or clients(workspace.store) or list_jobs(workspace.store))
    press("Esc")


def test_enter_does_not_carry_a_clients_edits_into_a_file_of_another_name(
    workspace, open_job, dialog, press, until, tmp_path
):
    job = open_job(table(tmp_path), scope=ensure_client(workspace.store, "Acme"))
    job.set_targets({0: "Acmes Eins"})
    open_input(workspace, Input(table(tmp_path, "globex.csv", TABLE + "Four,Vier\n")))
    dialog(QMessageBox)
    press("Return")
    until(lambda: workspace.has_job and workspace.job.name == "globex.csv")
    assert (workspace.job.scope.client, workspace.job.segments[0].target) == (None, "Eins")


def test_line_files_are_browsed_for(workspace, dialog, choose, press, tmp_path):
    workspace.commands.run("file.open_lines")
    asking = dialog(LineFilesDialog)
    browse = [each for each in asking.findChildren(QPushButton) if each.text() == "Browse…"]
    for button, name in zip(browse, ("a.en", "a.de"), strict=False):
        (tmp_path / name).touch()
        button.click()
        choose(tmp_path / name)
    assert asking.chosen() == Input(LineFiles(tmp_path / "a.en", tmp_path / "a.de"))
    press("Esc")
