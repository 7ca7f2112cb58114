"""How long the window keeps a translator waiting, while the model reads the job behind it.

Each time runs from the moment an action is due until the window has painted, so it includes
whatever else the window was busy with. Painting is in software, offscreen, at 1366x768.
"""

import argparse
import csv
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from measuring import DATA
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from qeeditor.formats.document import ReadOptions
from qeeditor.formats.inputs import Input
from qeeditor.jobs.store import Store
from qeeditor.models.encoder.cache import EncodingCache
from qeeditor.text.languages import LanguagePair
from qeeditor.ui import jobs
from qeeditor.ui.app import SWITCH_INTERVAL
from qeeditor.ui.assembly import assemble, dress
from qeeditor.ui.editor.filterbar import FilterBar
from qeeditor.ui.editor.grid import Grid
from qeeditor.ui.learning.retrain import RetrainDialog
from qeeditor.ui.learning.subject import Subject
from qeeditor.ui.prediction_child import Server

# The command itself, made to print when it has first painted and when it first has highlights.
LAUNCH = """
import sys, time
from qeeditor.cli.main import main

def watch(workspace):
    from PySide6.QtCore import QTimer
    window, predictions = workspace.window, workspace.predictions
    def stamp():
        window.repaint()
        print(time.time())
    def finish():
        predictions.arrived.disconnect(finish)
        stamp()
        QTimer.singleShot(0, window.close)
    QTimer.singleShot(0, stamp)
    predictions.arrived.connect(finish)

def on_start(code, _):
    if code.co_name == "open_input":
        watch(sys._getframe(1).f_locals["workspace"])
    return sys.monitoring.DISABLE

sys.monitoring.use_tool_id(2, "benchmark")
sys.monitoring.register_callback(2, sys.monitoring.events.PY_START, on_start)
sys.monitoring.set_events(2, sys.monitoring.events.PY_START)
main(sys.argv[1:])
"""


def write_job(path, size):
    """Write real MT, numbered so that no segment is a repetition or in the model's cache."""
    lines = (DATA / "mlqe-pe/en-de/dev.raw.tsv").read_text("utf-8").split("\n")
    header, *rows = (line.split("\t") for line in lines if line)
    columns = header.index("original"), header.index("translation")
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("source", "mt"))
        for number, row in enumerate(islice(cycle(rows), size)):
            writer.writerow(f"{number}: {row[column]}" for column in columns)
    return path


def launch(path):
    """Return the seconds to the window and to the first highlights, with a new data folder."""
    with tempfile.TemporaryDirectory() as home:
        started = time.time()
        stamps = subprocess.run(
            [sys.executable, "-c", LAUNCH, str(path), "--langs", "en-de"],
            env=os.environ | {"QEEDITOR_HOME": home},
            capture_output=True,
            check=True,
        ).stdout
    return [float(stamp) - started for stamp in stamps.split()]


def idle(seconds):
    loop = QEventLoop()
    timer = QTimer(loop, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(round(seconds * 1000))
    loop.exec()


def timed(action, count, gaps):
    """Return the milliseconds of each action, by the clock and of this thread's processor time."""
    pace, times = random.Random(0), []
    for number in range(count):
        gap = pace.uniform(*gaps)
        due = time.perf_counter() + gap
        idle(gap)
        due, worked = min(due, time.perf_counter()), time.thread_time()
        action(number)
        QApplication.processEvents()
        times.append((1000 * (time.perf_counter() - due), 1000 * (time.thread_time() - worked)))
    return times


def start_retraining(workspace):
    """Finish 1,000 segments, and leave the model to learn from them in the background."""
    job = workspace.job
    workspace.commands.run("view.filter")
    QTest.keyClick(workspace.window.findChild(FilterBar), Qt.Key.Key_Escape)
    for segment in job.segments[:1000]:
        job.set_targets({segment.index: segment.mt.replace(" und ", " sowie ")}, "insert")
        job.confirm(segment.index)
    EncodingCache().clear()
    dialog = RetrainDialog(Subject.of_open_job(workspace))
    idle(2)
    return dialog


def measure(path, count):
    with Store() as store:
        workspace = assemble(store, Server.start())
        window = workspace.window
        window.resize(1366, 768)
        window.show()
        jobs.open_input(workspace, Input(path, ReadOptions(LanguagePair("en", "de"))))
        while not workspace.predictions.efforts:
            idle(0.05)
        grid, field = window.findChild(Grid), window.findChild(FilterBar).findChild(QLineEdit)

        def busy(action):
            def act(number):
                action(number)
                if not workspace.predictions.pending:  # Keep the model at work.
                    QTimer.singleShot(0, workspace.reload_model)

            return act

        def type_letter(number):
            QTest.keyClicks(grid.target, "neues Wort "[number % 11])
            if number % 55 == 54:
                QTimer.singleShot(0, lambda: workspace.go_to(workspace.index + 1))

        def confirm(_):
            QTest.keyClick(grid.target, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)

        def filter_by(number):
            field.setText(("der", "Krieg", "the", "19")[number % 4])
            QTest.keyClick(field, Qt.Key.Key_Return)

        results = {
            "Key press to paint": timed(busy(type_letter), count, (0.03, 0.3)),
            "Confirm to next segment": timed(busy(confirm), count // 2, (0.05, 0.3)),
            "A frame of scrolling": timed(busy(lambda _: grid.scroll_by(40)), count, (0.01, 0.02)),
            "Filter by text": timed(busy(filter_by), count // 20, (0.2, 0.3)),
        }
        dialog = start_retraining(workspace)
        typing = timed(type_letter, count // 2, (0.03, 0.3))
        assert dialog.outcome is None, "The retraining ended too soon."
        results["Key press to paint, while retraining"] = typing
        dialog.reject()
        window.close()
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    quick = parser.parse_args().quick
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    sys.setswitchinterval(SWITCH_INTERVAL)
    dress(QApplication([]))
    with tempfile.TemporaryDirectory() as folder:
        print("| Action | Segments | Times | Median ms | 99th percentile ms | Median CPU ms |")
        print("|---|--:|--:|--:|--:|--:|")
        for size in (1000, 10_000 if quick else 100_000):
            os.environ["QEEDITOR_HOME"] = str(Path(folder) / str(size))
            path = write_job(Path(folder) / f"{size}.csv", size)
            for name, times in measure(path, 60 if quick else 300).items():
                clock, processor = zip(*times, strict=True)
                worst = statistics.quantiles(clock, n=100, method="inclusive")[-1]
                figures = statistics.median(clock), worst, statistics.median(processor)
                cells = " | ".join(f"{figure:.1f}" for figure in figures)
                print(f"| {name} | {size:,} | {len(times)} | {cells} |", flush=True)
        runs = [launch(Path(folder) / "1000.csv") for _ in range(1 if quick else 5)]
    print(
        f"\n| From launch with a new job of 1,000 segments | Median of {len(runs)}, s |\n|---|--:|"
    )
    for name, times in zip(("Window", "First highlights"), zip(*runs, strict=True), strict=True):
        print(f"| {name} | {statistics.median(times):.2f} |")


if __name__ == "__main__":
    main()
