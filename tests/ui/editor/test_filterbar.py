import pytest

from qeeditor.ui.editor.filterbar import FilterBar


@pytest.fixture(autouse=True)
def job(open_job, plant):
    job = open_job(
        [("A tank", "Ein Panzer"), ("Milk", "Milch"), ("Tanks", "Panzer"), ("Tea", "Tee")]
    )
    for index, hter in enumerate((0.1, 0.3, 0.6, 0.05)):
        plant(index, hter=hter)
    return job


def test_a_filtered_row_stays_while_it_is_edited(workspace, job, press, write):
    press("Ctrl+Shift+F")
    write("panzer")
    press("Return", "Ctrl+A")
    write("Ein Tank")
    press("Ctrl+Return")
    assert (list(workspace.rows), workspace.index) == ([0, 2], 2)
    assert job.segments[0].target == "Ein Tank"
    press("Ctrl+Shift+F", "Esc")
    assert (len(workspace.rows), workspace.index) == (4, 2)


def test_state_and_effort_combine(workspace, press):
    press("Ctrl+Down", "Ctrl+Return", "Ctrl+Shift+F", "Tab", "Down")
    assert list(workspace.rows) == [0, 2, 3]
    press("Tab", "Down")
    assert list(workspace.rows) == [2]


def test_nothing_can_be_changed_unseen_when_no_row_matches(workspace, job, press, write):
    press("Ctrl+Shift+F")
    write("nowhere")
    press("Return", "Ctrl+Return", "Ctrl+Ins", "Ctrl+Down", "Ctrl+Shift+Space")
    assert not workspace.rows and not job.can_undo
    press("Esc")
    write("x")
    assert job.segments[0].target == "xEin Panzer"


def test_going_to_a_hidden_segment_lifts_the_filter(workspace, press, write):
    press("Ctrl+Shift+F")
    write("milk")
    press("Return")
    workspace.go_to(3)
    assert len(workspace.rows) == 4
    assert workspace.window.findChild(FilterBar).isHidden()


def test_worst_first_is_a_view_that_the_next_job_does_not_inherit(workspace, open_job, press):
    press("Ctrl+Shift+W")
    assert (list(workspace.rows), workspace.index) == ([2, 1, 0, 3], 2)
    press("Ctrl+Return")
    assert workspace.index == 1
    open_job()
    assert not workspace.commands.is_on("view.worst_first")


def test_the_model_finishing_does_not_take_the_row_that_is_being_typed_in(
    workspace, open_job, plant, press, write
):
    job = open_job([("A tank", "Ein Panzer"), ("Tanks", "Panzer"), ("Tea", "Tee")])
    press("Ctrl+Shift+W", "Ctrl+Shift+F")
    write("panzer")
    press("Return", "Ctrl+A")
    write("Ein Ta")
    for index, hter in enumerate((0.1, 0.6, 0.3)):
        plant(index, hter=hter)
    write("nk")
    assert [each.target for each in job.segments] == ["Ein Tank", "Panzer", "Tee"]
    assert list(workspace.rows) == [1, 0]


def test_escape_leads_out_of_an_empty_list_from_another_bar(workspace, job, press, write):
    press("Ctrl+Shift+F")
    write("nowhere")
    press("Return", "Ctrl+F", "Esc", "Esc")
    write("x")
    assert len(workspace.rows) == 4 and job.segments[0].target == "xEin Panzer"
