"""Delete a job or a client, leaving none of its text in the data folder."""

import shutil
import sqlite3
from contextlib import suppress

from qeeditor.errors import UserError
from qeeditor.jobs.backups import replace_copies
from qeeditor.jobs.catalog import job_info
from qeeditor.jobs.learning.shelf import purge_job
from qeeditor.jobs.locks import LOCKS, JobInUseError, JobLock
from qeeditor.jobs.scopes import SCOPES, Scope
from qeeditor.jobs.store import Store
from qeeditor.models.encoder.cache import EncodingCache


def delete_job(store: Store, job_id: int) -> None:
    """Delete a closed job. Without a client, its glossary, memory and models go too."""
    info = job_info(store, job_id)
    with JobLock(store, info.key, info.name), store.transaction() as db:
        _delete_job(db, job_id)
    purge(store)


def delete_client(store: Store, scope: Scope) -> None:
    """Delete a client with its jobs, none of which may be open, and all else in its scope."""
    with store.transaction() as db:
        for key, name in store.query("SELECT key, name FROM jobs WHERE scope = ?", (scope.id,)):
            JobLock(store, key, name).release()
        _delete(db, "jobs", "scope = ?", scope.id)
        _delete(db, "scopes", "id = ?", scope.id)
    purge(store)


def finish_interrupted(store: Store) -> None:
    """After a crash, drop any job that was only half stored, and complete any deletion."""
    for job_id, key, name in store.query("SELECT id, key, name FROM jobs WHERE version IS NULL"):
        with suppress(JobInUseError), JobLock(store, key, name), store.transaction() as db:
            if db.execute("SELECT version FROM jobs WHERE id = ?", (job_id,)).fetchone() == (None,):
                _delete_job(db, job_id)
    purge(store)


def purge(store: Store) -> None:
    """Remove what deleted rows leave: free pages, the log, backups, models and cached output."""
    pending = dict(store.query("SELECT key, created_at FROM purges"))
    if not pending:
        return
    with store.explaining_errors():
        for key in pending:
            purge_job(store, key)
            (store.folder / LOCKS / key).unlink(missing_ok=True)
            if (folder := store.folder / SCOPES / key).exists():
                shutil.rmtree(folder)
        EncodingCache().clear()
        store.db.execute("VACUUM")
        [(busy, _, _)] = store.query("PRAGMA wal_checkpoint(TRUNCATE)")
    replace_copies(store, since=min(pending.values()))
    if busy:
        raise UserError(
            "It is deleted, but another qeeditor window is reading the store, so traces of it"
            " remain on the disk. They will be removed at the next start."
        )
    store.write_in_batches("DELETE FROM purges WHERE key = ?", ((key,) for key in pending))


def _delete_job(db: sqlite3.Connection, job_id: int) -> None:
    [scope] = db.execute("SELECT scope FROM jobs WHERE id = ?", (job_id,)).fetchone()
    _delete(db, "jobs", "id = ?", job_id)
    _delete(db, "scopes", "id = ? AND client IS NULL", scope)


def _delete(db: sqlite3.Connection, table: str, condition: str, value: int) -> None:
    db.execute(
        f"REPLACE INTO purges SELECT key, created_at FROM {table} WHERE {condition}", (value,)
    )
    db.execute(f"DELETE FROM {table} WHERE {condition}", (value,))
