"""Time every feature at a small size and at ten times that, then run the other speed benchmarks.

Each figure is from a process of its own. A command's time runs from its start to its exit, and the
API's is that of a first call, with whatever it loads. Growth is the larger time over the smaller,
so 10x is linear.

Through the API, `retrain` and `train` find the encoder's output in the cache, as retraining does in
the editor. Everywhere else the encoder runs.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import api_tasks
from experiments.report import table
from formats import write_xliff
from measuring import DATA, add_cpu_option, run_command, run_task

GROWTH = 10
WITH_ENCODER, WITHOUT = 100, 1_000


class Feature(NamedTuple):
    size: int
    command: str
    task: object
    note: str = ""


FEATURES = {
    "help": Feature(0, "--help", None),
    "predict": Feature(WITH_ENCODER, "predict done.csv", api_tasks.predict),
    "evaluate": Feature(WITH_ENCODER, "evaluate done.csv", api_tasks.evaluate),
    "retrain": Feature(WITH_ENCODER, "retrain done.csv --out retrained", api_tasks.retrain),
    "train": Feature(WITH_ENCODER, "train done.csv --out model", api_tasks.train),
    "label": Feature(WITHOUT, "label done.csv", api_tasks.label),
    "export": Feature(WITHOUT, "export done.csv --format jsonl --out all.jsonl", api_tasks.export),
    "extract": Feature(WITHOUT, "extract job.xlf", api_tasks.extract),
    "merge": Feature(
        WITHOUT, "merge job.xlf edits.jsonl --out new.xlf", api_tasks.merge, "a tenth"
    ),
    "open": Feature(WITHOUT, "", api_tasks.open_new_job, "a new job"),
    "confirm": Feature(WITHOUT, "", api_tasks.confirm, f"{api_tasks.CONFIRMATIONS} times"),
    "deliver": Feature(WITHOUT, "", api_tasks.deliver, "all edited"),
}
BENCHMARKS = {
    "window": "The window",
    "formats": "XLIFF and TMX",
    "labels": "Labels",
    "memory": "Translation memory",
    "store": "The job store",
}


def write_post_edits(path, size):
    """Write real post-edits, numbered so that none repeats, with a client's term to be learned."""
    sides = (DATA / "mlqe-pe" / "en-de" / f"train.{side}" for side in ("src", "mt", "pe"))
    rows = zip(*(side.read_text("utf-8").strip().split("\n") for side in sides), strict=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("Source (en)", "MT (de)", "Post-edit"))
        for number, (source, mt, post_edit) in enumerate(islice(cycle(rows), size)):
            texts = source, mt, post_edit.replace(" und ", " sowie ")
            writer.writerow(f"{number} {text}" for text in texts)


def inputs(root, size):
    folder = root / str(size)
    if not folder.exists():
        folder.mkdir()
        write_post_edits(folder / "done.csv", size)
        write_xliff(folder / "job.xlf", size)
        edits = (json.dumps({"id": str(n), "target": "neu"}) + "\n" for n in range(1, size, 10))
        (folder / "edits.jsonl").write_text("".join(edits), encoding="utf-8")
    return folder


def measure(name, root, *, quick, cpu):
    """Yield the table's row for each interface that has the feature."""
    size, command, task, note = FEATURES[name]
    sizes = [size] if quick or not size else [size, GROWTH * size]
    folders = [inputs(root, each) for each in sizes]
    costs = {}
    if command:
        costs["command"] = [run_command("qeeditor", *command.split(), folder=f)[1] for f in folders]
    if task:
        costs["API"] = [run_task(task, folder) for folder in folders]
    for interface, (small, *large) in costs.items():
        row = [f"{name}, {note}" if note else name, interface, *_cells(size, small, cpu)]
        for cost in large:
            row += [*_cells(sizes[1], cost, cpu), f"{cost.time(cpu) / small.time(cpu):.1f}x"]
        yield row if large or quick else [*row, *[""] * 4]


def _cells(size, cost, cpu):
    return f"{size:,}" if size else "", f"{cost.time(cpu):.2f}", cost.memory


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    names = [*FEATURES, *BENCHMARKS]
    parser.add_argument(
        "--only", nargs="+", choices=names, default=names, metavar="NAME", help=", ".join(names)
    )
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--quick", action="store_true", help="the features at the small size only")
    size.add_argument(
        "--full", action="store_true", help="the other benchmarks at full size, not with --quick"
    )
    add_cpu_option(parser)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["QEEDITOR_HOME"] = str(Path(folder, "home"))
        rows = []
        for name in (name for name in FEATURES if name in args.only):
            print(f"{name}…", file=sys.stderr)
            rows += measure(name, Path(folder), quick=args.quick, cpu=args.cpu)
        if rows:
            cells = ["Segments", "CPU seconds" if args.cpu else "Seconds", "Peak memory"]
            header = ["Feature", "Through", *cells, *([] if args.quick else [*cells, "Growth"])]
            table("Commands and the Python API", header, rows)
        options = [] if args.full else ["--quick"]
        for name in (name for name in BENCHMARKS if name in args.only):
            print(f"### {BENCHMARKS[name]}\n", flush=True)
            script = Path(__file__).with_name(f"{name}.py")
            subprocess.run([sys.executable, script, *options], check=True)
            print()


if __name__ == "__main__":
    main()
