import pytest

from qeeditor.jobs.rows import load_segments

ROWS = [("One", "Eins"), ("Two", "Zwo"), ("One", "Eins"), ("Three", "Drei")]
TRANSLATED = """<xliff version="1.2"><file source-language="en" target-language="de"><body>
<trans-unit id="1"><source>One</source><target state="translated">Eins</target></trans-unit>
<trans-unit id="2"><source>Two</source><target state="translated">Zwei</target></trans-unit>
</body></file></xliff>"""


def stored(workspace):
    """Without asking the job to save first."""
    return load_segments(workspace.store, workspace.job.info.version)


@pytest.mark.parametrize("key", ["Ctrl+Return", "Ctrl+Enter"])
def test_confirming_saves_at_once_and_goes_to_the_next_unconfirmed(workspace, open_job, press, key):
    open_job(ROWS)
    press("Ctrl+Down", key, "Ctrl+Home", key)
    assert [each.confirmed for each in stored(workspace)] == [True, True, False, False]
    assert workspace.index == 2


def test_confirming_steps_through_mt_that_the_file_calls_translated(
    workspace, open_job, press, tmp_path
):
    path = tmp_path / "translated.xlf"
    path.write_text(TRANSLATED)
    open_job(path)
    press("Ctrl+Return")
    assert workspace.index == 1


def test_typing_unconfirms_and_reaches_the_store_unasked(workspace, open_job, press, write, qtbot):
    open_job(ROWS)
    press("Ctrl+Return", "Ctrl+Up")
    write("x")
    qtbot.waitUntil(lambda: stored(workspace)[0].target == "xEins")
    assert not stored(workspace)[0].confirmed


def test_undo_and_redo_span_segments_and_go_there(workspace, open_job, press, write):
    job = open_job(ROWS)
    write("Nur")
    press("Ctrl+Down", "End")
    write("!")
    press("Ctrl+Z", "Ctrl+Z")
    assert (workspace.index, [each.edited for each in job.segments[:2]]) == (0, [False, False])
    press("Ctrl+Y", "Ctrl+Shift+Z")
    write("?")
    assert [each.target for each in job.segments[:2]] == ["NurEins", "Zwo!?"]


def test_repetitions_are_filled_unless_that_is_switched_off(workspace, open_job, press, write):
    job = open_job(ROWS)
    write("x")
    press("Ctrl+Return")
    assert (job.segments[2].target, job.segments[2].confirmed) == ("xEins", False)
    press("Ctrl+Z")
    workspace.commands.run("segment.propagate")
    press("Ctrl+Return")
    assert job.segments[2].target == "Eins"


def test_copy_source_restore_and_unconfirm(workspace, open_job, press, grid):
    open_job(ROWS[:1])
    press("Ctrl+Ins")
    assert workspace.segment.target == grid.target.cell.text == "One"
    press("Ctrl+Shift+M", "Ctrl+Return")
    assert "Deliver with Ctrl+S" in workspace.window.message.text()
    press("Ctrl+U")
    assert (workspace.segment.target, workspace.segment.confirmed) == ("Eins", False)


def test_a_comment_is_kept_and_makes_room_for_itself(open_job, press, write, saved, grid):
    open_job(ROWS)
    height = grid.row_height(0)
    press("Ctrl+M")
    write("<b>Ask</b>")
    press("Return")
    assert saved()[0].marks.comment == "<b>Ask</b>"
    assert grid.row_height(0) > height


def test_moving_by_key_and_by_number(workspace, open_job, press, write):
    open_job(ROWS)
    places = []
    for key in ("Down", "Ctrl+End", "Ctrl+Down", "Up", "PgUp", "PgDown"):
        press(key)
        places.append(workspace.index)
    assert places == [1, 3, 3, 2, 0, 3]
    press("Ctrl+G")
    write("2")
    press("Return")
    write("x")
    assert workspace.job.segments[1].target == "xZwo"


def test_reopening_resumes_at_the_same_segment(workspace, open_job, press, write, grid):
    open_job()
    press("Ctrl+End")
    write("x")
    open_job()
    assert grid.target.cell.text == "xGenießen Sie Ihren Kaffee!"
    assert grid.top_of(workspace.index) is not None
