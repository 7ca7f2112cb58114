import multiprocessing

from qeeditor.jobs.learning.shelf import Shelf
from qeeditor.ui.crashlog import log_path
from qeeditor.ui.editor.trouble import TroubleBar


def test_the_child_reads_visible_rows_first_and_is_replaced_when_it_dies(
    workspace, open_job, press, write, predict
):
    job = open_job([(f"Room {n}", f"Raum {n}") for n in range(60)])
    predictions, order, killed = workspace.predictions, [], []
    others = set(multiprocessing.active_children())

    def note(indexes):
        order.extend(indexes)
        if not killed:
            killed.extend(set(multiprocessing.active_children()) - others)
            killed[0].kill()

    press("Ctrl+End")
    predictions.arrived.connect(note)
    predict()
    assert order.index(59) < order.index(0)
    assert sorted(order) == list(range(60))
    assert "ChildCrashed" in log_path().read_text(encoding="utf-8")

    write("Der ")
    press("F5")
    predict()
    read, prediction = predictions.rechecks[59]
    assert read == job.segments[59].target
    assert prediction.tokens[0].text == "Der"


def test_the_bundled_model_takes_over_from_a_damaged_one(
    workspace, open_job, predict, monkeypatch, tmp_path
):
    monkeypatch.setattr(Shelf, "current", lambda _: tmp_path)
    open_job([("Good morning", "Guten Morgen")])
    predict()
    bar = workspace.window.findChild(TroubleBar)
    assert bar.isVisible() and "bundled model has taken over" in bar.message.text()
    assert workspace.predictions.get(0)
    monkeypatch.setattr(Shelf, "current", lambda _: None)
    open_job([("Good night", "Gute Nacht")])
    assert bar.isHidden()
