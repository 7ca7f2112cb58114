"""What the job store takes to create, open, edit, deliver and delete jobs of several sizes."""

import argparse
import csv
import os
import tempfile
import time
from pathlib import Path

from measuring import add_cpu_option

from qeeditor.formats.originals import Original
from qeeditor.formats.registry import open_document
from qeeditor.jobs import backups, delivery
from qeeditor.jobs.carry_over import carry_over
from qeeditor.jobs.catalog import create_job
from qeeditor.jobs.deletion import delete_job
from qeeditor.jobs.job import Job
from qeeditor.jobs.store import Store

EDITS = 300


def measure(folder, size, clock):
    """Return seconds by operation."""
    seconds = {}

    def timed(name, work):
        start = clock()
        result = work()
        seconds[name] = clock() - start
        return result

    def worst(name, work):
        times = []
        for index in range(0, size, size // EDITS):
            timed(name, lambda index=index: work(index))
            times.append(seconds[name])
        seconds[name] = sorted(times)[int(0.99 * len(times))]

    path = folder / "job.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        text = "Sentence {} of the manual says to clean the filter with warm water every week."
        rows = ((text.format(n), text.format(n).upper()) for n in range(size))
        csv.writer(file).writerows([("en", "de"), *rows])
    original = Original.load(path)
    document = open_document(original)
    with Store(folder / f"data{size}") as store:
        job_id = timed("Store a new job", lambda: create_job(store, original, document, path))
        with timed("Reopen it", lambda: Job(store, job_id)) as job:
            worst("Key press, 99th percentile", lambda i: job.type(i, job.segments[i].mt + "x"))
            worst("Durable confirmation, 99th percentile", job.confirm)
            targets = {each.index: each.target.lower() for each in job.segments}
            timed("Replace in every segment", lambda: job.set_targets(targets))
            timed("Save that", job.save)
            timed(
                "Deliver", lambda: delivery.deliver(job, delivery.prepare(job), folder / str(size))
            )
        timed(
            "Carry over to a new version",
            lambda: carry_over(store, job_id, original, document, path),
        )
        timed("Back up", lambda: backups.back_up(store))
        timed("Delete and purge", lambda: delete_job(store, job_id))
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    add_cpu_option(parser)
    args = parser.parse_args()
    sizes = (1_000, 10_000) if args.quick else (1_000, 10_000, 100_000)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["QEEDITOR_HOME"] = folder
        clock = time.process_time if args.cpu else time.perf_counter
        columns = [measure(Path(folder), size, clock) for size in sizes]
    print("| Milliseconds |", " | ".join(f"{size:,} segments" for size in sizes), "|")
    print("|---|" + "--:|" * len(sizes))
    for name in columns[0]:
        print(f"| {name} |", " | ".join(f"{1000 * each[name]:,.1f}" for each in columns), "|")


if __name__ == "__main__":
    main()
