import json
from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QColor, QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from qeeditor.ui import theme
from qeeditor.ui.marks import Side, Style
from qeeditor.ui.prediction_child import Packed

MODELS = {Style.STRONG, Style.WEAK, Style.QUIET, Style.OMISSION, Style.ALIGNED, Style.UNTRANSLATED}


@pytest.fixture(autouse=True)
def job(open_job, plant):
    job = open_job(
        [
            ("Fill the tank with water.", "Füllen Sie den Panzer mit Wasser."),
            ("Good.", "Gut."),
            ("Open the valve slowly.", "Öffnen Sie das Ventil."),
            ("It all went wrong in this one.", "Es alles ging falsch in dieses eine."),
        ]
    )
    plant(0, {"Füllen": 0.3, "Panzer": 0.9, "Wasser": 0.5}, source="tank")
    plant(2, gap="Ventil", source="slowly")
    return job


@pytest.fixture
def marks(grid):
    def marks(index, side=Side.TARGET):
        row = grid.marked_row(index)
        shown = (mark for mark in row.marks[side] if mark.style in MODELS)
        return {side.of(row.segment)[mark.start : mark.end]: mark.style for mark in shown}

    return marks


def test_two_levels_are_painted_in_their_colours(grid, marks):
    assert marks(0) == {"Panzer": Style.STRONG, "Wasser": Style.WEAK}
    picture = grid.viewport().grab().toImage()
    for span, color in (((15, 21), theme.LIGHT.danger_soft), ((26, 32), theme.LIGHT.warning_soft)):
        [rect] = grid.target.cell.rects(*span)
        above_letters = grid.target.pos() + rect.topLeft().toPoint() + QPoint(8, 0)
        assert picture.pixelColor(above_letters) == QColor(color)


def test_a_highlight_follows_typing_goes_when_edited_and_returns_on_undo(marks, press, write):
    marks(0)
    write("Bitte ")
    assert marks(0) == {"Panzer": Style.STRONG, "Wasser": Style.WEAK}
    press("Tab")
    write("Tank")
    assert marks(0) == {"Wasser": Style.WEAK}
    press("Ctrl+Z")
    assert "Panzer" in marks(0)


def test_tab_goes_through_the_highlights_of_all_segments_and_back(workspace, press):
    def after(key):
        press(key)
        return workspace.index, workspace.selected_text(Side.TARGET)

    assert [after("Tab") for _ in range(4)] == [
        (0, "Panzer"),
        (0, "Wasser"),
        (2, ""),
        (0, "Panzer"),
    ]
    assert [after("Shift+Tab") for _ in range(3)] == [(2, ""), (0, "Wasser"), (0, "Panzer")]


def test_selecting_a_highlight_lights_its_source_and_says_why(workspace, marks, press):
    assert not marks(0, Side.SOURCE)
    press("Tab")
    assert marks(0, Side.SOURCE) == {"tank": Style.ALIGNED}
    assert workspace.window.message.text() == "Probably needs an edit (90%) · Source: “tank”"


def test_an_omission_is_a_caret_with_its_source_words_until_it_is_filled(
    workspace, marks, press, write, qtbot
):
    assert (marks(2), marks(2, Side.SOURCE)) == (
        {"": Style.OMISSION},
        {"slowly": Style.UNTRANSLATED},
    )
    press("Shift+Tab")
    write(" langsam")
    assert workspace.segment.target == "Öffnen Sie das Ventil langsam."
    qtbot.waitUntil(lambda: not marks(2) and not marks(2, Side.SOURCE))


def test_dismissing_is_stored_and_can_be_undone(marks, press, saved):
    press("Tab", "Ctrl+D")
    assert list(marks(0)) == ["Wasser"]
    assert saved()[0].marks.dismissed == {(15, 21)}
    press("Ctrl+Z")
    assert list(marks(0)) == ["Panzer", "Wasser"]


def test_sensitivity_and_the_off_key_act_at_once(marks, press):
    press("Ctrl+F9", "Ctrl+F9")
    assert "Füllen" in marks(0)
    press(*["Shift+F9"] * 4)
    assert list(marks(0)) == ["Panzer"]
    press("F9")
    assert not marks(0) and not marks(2)


