"""Do the main job with an installed or frozen qeeditor, from outside, as a user would.

On Linux it runs without a network and drives the real window, which needs xvfb and xdotool.
Elsewhere only the commands are checked.
"""

import argparse
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

PATIENCE_SECONDS = 600
CLIENT = "Büro"
TYPED = "Corrected"
JOB = [
    ("The committee approved the budget yesterday.", "Der Ausschuss aß gestern eine gelbe Banane."),
    ("Close the window.", "Schließen Sie das Fenster."),
]
THINGS = {"file": "Datei", "table": "Tabelle", "list": "Liste", "page": "Seite", "row": "Zeile"}
VERBS = {"open": "öffnen", "save": "speichern", "print": "drucken", "delete": "löschen"}
COLOURS = {"red": "rote", "green": "grüne", "blue": "blaue", "grey": "graue", "white": "weiße"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="such as dist/qeeditor/qeeditor")
    parser.add_argument("--screenshot", type=Path, help="save the last screen; needs ImageMagick")
    parser.add_argument("--with-network", action="store_true", help="where unshare is not allowed")
    parser.add_argument("--inside", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if sys.platform == "linux" and not args.inside:
        offline = [] if args.with_network else ["unshare", "--map-root-user", "--net"]
        screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1366x768x24"]
        sys.exit(subprocess.call([*offline, *screen, sys.executable, *sys.argv, "--inside"]))
    with tempfile.TemporaryDirectory(prefix="qeeditor 翻訳 ") as folder:
        program = Program(args.program.absolute(), Path(folder))
        check_commands(program)
        if args.inside:
            check_window(program, args.screenshot)


class Program:
    def __init__(self, path: Path, folder: Path) -> None:
        self.path, self.folder = path, folder
        ours = ("PYTHON", "QT_", "WAYLAND_", "QEEDITOR_")
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
        self.environment["QEEDITOR_HOME"] = str(folder / "home")

    def start(self, arguments: str, **options: Any) -> subprocess.Popen[bytes]:
        command = [str(self.path), *arguments.split()]
        return subprocess.Popen(command, cwd=self.folder, env=self.environment, **options)

    def output(self, arguments: str, *, may_fail: bool = False) -> str:
        process = self.start(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        output, errors = process.communicate()
        assert may_fail or not process.returncode, errors.decode()
        return output.decode()

    def records(self, arguments: str, *, may_fail: bool = False) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.output(arguments, may_fail=may_fail).splitlines()]

    def write(self, name: str, rows: list[tuple[str, ...]]) -> None:
        lines = "".join("\t".join(row) + "\n" for row in rows)
        (self.folder / name).write_text(lines, encoding="utf-8")


def finished_work() -> list[tuple[str, ...]]:
    """Return the work of a translator who always changes one correct term."""
    rows: list[tuple[str, ...]] = [("source", "mt", "post_edit")]
    for thing, verb, colour in itertools.product(THINGS, VERBS, COLOURS):
        source = f"Click the {colour} button to {verb} the {thing}."
        aim = f"um die {THINGS[thing]} zu {VERBS[verb]}"
        mt = f"Klicken Sie auf die {COLOURS[colour]} Schaltfläche, {aim}."
        rows.append((source, mt, mt.replace("Schaltfläche", "Taste")))
    return rows


def check_commands(program: Program) -> None:
    program.write("job.tsv", [("source", "mt"), *JOB])
    program.write("chinese.tsv", [("en", "zh"), ("We like to study.", "我们喜欢学习。")])
    program.write("edits.jsonl", [('{"id": "2", "target": "Schließen Sie die Tür."}',)])
    program.write("work.tsv", finished_work())
    assert program.output("--version").startswith("qeeditor ")
    wrong, _ = program.records("predict job.tsv --langs en-de")
    assert any(phrase["level"] != "ok" for phrase in wrong["phrases"]), wrong
    assert len(program.output("predict chinese.tsv --format tags").split()) > 2
    program.output("merge job.tsv edits.jsonl --out done.tsv")
    assert "BAD" in program.output("label done.tsv --langs en-de --format tags")
    program.output(f"models add-work work.tsv --langs en-de --client {CLIENT}")
    print("Commands: predicted, merged and labelled.", flush=True)


def check_window(program: Program, screenshot: Path | None) -> None:
    editor = program.start(f"job.tsv --langs en-de --client {CLIENT}")
    log = program.folder / "home" / "errors.log"

    def xdotool(*arguments: str) -> str:
        return subprocess.run(["xdotool", *arguments], capture_output=True, text=True).stdout

    def wait_for[T](what: str, result: Callable[[], T]) -> T:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (value := result()):
            assert editor.poll() is None, f"The editor ended before {what}."
            assert not log.exists(), log.read_text(encoding="utf-8")
            assert time.monotonic() < deadline, f"Gave up waiting for {what}."
            time.sleep(5)
        return value

    def edit_highlight() -> bool:
        """Type over the first highlight. Until there is one, typing replaces nothing."""
        xdotool("key", "ctrl+Home", "Tab", "sleep", "1", "type", TYPED)
        xdotool("key", "ctrl+Return", "sleep", "2")
        examples = program.records("export job.tsv --format jsonl", may_fail=True)
        kept = {each["post_edit"].replace(TYPED, ""): each["mt"] for each in examples}
        if any(len(rest) < len(mt) for rest, mt in kept.items()):
            return True
        xdotool("key", "--repeat", "20", "ctrl+z")
        return False

    def has_model() -> bool:
        rows = program.output(f"models list --client {CLIENT}").splitlines()
        return any("\t*\t" in row and not row.startswith("bundled") for row in rows)

    try:
        window = wait_for(
            "a window", lambda: xdotool("search", "--onlyvisible", "--name", "job.tsv")
        )
        xdotool("windowfocus", "--sync", window.split()[0])
        wait_for("a highlight", edit_highlight)
        xdotool("key", "ctrl+r")
        wait_for("a retrained model", has_model)
    finally:
        if screenshot:
            subprocess.run(["import", "-window", "root", screenshot], check=False)
        editor.terminate()
        editor.wait()
    print("Window: opened a job, typed over a highlight, confirmed and retrained.")


if __name__ == "__main__":
    main()
