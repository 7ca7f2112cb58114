import multiprocessing

from PySide6.QtWidgets import QApplication

from qeeditor.assist.checks.finding import CheckKind
from qeeditor.ui.assist.checks import ChecksPanel
from qeeditor.ui.assist.desk import Desk
from qeeditor.ui.jobs.delivering import DeliverDialog
from qeeditor.ui.marks import Style

ROWS = [
    ("All is well.", "Alles ist gut."),
    ("Wait 15 seconds.", "Warten Sie 50 Sekunden."),
    ("Close the lid.", "Den den  Deckel schließen ."),
]


def test_checks_follow_typing_and_are_stepped_through_fixed_and_ignored(
    workspace, open_job, settle, press, write, marked, shown
):
    job = open_job(ROWS)
    settle()
    assert set(workspace.failed_checks) == {1, 2}
    press("F4")
    assert workspace.index == 1 and marked(Style.CHECK) == ["50"]
    write("15")
    assert not marked(Style.CHECK)
    settle()
    assert set(workspace.failed_checks) == {2}
    press("F4", "Ctrl+Shift+I")
    assert job.segments[2].target == "Den den Deckel schließen."
    press("End", "Backspace")
    settle()
    assert workspace.failed_checks == {2: {CheckKind.END_PUNCTUATION}}
    press("Ctrl+I")
    settle()
    assert not workspace.failed_checks
    press("Shift+F7")
    cards = workspace.window.findChild(ChecksPanel).cards
    assert shown(cards)[0].startswith("Ignored: The source ends with “.”")
    press("Delete")
    settle()
    assert set(workspace.failed_checks) == {2}
    workspace.go_to(0)
    press("Shift+F7", "Return")
    assert workspace.index == 2


def test_spelling_from_no_dictionary_to_a_correction_and_a_word_of_ones_own(
    workspace, open_job, settle, press, marked, qtbot, tmp_path
):
    job = open_job(
        [("A good house.", "Bona domo."), ("A big house.", "Granda domoo xyzzy.")], "en-eo"
    )
    press("Shift+F7", "Escape")
    settle()
    notice = workspace.window.findChild(ChecksPanel).notice
    qtbot.waitUntil(notice.isVisible)
    assert "extensions.libreoffice.org" in notice.text()
    (tmp_path / "eo.aff").write_text("SET UTF-8\nTRY aeiou\n")
    (tmp_path / "eo.dic").write_text("3\nbona\ndomo\ngranda\n")
    workspace.window.dropped.emit([tmp_path / "eo.dic"])
    qtbot.waitUntil(notice.isHidden, timeout=30_000)
    press("F7")
    settle()
    assert marked(Style.SPELLING) == ["domoo", "xyzzy"]
    press("Return")
    assert job.segments[1].target == "Granda domo xyzzy."
    press("F7")
    settle()
    assert QApplication.activePopupWidget()
    press("A")
    settle()
    assert not marked(Style.SPELLING)
    press("Ctrl+F7")
    settle()
    assert marked(Style.SPELLING) == ["xyzzy"]


def test_the_assistant_comes_back_after_its_process_dies(workspace, open_job, qtbot, press):
    desk, others = workspace.findChild(Desk), set(multiprocessing.active_children())
    open_job(ROWS)
    desk.start()
    [child] = set(multiprocessing.active_children()) - others
    press("End", "Backspace")
    with qtbot.waitSignal(desk.service.died):
        child.kill()
    qtbot.waitUntil(lambda: set(workspace.failed_checks) == {0, 1, 2}, timeout=60_000)


def test_deliver_tells_of_a_confirmed_segment_that_fails_a_check(
    workspace, open_job, settle, press
):
    open_job([("Wait 45 seconds.", "54 Sekunden warten.")])
    press("Ctrl+Return")
    settle()
    press("Ctrl+S")
    checks = workspace.window.findChild(DeliverDialog).checks
    assert checks.isVisible() and checks.text().startswith("1 segment fails a check")
    press("Esc")


def test_confirming_tells_of_a_failed_check_unless_it_is_ignored(
    workspace, open_job, settle, press
):
    open_job(ROWS)
    press("Ctrl+Down", "Ctrl+Return")
    settle()
    assert workspace.index == 2
    said = workspace.window.message.text
    assert said().startswith("Segment 2 fails a check") and "50 here, but 15" in said()
    press("Shift+F4")
    assert workspace.index == 1
    press("Ctrl+I", "Ctrl+U", "Ctrl+Return")
    settle()
    assert "fails" not in said()


def test_a_findings_message_does_not_follow_to_another_segment(workspace, open_job, settle, press):
    open_job(ROWS)
    settle()
    press("F4")
    assert "50 here" in workspace.window.message.text()
    press("Ctrl+Up")
    assert not workspace.window.message.text()


def test_nobody_is_sent_for_a_japanese_dictionary(workspace, open_job, desk, settle, press):
    open_job([("Good morning.", "おはよう。")], "en-ja")
    settle()
    press("Shift+F7")
    assert desk.lacks_dictionary and workspace.window.findChild(ChecksPanel).notice.isHidden()
