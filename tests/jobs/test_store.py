import os
import subprocess
import sys
import threading

import pytest

from qeeditor.errors import UserError
from qeeditor.jobs import backups, delivery
from qeeditor.jobs.catalog import list_jobs
from qeeditor.jobs.job import Job
from qeeditor.jobs.locks import JobInUseError
from qeeditor.jobs.rows import load_segments
from qeeditor.jobs.store import FORMAT_VERSION, DamagedStoreError, Store

DAMAGE = {
    "overwritten": lambda data: b"not a database" * 100,
    "cut short": lambda data: data[: len(data) // 3],
    "emptied": lambda data: b"",
    "holed": lambda data: data[:-12288] + b"\xff" * 12288,
}


def python(code, *arguments):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.fixture
def backed_up(new_job, store):
    """The id of a job with one confirmed segment, in a store that is backed up and closed."""
    with new_job([(f"Source {n}", f"MT {n}") for n in range(400)]) as job:
        job.confirm(0)
    backups.back_up_if_due(store)
    store.close()
    return job.id


@pytest.mark.skipif(sys.platform == "win32", reason="the user's profile is private there")
def test_only_the_owner_can_read_the_store_and_its_copies(tmp_path):
    before = os.umask(0)
    try:
        with Store(tmp_path / "new" / "data") as store:
            backups.back_up(store)
            paths = [store.folder, *store.folder.rglob("*")]
            assert len(paths) == 6
            assert not [path for path in paths if path.stat().st_mode & 0o077]
    finally:
        os.umask(before)


def test_a_newer_store_is_refused_untouched(store, home):
    store.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    store.close()
    before = store.path.read_bytes()
    with pytest.raises(UserError, match="newer version") as refusal:
        Store()
    assert not isinstance(refusal.value, DamagedStoreError)
    assert store.path.read_bytes() == before


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_store_is_set_aside_and_the_backup_restored(backed_up, store, home, damage):
    store.path.write_bytes(damaged := DAMAGE[damage](store.path.read_bytes()))
    with pytest.raises(DamagedStoreError), Store() as opened:
        backups.back_up(opened)
    aside = backups.recover(home, backups.latest_sound_backup(home))
    assert (aside / store.path.name).read_bytes() == damaged
    with Store() as restored, Job(restored, backed_up) as job:
        assert job.segments[0].confirmed_here


def test_without_a_sound_backup_the_store_starts_afresh(backed_up, store, home):
    [backup] = backups.backups(home)
    for path in (store.path, backup.path):
        path.write_bytes(b"garbage" * 100)
    assert backups.latest_sound_backup(home) is None
    aside = backups.recover(home, None)
    assert (aside / "backups" / backup.path.name).exists()
    with Store() as fresh:
        assert list_jobs(fresh) == []


def test_backups_are_few_and_not_made_for_nothing(backed_up, store, home):
    backups.back_up_if_due(store)
    assert len(backups.backups(home)) == 1
    (home / "backups" / "2 notes.sqlite").touch()
    for _ in range(backups.KEPT + 1):
        backups.back_up(store)
    assert len(backups.backups(home)) == backups.KEPT


@pytest.mark.parametrize(
    ("fault", "cure", "cause"),
    [
        ("max_page_count = 1", "max_page_count = 1000000", "disk is full"),
        ("query_only = ON", "query_only = OFF", "read-only"),
    ],
)
def test_work_that_cannot_be_stored_is_held_and_can_be_delivered(
    new_job, store, tmp_path, monkeypatch, fault, cure, cause
):
    monkeypatch.setattr("qeeditor.jobs.autosave.INTERVAL_SECONDS", 3600)
    job, long = new_job(), "viel Text " * 2000
    store.db.execute(f"PRAGMA {fault}")
    job.type(0, long)
    for operation in (lambda: job.confirm(0), job.close):
        with pytest.raises(UserError, match=cause):
            operation()
    assert job.save_error
    delivery.deliver(job, delivery.prepare(job), out := tmp_path / "rescued.csv")
    assert long in out.read_text(encoding="utf-8")

    store.db.execute(f"PRAGMA {cure}")
    job.save()
    saved = load_segments(store, job.info.version)[0]
    assert (saved.target, saved.confirmed_here, job.save_error) == (long, True, None)


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match="Could not use"):
        Store(tmp_path / "file" / "data")


def test_a_job_is_open_in_one_place_at_a_time(new_job, store):
    job = new_job()
    with pytest.raises(JobInUseError):
        Job(store, job.id)
    code = f"from qeeditor.jobs.job import *; Job(Store(), {job.id}).confirm(0)"
    assert "is open in another qeeditor window" in python(code).stderr
    job.close()
    assert python(code).returncode == 0  # It ends without closing the job.
    with Job(store, job.id) as again:
        assert again.segments[0].confirmed_here


def test_confirming_goes_on_during_a_long_import(new_job, store):
    job, stop = new_job(), threading.Event()

    def rows():
        while not stop.is_set():
            yield (job.scope.id, os.urandom(8).hex())

    sql = "INSERT INTO scope_settings VALUES (?, ?, '1')"
    worker = threading.Thread(target=store.write_in_batches, args=(sql, rows()))
    worker.start()
    try:
        for count in range(20):
            job.type(0, str(count))
            job.confirm(0)
    finally:
        stop.set()
        worker.join()
    assert load_segments(store, job.info.version)[0].target == "19"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_disk_that_takes_no_more_bytes_loses_nothing(backed_up, store, tmp_path):
    code = """
import resource, sys
from qeeditor.jobs.delivery import *
from qeeditor.jobs.store import Store
job = Job(Store(), int(sys.argv[1]))
prepared = prepare(job)
resource.setrlimit(resource.RLIMIT_FSIZE, (100, resource.RLIM_INFINITY))
for operation in (lambda: job.confirm(1), lambda: deliver(job, prepared, Path(sys.argv[2]))):
    try:
        operation()
    except UserError as error:
        print(error)
resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
job.close()
"""
    before = set(tmp_path.iterdir())
    saving, delivering = python(code, backed_up, tmp_path / "out.csv").stdout.splitlines()
    assert "disk is full" in saving and "Could not write" in delivering
    assert set(tmp_path.iterdir()) == before
    with Job(store, backed_up) as job:
        assert job.done == 2


def test_an_unforeseen_error_in_saving_loses_no_edit(new_job, store, monkeypatch):
    monkeypatch.setattr("qeeditor.jobs.autosave.INTERVAL_SECONDS", 3600)
    job = new_job()
    store.execute(
        "CREATE TRIGGER fault BEFORE UPDATE ON segments BEGIN SELECT raise(ABORT, 'no'); END"
    )
    job.type(0, "Kept")
    with pytest.raises(UserError, match="IntegrityError"):
        job.save()
    store.execute("DROP TRIGGER fault")
    job.save()
    assert load_segments(store, job.info.version)[0].target == "Kept"
