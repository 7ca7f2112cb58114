"""Kill a process at random moments of its work, and check after each kill that nothing was lost.

All rounds share one data folder, so each also starts from what the last kill left behind. The
worker reports every edit once its operation has returned, and the store is held to those reports.
"""

import argparse
import csv
import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path

from qeeditor.formats.registry import open_path
from qeeditor.jobs import backups, catalog, delivery
from qeeditor.jobs.deletion import delete_job, finish_interrupted
from qeeditor.jobs.examples import scope_examples
from qeeditor.jobs.imports import import_examples
from qeeditor.jobs.learning.retraining import retrain_scope
from qeeditor.jobs.learning.shelf import Shelf
from qeeditor.jobs.opening import job_of, open_job
from qeeditor.jobs.scopes import ensure_client
from qeeditor.jobs.store import Store
from qeeditor.labels.example import Example
from qeeditor.text.languages import LanguagePair

PAIR = LanguagePair("en", "de")
SEGMENTS = 1500
THINGS = {"lid": "Deckel", "filter": "Filter", "tank": "Tank", "hose": "Schlauch", "lever": "Hebel"}
SECONDS = {"typing": 2.5, "confirming": 0.5, "delivering": 1.0, "importing": 1.0, "retraining": 0}
"""The longest that each activity runs. For retraining it is as long as one run was seen to take."""


def write_table(path, name):
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = ((f"Source {n} of {name}", f"MT {n}") for n in range(SEGMENTS))
        csv.writer(file).writerows([("en", "de"), *rows])
    return path


def finished_work(count, name):
    for n, (english, german) in zip(range(count), itertools.cycle(THINGS.items())):
        mt = f"Reinigen Sie den {german} nach {n + 2} Tagen mit der Bürste."
        source = f"Clean the {english} with the brush after {n + 2} days."
        yield Example(source, mt, mt.replace("Bürste", "Düse"), PAIR, id=f"{name} {n}", job=name)


def retrain(store):
    scope = ensure_client(store, "Learner")
    shelf = Shelf.of(store, scope, PAIR)
    if shelf.current():
        shelf.use(None)  # So that there is a gain again, and a model to write.
    _, model = retrain_scope(lambda _: None, store, scope, PAIR)
    assert model, "retraining found no gain"
    shelf.use(model)


def work(folder, activity, serial):
    """Run in the process that is killed."""
    store, chance = Store(), random.Random(serial)
    finish_interrupted(store)
    job = open_job(store, folder / "client.csv")
    if activity == "retraining":
        import qeeditor.models.personal.retraining  # noqa: F401 (a kill while importing shows nothing)

    def edit(number, *, confirm):
        index = chance.randrange(SEGMENTS)
        job.type(index, f"Fassung {number}")
        if confirm:
            job.confirm(index)
        print(json.dumps([index, number, confirm, time.time()]), flush=True)

    print("ready", flush=True)
    for number in itertools.count(serial):
        edit(number, confirm=activity != "typing")
        if activity == "typing":
            time.sleep(0.02)
        elif activity == "delivering":
            delivery.deliver(job, delivery.prepare(job), folder / "out.csv", overwrite=True)
            if number % 4 == 0:
                backups.back_up(store)
        elif activity == "importing":
            scope = ensure_client(store, "Importer")
            open_job(store, write_table(folder / "next.csv", number), scope=scope).close()
            import_examples(store, scope, finished_work(600, f"batch {number % 3}"))
            if len(jobs := catalog.list_jobs(store, scope)) > 2:
                delete_job(store, jobs[-1].id)
        elif activity == "retraining":
            retrain(store)


