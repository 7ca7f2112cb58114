import pytest

from benchmarks.kills import PAIR, finished_work
from qeeditor.assist.glossary.stored import Termbase
from qeeditor.assist.memory.imports import add_memory
from qeeditor.formats.tbx import Term
from qeeditor.jobs import backups, deletion
from qeeditor.jobs.catalog import list_jobs
from qeeditor.jobs.deletion import delete_client, delete_job, finish_interrupted
from qeeditor.jobs.imports import import_examples
from qeeditor.jobs.job import Job
from qeeditor.jobs.learning.retraining import retrain_scope
from qeeditor.jobs.locks import JobInUseError
from qeeditor.jobs.scopes import clients, remember
from qeeditor.labels.example import Example

SECRET = "zyxquorblat"


def holders(home):
    files = filter(lambda path: path.is_file(), home.rglob("*"))
    return {
        path.relative_to(home).parts[0] for path in files if SECRET.encode() in path.read_bytes()
    }


@pytest.fixture
def other(new_job):
    """Another client's job, whose rows share pages with those that are deleted."""
    return new_job([(f"Plain {n}", f"Schlicht {n}") for n in range(200)], "Other")


@pytest.fixture
def secret_job(new_job, client_file, other, store):
    def secret_job(client):
        rows = [(each.source, each.mt) for each in finished_work(60, "")]
        job = new_job(client_file([*rows, (SECRET, SECRET * 900)], f"{SECRET}.csv"), client)
        for index, (_, mt) in enumerate(rows):
            job.type(index, mt.replace("Bürste", SECRET))
            job.confirm(index)
            other.type(index, "länger " * index)
            other.confirm(index)
        job.comment(0, SECRET)
        job.close()
        backups.back_up(store)
        return job

    return secret_job


def test_a_deleted_job_leaves_no_trace_in_store_backups_cache_or_models(
    secret_job, other, store, home
):
    job = secret_job("Acme")
    _, model = retrain_scope(lambda _: None, store, job.scope, PAIR)
    assert model and (home / "cache" / "encodings.sqlite").exists()
    assert holders(home) >= {"backups", "scopes"}
    delete_job(store, job.id)
    assert holders(home) == set()
    assert not model.exists() and not (home / "cache" / "encodings.sqlite").exists()
    assert [each.client for each in clients(store)] == ["Acme", "Other"]

    other.close()
    store.close()
    backups.recover(home, backups.latest_sound_backup(home))
    store.open()
    with Job(store, other.id) as kept:
        assert kept.done == 60


@pytest.mark.parametrize("client", [SECRET, None])
def test_a_scope_goes_with_all_that_it_holds(secret_job, other, store, home, client):
    job = secret_job(client)
    Termbase(store, job.scope, PAIR).add([Term(SECRET, SECRET)])
    list(add_memory(store, job.scope, PAIR, SECRET, "digest", [(SECRET, SECRET)]))
    import_examples(store, job.scope, [Example(SECRET, SECRET, SECRET, PAIR)])
    remember(store, job.scope, "header", SECRET)
    backups.back_up(store)
    other.close()
    store.close()
    backups.recover(home, backups.latest_sound_backup(home))
    store.open()
    assert "damaged" in holders(home)
    if client:
        delete_client(store, job.scope)
    else:
        delete_job(store, job.id)
    assert holders(home) == set()


def test_a_deletion_that_was_cut_short_is_finished_later(secret_job, store, home, monkeypatch):
    job = secret_job(None)
    with monkeypatch.context() as patch:
        patch.setattr(deletion, "purge", lambda store: None)
        delete_job(store, job.id)
    assert holders(home)
    finish_interrupted(store)
    assert holders(home) == set()


def test_an_open_job_is_not_deleted(other, store):
    with pytest.raises(JobInUseError):
        delete_job(store, other.id)
    with pytest.raises(JobInUseError):
        delete_client(store, other.scope)
    assert len(list_jobs(store)) == 1
