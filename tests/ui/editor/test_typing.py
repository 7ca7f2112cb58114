"""Text goes in and comes out exactly, whatever Qt would make of it."""

import random

import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from qeeditor.text.markup import readable, strip_tags, tags_in

WITH_TAGS, LACKS_TAGS, LOCKED = 2, 19, 10


@pytest.fixture(autouse=True)
def clipboard(qapp):
    yield qapp.clipboard()
    qapp.clipboard().clear()


def compose(grid, unfinished, commit=""):
    event = QInputMethodEvent(unfinished, [])
    event.setCommitString(commit)
    QApplication.sendEvent(grid.target, event)


def test_newline_tab_trailing_and_no_break_spaces_are_kept(open_job, press, write, saved):
    open_job([("a", "x\u00a0y")])
    press("End", "Return", "Ctrl+Tab", "Ctrl+Shift+Space", "Shift+Return")
    write("😀ü ")
    assert saved()[0].target == "x\u00a0y\n\t\u00a0\n😀ü "


def test_looking_at_awkward_text_is_no_edit(open_job, press, write, saved):
    mt = "a\u00a0b\u2028c\x85d\ufffce\u2029f"
    job = open_job([("one", mt), ("two", "zwei")])
    press("End", "Ctrl+A", "Ctrl+Down", "Ctrl+Up")
    assert not job.can_undo
    write("x")
    assert saved()[0].target == f"x{mt}"


def test_a_tag_is_one_step_for_the_caret_and_one_deletion(workspace, open_job, press, write):
    target = open_job().segments[WITH_TAGS].target
    workspace.go_to(WITH_TAGS, (target.index("MAX"),) * 2)
    press("Left")
    write("<")
    press("Right")
    write(">")
    assert "Markierung <<1>>MAX</1>" in readable(workspace.segment.target)
    press("Backspace", "Backspace")
    assert "Markierung <MAX</1>" in readable(workspace.segment.target)


def test_a_tag_is_moved_by_cut_and_paste(workspace, open_job, press):
    target = open_job().segments[WITH_TAGS].target
    workspace.go_to(WITH_TAGS, (target.index("MAX"),) * 2)
    press("Shift+Left", "Ctrl+X", "Home", "Ctrl+V")
    assert readable(workspace.segment.target).startswith("<1>Füllen")
    assert tags_in(workspace.segment.target) == tags_in(target)


def test_tags_are_copied_from_the_source_but_not_into_other_segments(
    workspace, open_job, press, clipboard
):
    job = open_job()
    workspace.go_to(WITH_TAGS)
    press("F6", "Ctrl+A", "Ctrl+C", "F6", "Ctrl+A", "Ctrl+V")
    assert workspace.segment.target == workspace.segment.source
    press("Ctrl+Home", "Ctrl+A", "Ctrl+V")
    assert (
        job.segments[0].target
        == clipboard.text()
        == "Fill the tank with cold water up to the MAX mark."
    )


def test_f8_inserts_missing_tags_and_wraps_a_selection(workspace, open_job, press):
    target = open_job().segments[LACKS_TAGS].target
    start = target.index("Zwei Tassen")
    workspace.go_to(LACKS_TAGS, (start, start + len("Zwei Tassen")))
    press("F8")
    assert "<2>Zwei Tassen</2>" in readable(workspace.segment.target)
    press("Backspace", "F8", "F8")
    assert tags_in(workspace.segment.target) == tags_in(workspace.segment.source)
    assert workspace.window.message.text() == "No tag is missing."


def test_paste_takes_plain_text_and_shows_control_characters(
    open_job, press, saved, clipboard, grid
):
    open_job([("a", "")])
    data = QMimeData()
    data.setHtml("<b>rich</b>")
    data.setText("a\x07\r\nb")
    clipboard.setMimeData(data)
    press("Ctrl+V")
    assert saved()[0].target == "a\x07\nb"
    assert grid.target.cell.rects(1, 2)[0].width() > 20


def test_a_locked_segment_cannot_be_changed_and_says_why(
    workspace, open_job, press, write, clipboard
):
    job = open_job()
    workspace.go_to(LOCKED)
    clipboard.setText("x")
    write("x")
    assert "locked" in workspace.window.message.text()
    press("Delete", "Return", "Ctrl+V", "Ctrl+Ins", "Ctrl+Shift+Space", "Ctrl+Return")
    assert not job.can_undo
    assert workspace.index > LOCKED


def test_composition_outlasts_highlights_and_pauses(workspace, open_job, grid, plant, qtbot):
    open_job([("my tank", "我的坦克")], "en-zh")
    compose(grid, "ni", commit="是")
    plant(0, {"坦克": 0.9})
    qtbot.waitSignal(workspace.settled).wait()
    assert grid.target.cell.firstBlock().layout().preeditAreaText() == "ni"
    assert workspace.segment.target == "是我的坦克"
    compose(grid, "", commit="你")
    assert workspace.segment.target == "是你我的坦克"


def test_composition_is_committed_before_confirming(open_job, grid, press, saved):
    open_job([("water", ""), ("tank", "탱크")], "en-ko")
    compose(grid, "물")
    press("Ctrl+Return")
    assert [(each.target, each.confirmed) for each in saved()] == [("물", True), ("탱크", False)]


def test_an_arabic_target_is_typed_from_the_right(open_job, grid, write):
    open_job([("Windows runs", "Windows يعمل")], "en-ar")
    write("3")
    assert grid.target.cell.firstBlock().textDirection() == Qt.LayoutDirection.RightToLeft
    assert grid.target.cursorRect().x() > grid.target.width() / 2


def test_a_random_walk_never_parts_the_screen_from_the_job_and_is_undone_whole(
    workspace, open_job, grid, press, write, saved
):
    job, choose = open_job(), random.Random(1).choice
    original = [each.target for each in job.segments]
    keys = [
        "Left", "Ctrl+Right", "Shift+End", "Ctrl+Shift+Left", "Backspace", "Ctrl+Backspace", "Del",
        "Ctrl+X", "Ctrl+V", "Ctrl+A", "Return", "F8", "Ctrl+Z", "Ctrl+Y", "Ctrl+Ins", "Ctrl+Return",
        "Up", "Ctrl+Shift+M",
    ]  # fmt: skip
    workspace.go_to(WITH_TAGS)
    for _ in range(120):
        press(choose(keys))
        write(choose(["", "", "a", "😀", "\u00a0"]))
        assert grid.target.cell.read() == workspace.segment.target
        assert grid.target.selection == workspace.selection
        assert "\ufdd0" not in strip_tags(workspace.segment.target)
    while job.can_undo:
        press("Ctrl+Z")
    assert [each.target for each in saved()] == original