def test_a_mostly_bad_segment_is_drawn_quietly_and_says_so_once(workspace, grid, marks, plant):
    plant(3, {"Es alles": 0.9, "ging falsch": 0.8, "dieses eine": 0.9})
    workspace.go_to(3)
    assert set(marks(3).values()) == {Style.QUIET}
    assert ["rewrite" in remark.tip for remark in grid.marked_row(3).remarks] == [True]


def test_what_was_shown_is_stored_with_the_edit(workspace, press, write, marks):
    write("x")
    press("Ctrl+Return", "Ctrl+Down", "F9", "Ctrl+Return", "F9")
    query = "SELECT highlights FROM segments WHERE position IN (0, 2) ORDER BY position"
    shown, hidden = (json.loads(stored) for (stored,) in workspace.store.query(query))
    assert [(each["start"], each["level"]) for each in shown] == [(15, "strong"), (26, "weak")]
    assert hidden == []
    assert not marks(0), "a confirmed segment has been judged"


def test_the_tooltip_gives_the_reason_and_other_features_lines_as_plain_text(workspace, grid):
    workspace.tip_providers.append(lambda segment, span: [f"<i>{segment.target[slice(*span)]}"])
    point = grid.target.pos() + grid.target.cell.rects(15, 21)[0].center().toPoint()
    QApplication.sendEvent(grid.viewport(), QHelpEvent(QEvent.Type.ToolTip, point, point))
    assert all(part in QToolTip.text() for part in ("90%", "tank", "&lt;i&gt;Panzer"))
    QToolTip.hideText()


def test_tab_reaches_an_omission_inside_a_highlight(workspace, plant, press):
    plant(0, {"den Panzer": 0.9}, gap="den")
    press("Tab", "Tab")
    assert workspace.selection == (14, 14)
    press("Tab")
    assert workspace.index == 2


def test_an_edit_is_checked_again_after_a_pause_and_its_marks_can_be_dismissed(
    workspace, marks, press, write, qtbot, monkeypatch
):
    predictions = workspace.predictions

    def answer(index, target):
        predictions.rechecks[index] = target, predictions.get(index)
        predictions.arrived.emit([index])

    monkeypatch.setattr(predictions, "recheck", answer)
    workspace.commands.run("highlights.recheck_on_pause")
    press("Tab")
    write("Kessel")
    qtbot.waitUntil(lambda: "Kessel" in marks(0))
    press("Ctrl+D")
    assert list(marks(0)) == ["Wasser"]


def test_tab_stops_between_the_tags_of_a_highlight_so_that_typing_keeps_them(
    workspace, open_job, plant, press, write, tmp_path
):
    (file := tmp_path / "tagged.xlf").write_text(
        '<xliff version="1.2"><file source-language="en" target-language="de"><body>'
        '<trans-unit id="1"><source>Fill the <g id="1">tank</g> up.</source>'
        '<target>Füllen Sie den <g id="1">Panzer</g> hoch.</target></trans-unit>'
        "</body></file></xliff>",
        encoding="utf-8",
    )
    segment = open_job(file).segments[0]
    plant(0, {"den Panzer hoch": 0.9})
    stops = []
    for key in ("Tab", "Tab", "Tab", "Shift+Tab"):
        press(key)
        stops.append(workspace.selected_text(Side.TARGET))
    assert stops == ["den", "Panzer", "hoch", "Panzer"]
    write("Tank")
    assert workspace.segment.target == segment.mt.replace("Panzer", "Tank")


def test_source_words_are_quoted_with_dots_only_where_some_are_left_out(workspace, press):
    prediction = workspace.predictions.get(0)
    words = (0, 4), (5, 8), (19, 24)
    phrases = tuple(replace(each, source=words) for each in prediction.phrases)
    workspace.predictions.put(0, Packed.of(replace(prediction, phrases=phrases)))
    press("Tab")
    assert "“Fill the … water”" in workspace.window.message.text()
