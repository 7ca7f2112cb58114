from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from qeeditor.ui.editor import facts
from qeeditor.ui.editor.margins import RiskStrip
from qeeditor.ui.editor.progress import Progress
from qeeditor.ui.marks import Side

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def many(count):
    return [(f"Source {n}", f"Ziel {n} " + "Wort " * (n % 40)) for n in range(count)]


def point_at(grid, index, offset):
    row = grid.marked_row(index)
    middle = row.cells[Side.TARGET].rects(offset, offset)[0].center().toPoint()
    return QPoint(0, grid.top_of(index)) + row.origin_of(Side.TARGET) + middle


def test_only_rows_in_view_are_drawn(workspace, open_job, press, grid):
    asked = set()
    workspace.badge_providers.append(lambda segment: asked.add(segment.index) or ())
    open_job(many(1000))
    press("Ctrl+End")
    grid.viewport().repaint()
    assert 999 in asked and len(asked) < 60


def test_the_scroll_bar_reaches_both_ends_and_typing_brings_the_caret_back(open_job, grid, write):
    open_job(many(300))
    bar = grid.verticalScrollBar()
    bar.setValue(bar.maximum())
    assert grid.top_of(299) + grid.row_height(299) == grid.viewport().height()
    assert grid.top_of(0) is None
    write("x")
    assert grid.top_of(0) == bar.value() == 0


def test_the_wheel_scrolls_by_pixels(open_job, grid):
    open_job(many(100))
    before = grid.top_of(5)
    at, none = QPointF(9, 9), Qt.MouseButton.NoButton
    event = QWheelEvent(
        at, at, QPoint(0, -7), QPoint(), none, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(grid.viewport(), event)
    assert grid.top_of(5) == before - 7


def test_a_row_grows_with_its_text_and_the_caret_stays_in_view(workspace, open_job, grid, press):
    open_job(many(30))
    height = grid.row_height(0)
    press("Return", "Return")
    assert grid.top_of(1) == grid.row_height(0) > height
    workspace.insert("Wort " * 1500)
    caret = grid.target.cursorRect().translated(grid.target.pos())
    assert grid.row_height(0) > grid.viewport().height()
    assert grid.viewport().rect().contains(caret)


def test_a_click_puts_the_caret_there_and_a_drag_selects(workspace, open_job, grid, write):
    job = open_job(many(5))
    start, end = point_at(grid, 3, 7), point_at(grid, 3, 11)
    QTest.mousePress(grid.viewport(), LEFT, PLAIN, start)
    QTest.mouseMove(grid.viewport(), end)
    QTest.mouseRelease(grid.viewport(), LEFT, PLAIN, end)
    write("x")
    assert job.segments[3].target == "Ziel 3 x Wort Wort "


def test_the_context_menu_takes_features_entries(workspace, open_job, grid):
    open_job(many(2))
    workspace.menu_providers.append(lambda menu, side, at: menu.addAction(f"{side.name} {at}"))
    point = point_at(grid, 0, 4)
    QApplication.sendEvent(
        grid.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point)
    )
    menu = QApplication.activePopupWidget()
    assert {"TARGET 4", "Paste", "Restore the MT"} <= {action.text() for action in menu.actions()}
    menu.close()


def test_zoom_and_whitespace_change_the_look_only(workspace, open_job, grid, press):
    job = open_job(many(5))
    height = grid.row_height(1)
    press("End", "Ctrl+=", "Ctrl+=")
    assert grid.row_height(1) > height
    press("Ctrl+0")
    assert grid.row_height(1) == height
    workspace.go_to(4)
    area = grid.viewport().rect().adjusted(0, 0, 0, grid.top_of(4) - grid.viewport().height())
    plain = grid.viewport().grab(area).toImage()
    press("Ctrl+Shift+H")
    assert grid.viewport().grab(area).toImage() != plain
    assert not job.can_undo


def test_origins_locks_notes_and_limits_are_shown(open_job):
    segments = open_job().segments
    assert [facts.origin(segments[index])[0] for index in (0, 11)] == ["MT", "100%"]
    assert facts.state(segments[10]).icon == "lock"
    assert facts.source_notes(segments[6])[0].tip.startswith("Safety instruction")
    [limit] = facts.target_notes(segments[23])
    assert (limit.tip, limit.color) == ("32 of at most 16 characters", "danger")


def test_progress_counts_confirmed_words(workspace, open_job, press, qtbot):
    open_job([("One two three", "a"), ("Four", "b")])
    press("Ctrl+Return")
    words = workspace.window.findChild(Progress).words
    qtbot.waitUntil(lambda: words.text() == "3 of 4 words")
    press("Ctrl+Z")
    qtbot.waitUntil(lambda: words.text() == "0 of 4 words")


def test_the_risk_strip_shows_heavy_segments_and_leads_to_them(workspace, open_job, plant):
    open_job(many(10))
    plant(7, hter=0.8)
    strip = workspace.window.findChild(RiskStrip)
    point, picture = QPoint(6, strip.height() * 7 // 10 + 3), strip.grab().toImage()
    assert picture.pixelColor(point) != picture.pixelColor(6, 3)
    QTest.mouseClick(strip, LEFT, PLAIN, point)
    assert workspace.index == 7


def test_a_bar_that_opens_leaves_the_current_row_in_view(workspace, open_job, grid, press):
    open_job([(f"Line {n}", f"Zeile {n}") for n in range(60)])
    press(*["Ctrl+Down"] * 25, "Ctrl+H", "Tab")
    assert workspace.index == 25
    assert grid.viewport().rect().contains(grid.target.geometry())
