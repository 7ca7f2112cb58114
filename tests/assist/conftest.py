import csv
import itertools

import pytest

from qeeditor.assist.advice import work_on
from qeeditor.assist.assistant import Assistant
from qeeditor.formats.document import ReadOptions
from qeeditor.jobs.opening import open_job
from qeeditor.jobs.scopes import ensure_client
from qeeditor.jobs.store import Store
from qeeditor.text.languages import LanguagePair


@pytest.fixture
def store(home):
    with Store() as store:
        yield store


@pytest.fixture
def assisted(store, tmp_path):
    """Open (source, MT) rows as a client's job, with an assistant that follows its changes."""
    numbers, jobs = itertools.count(1), []

    def assisted(rows, client="Acme", langs="en-de"):
        path = tmp_path / f"job{next(numbers)}.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("source", "mt"), *rows])
        scope = ensure_client(store, client) if client else None
        jobs.append(job := open_job(store, path, ReadOptions(LanguagePair.parse(langs)), scope))
        assistant = Assistant(store, job.id)
        list(assistant.load())

        def follow(change):
            assistant.update({each.index: work_on(each) for each in change.after})
            if change.name == "confirm":
                assistant.judge(change.indexes[0])

        job.listeners.append(follow)
        return job, assistant

    yield assisted
    for job in jobs:
        job.close(discard=True)
