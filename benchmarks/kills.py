"""Kill a process at random moments of its work, and check after each kill that nothing was lost.

Two series run side by side. The rounds of one share a data folder, so each starts from what the
last kill left behind. The worker reports every edit once its operation has returned, and the store
is held to those reports.
"""

import argparse
import csv
import itertools
import multiprocessing
import os
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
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
from qeeditor.models.encoder.cache import EncodingCache
from qeeditor.models.model import load_model
from qeeditor.paths import data_folder
from qeeditor.text.languages import LanguagePair

PAIR = LanguagePair("en", "de")
SEGMENTS = 1500
SERIES = 2
THINGS = {"lid": "Deckel", "filter": "Filter", "tank": "Tank", "hose": "Schlauch", "lever": "Hebel"}
SECONDS = {"typing": 2.5, "confirming": 0.5, "delivering": 1.0, "importing": 1.0, "retraining": 0}
"""The longest that each activity runs. For retraining it is half as long again as a whole run."""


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


def worker_context():
    """Where the system can, workers fork from a process that has done their imports."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(
        [__name__, "charset_normalizer", "qeeditor.models.personal.retraining", "sacremoses"]
    )
    return context


def work(folder, home, activity, serial, pipe):
    """Run in the process that is killed."""
    os.environ["QEEDITOR_HOME"] = str(home)
    store, chance = Store(), random.Random(serial)
    finish_interrupted(store)
    job = open_job(store, folder / "client.csv")

    def edit(number, *, confirm):
        index = chance.randrange(SEGMENTS)
        job.type(index, f"Fassung {number}")
        if confirm:
            job.confirm(index)
        pipe.send((index, number, confirm, time.time()))

    pipe.send("ready")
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
    context = worker_context()
    reports, pipe = context.Pipe(duplex=False)
    worker = context.Process(target=work, args=(folder, data_folder(), activity, serial, pipe))
    worker.start()
    pipe.close()
    edits = []
    with reports:
        try:
            reports.recv()
            end = time.monotonic() + seconds
            while (left := end - time.monotonic()) > 0:
                if reports.poll(left):
                    edits.append(reports.recv())
        except EOFError:
            raise AssertionError("the worker failed by itself") from None
        finally:
            died = time.time()
            worker.kill()
            worker.join()
        with suppress(EOFError, OSError):
            while True:
                edits.append(reports.recv())
    return edits, died


def check(folder, original, confirmed, edits, died):
    """Return the age of the oldest edit that was lost. `confirmed` gathers over all the rounds."""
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
            retrain(store)
            shutil.copy(EncodingCache().path, folder / "encodings")
            start = time.monotonic()
            retrain(store)
            longest["retraining"] = 1.5 * (time.monotonic() - start)
    killed, edited, lost, confirmed = Counter(), Counter(), Counter(), {}
    for number, activity in zip(range(1, kills + 1), itertools.cycle(activities)):
        if activity == "retraining":  # Deleting a job empties the cache.
            shutil.copy(folder / "encodings", EncodingCache().path)
        seconds = chance.uniform(0, longest[activity])
        edits, died = kill_during(folder, activity, number * 1_000_000, seconds)
        lost[activity] = max(lost[activity], check(folder, original, confirmed, edits, died))
        killed[activity] += 1
        edited[activity] += len(edits)
    return {name: (killed[name], edited[name], lost[name]) for name in activities}


def run_apart(kills, activities, seed):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["QEEDITOR_HOME"] = str(Path(folder, "data"))
        return run(Path(folder), kills, activities, seed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="10 kills in place of 200")
    parser.add_argument("--only", nargs="+", choices=SECONDS, default=tuple(SECONDS))
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each series has one core.
    kills = (10 if args.quick else 200) // SERIES
    with ProcessPoolExecutor(SERIES, multiprocessing.get_context("spawn")) as pool:
        seeds = range(SERIES * args.seed, SERIES * (args.seed + 1))
        series = list(pool.map(partial(run_apart, kills, args.only), seeds))
    results = {}
    for activity in args.only:
        killed, edits, lost = zip(*(each[activity] for each in series), strict=True)
        results[activity] = sum(killed), sum(edits), max(lost)
    print("| Killed while | Kills | Edits checked | Most typing lost |\n|---|--:|--:|--:|")
    for activity, (kills, edits, lost) in results.items():
        print(f"| {activity} | {kills} | {edits:,} | {lost:.2f} s |")
    if max(lost for _, _, lost in results.values()) > 1:
        sys.exit("More than a second of typing was lost.")
    print("\nEvery confirmed edit was kept, and no store, delivery, backup or model was damaged.")


if __name__ == "__main__":
    main()
