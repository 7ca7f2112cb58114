import shutil

import pytest

from qeeditor.formats.document import ReadOptions
from qeeditor.jobs.learning.retraining import retrain_scope
from qeeditor.jobs.learning.shelf import Shelf
from qeeditor.jobs.opening import open_job
from qeeditor.jobs.scopes import ensure_client
from qeeditor.jobs.store import Store
from tests.models.personal.client_work import PAIR, WORK, finish, table


@pytest.fixture(scope="package")
def retrained_home(tmp_path_factory):
    """A data folder in which Acme has one finished job, and a model in use that learned from it."""
    folder = tmp_path_factory.mktemp("retrained")
    path = table(tmp_path_factory.mktemp("files") / "job.csv", [row[:2] for row in WORK])
    with pytest.MonkeyPatch.context() as patch, Store(folder) as store:
        patch.setenv("QEEDITOR_HOME", str(folder))
        scope = ensure_client(store, "Acme")
        with open_job(store, path, ReadOptions(PAIR), scope) as job:
            finish(job)
        _, better = retrain_scope(lambda news: None, store, scope, PAIR)
        Shelf.of(store, scope, PAIR).use(better)
    return folder


@pytest.fixture
def store(retrained_home, home):
    shutil.copytree(retrained_home, home, dirs_exist_ok=True)
    with Store() as made:
        yield made


@pytest.fixture
def acme(store):
    return ensure_client(store, "Acme")


@pytest.fixture
def shelf(store, acme):
    return Shelf.of(store, acme, PAIR)
