from qeeditor.ui.assist.find import FindBar
from qeeditor.ui.marks import Style

ROWS = [("One", "Die Datei, die Dateien"), ("Two", "Nichts"), ("Three", "Eine datei")]


def test_find_steps_through_the_matches_both_ways(workspace, open_job, press, write, marked, qtbot):
    open_job(ROWS)
    press("Ctrl+F")
    write("datei")
    for key, place in [
        ("Return", (0, (4, 9))),
        ("Return", (0, (15, 20))),
        ("F3", (2, (5, 10))),
        ("F3", (0, (4, 9))),
        ("Shift+Return", (2, (5, 10))),
    ]:
        press(key)
        qtbot.waitUntil(lambda place=place: (workspace.index, workspace.selection) == place)
    assert marked(Style.FOUND, index=0) == ["Datei", "Datei"]
    press("Escape")
    write("Akte")
    assert workspace.segment.target == "Eine Akte" and not marked(Style.FOUND, index=0)


def test_replace_all_shows_a_preview_and_is_one_step_of_undo(
    workspace, open_job, press, write, shown, qtbot
):
    job, bar = open_job(ROWS), workspace.window.findChild(FindBar)
    press("Ctrl+Return", "Ctrl+H", "Alt+W")
    write("datei")
    press("Tab")
    write("Akte")
    preview = ["1 Die Datei Akte, die Dateien", "3 Eine datei Akte"]
    qtbot.waitUntil(lambda: shown(bar.preview) == preview)
    press("Alt+A")
    qtbot.waitUntil(lambda: job.segments[2].target == "Eine Akte")
    assert job.segments[0].target == "Die Akte, die Dateien"
    assert workspace.window.message.text() == "Replaced in 2 segments. 1 needs confirming again."
    press("Escape", "Ctrl+Z")
    assert [segment.target for segment in job.segments] == [mt for _, mt in ROWS]


def test_enter_replaces_one_match_at_a_time(workspace, open_job, press, write, qtbot):
    job = open_job(ROWS)
    press("Ctrl+H")
    write("Datei")
    press("Tab")
    write("Datei-X")
    press("Return", "Return", "Return")
    qtbot.waitUntil(lambda: workspace.index == 2)
    assert [each.target for each in job.segments] == [
        "Die Datei-X, die Datei-Xen",
        "Nichts",
        "Eine datei",
    ]


def test_a_bad_regular_expression_is_explained(workspace, open_job, press, write, qtbot):
    open_job(ROWS)
    press("Ctrl+F", "Alt+G")
    write("(a")
    qtbot.waitUntil(lambda: "not a regular expression" in workspace.window.message.text())
