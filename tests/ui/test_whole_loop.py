"""From the start page to a delivered file, a corpus and retraining, by keyboard alone."""

import json
import shutil

from PySide6.QtWidgets import QApplication

from qeeditor.formats.document import State
from qeeditor.formats.inputs import Input
from qeeditor.text.markup import readable, strip_tags
from qeeditor.ui.jobs.opener import SAMPLE
from qeeditor.ui.marks import Side

SLOW_MS = 120_000


def test_a_whole_job_without_the_mouse(workspace, press, write, predict, qtbot, tmp_path):
    path = shutil.copy(SAMPLE, tmp_path / "manual.xlf")

    def wait_for(condition):
        qtbot.waitUntil(lambda: bool(condition()), timeout=SLOW_MS)

    def open_file():
        press("Ctrl+O")
        write(str(path))
        press("Return")
        wait_for(lambda: workspace.has_job)

    def go_to(number):
        press("Ctrl+G")
        write(str(number))
        press("Return")

    open_file()
    predict()
    press(*["Ctrl+F9"] * 3, "Tab")
    marked, index = strip_tags(workspace.selected_text(Side.TARGET)), workspace.index
    write("KORREKT")
    press("Ctrl+Return")
    go_to(20)
    press("F8", "F8", "Ctrl+W")
    assert not workspace.has_job

    open_file()
    job = workspace.job
    assert workspace.index == 19
    assert job.segments[index].confirmed and "KORREKT" in job.segments[index].target
    for _ in range(len(job.segments) - job.done):
        press("Ctrl+Return")
    assert job.done == len(job.segments)

    press("Ctrl+S")
    dialog = QApplication.activeModalWidget()
    wait_for(dialog.path.text)
    delivered = tmp_path / dialog.path.text()
    press("Return")
    wait_for(lambda: not job.has_undelivered_edits and not QApplication.activeModalWidget())
    units = Input(delivered).open().units
    assert [unit.target for unit in units] == [segment.target for segment in job.segments]
    assert readable(units[19].target).startswith("<2></2>")
    assert {unit.state for unit in units if not unit.locked} == {State.CONFIRMED}
    assert path.read_bytes() == SAMPLE.read_bytes()

    press("Ctrl+E")
    dialog = QApplication.activeModalWidget()
    corpus = tmp_path / dialog.path.text()
    press("Return")
    wait_for(lambda: "Exported" in dialog.outcome.text())
    press("Return")
    examples = [json.loads(line) for line in corpus.read_text(encoding="utf-8").splitlines()]
    [edited] = [each for each in examples if each["post_edit"] != each["mt"]]
    assert marked in [edited["mt"][each["start"] : each["end"]] for each in edited["highlights"]]
    assert edited["hter"] > 0

    press("Ctrl+R")
    dialog = QApplication.activeModalWidget()
    wait_for(lambda: dialog.outcome)
    assert dialog.headline.text() == dialog.outcome.headline
    press("Return")
    assert QApplication.activeModalWidget() is None