def kill_during(folder, activity, serial, seconds):
    """Return the edits that the worker had reported, and the time of its death."""
    command = [sys.executable, __file__, "--work", str(folder), activity, str(serial)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as worker:
        assert worker.stdout.readline() == "ready\n", "the worker could not open the store"
        lines = []
        reader = threading.Thread(target=lambda: lines.extend(worker.stdout))
        reader.start()
        time.sleep(seconds)
        assert worker.poll() is None, "the worker failed by itself"
        died = time.time()
        worker.kill()
        reader.join()
    return [json.loads(line) for line in lines if line.endswith("\n")], died


def check(folder, original, confirmed, edits, died):
    """Return the age of the oldest edit that was lost. `confirmed` gathers over all the rounds."""
    from qeeditor.models.model import load_model

    with Store() as store:
        assert store.query("PRAGMA integrity_check") == [("ok",)]
        assert not store.query("PRAGMA foreign_key_check")
        with open_job(store, folder / "client.csv") as job:
            stored = [int(s.target.split()[1]) if s.edited else -1 for s in job.segments]
            confirmed |= {index: number for index, number, confirm, _ in edits if confirm}
            for index, number in confirmed.items():
                assert stored[index] >= number, "a confirmed edit was lost"
                assert stored[index] > number or job.segments[index].confirmed_here
        assert (folder / "client.csv").read_bytes() == original
        if (delivered := folder / "out.csv").exists():
            assert len(open_path(delivered).units) == SEGMENTS
            assert job_of(store, delivered).id == job.id, "the delivery is not a whole one"
        for info in catalog.list_jobs(store):
            count = store.query("SELECT count(*) FROM segments WHERE version = ?", (info.version,))
            assert count == [(SEGMENTS,)], "a job is half imported"
        imported = scope_examples(store, ensure_client(store, "Importer")).examples
        assert len({each.id for each in imported}) == len(imported) <= 3 * 600
        if made := backups.backups(store.folder):
            assert backups.latest_sound_backup(store.folder) == made[0]
        for model in Shelf.of(store, ensure_client(store, "Learner"), PAIR).models()[:2]:
            assert model.card, "a model is half written"
            load_model(model.folder)
    return max((died - at for index, number, _, at in edits if stored[index] < number), default=0)


def run(folder, kills, activities=tuple(SECONDS), seed=0):
    """Return, by activity, the kills, the edits made, and the most seconds of typing lost."""
    chance, longest = random.Random(seed), dict(SECONDS)
    original = write_table(folder / "client.csv", "the client").read_bytes()
    if "retraining" in activities:
        with Store() as store:
            import_examples(store, ensure_client(store, "Learner"), finished_work(80, "earlier"))
            retrain(store)  # Fills the encoder's cache.
            start = time.monotonic()
            retrain(store)
            longest["retraining"] = 1 + 1.5 * (time.monotonic() - start)
    killed, edited, lost, confirmed = Counter(), Counter(), Counter(), {}
    for number, activity in zip(range(1, kills + 1), itertools.cycle(activities)):
        seconds = chance.uniform(0, longest[activity])
        edits, died = kill_during(folder, activity, number * 1_000_000, seconds)
        lost[activity] = max(lost[activity], check(folder, original, confirmed, edits, died))
        killed[activity] += 1
        edited[activity] += len(edits)
    return {name: (killed[name], edited[name], lost[name]) for name in activities}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="10 kills in place of 200")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--work", nargs=3, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.work:
        work(Path(args.work[0]), args.work[1], int(args.work[2]))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["QEEDITOR_HOME"] = str(Path(folder, "data"))
        results = run(Path(folder), 10 if args.quick else 200, seed=args.seed)
    print("| Killed while | Kills | Edits checked | Most typing lost |\n|---|--:|--:|--:|")
    for activity, (kills, edits, lost) in results.items():
        print(f"| {activity} | {kills} | {edits:,} | {lost:.2f} s |")
    if max(lost for _, _, lost in results.values()) > 1:
        sys.exit("More than a second of typing was lost.")
    print("\nEvery confirmed edit was kept, and no store, delivery, backup or model was damaged.")


if __name__ == "__main__":
    main()
