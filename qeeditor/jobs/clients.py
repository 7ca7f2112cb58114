"""Move jobs between scopes. Only the user's own request ever crosses the wall."""

from pathlib import Path

from qeeditor.jobs.catalog import job_info
from qeeditor.jobs.learning.shelf import Shelf, purge_job
from qeeditor.jobs.scopes import (
    Scope,
    client_name,
    ensure_client,
    find_client,
    private_scope,
    scope_folder,
)
from qeeditor.jobs.store import Store


def assign_client(store: Store, job_id: int, name: str | None) -> None:
    """Give a job a client, another one, or none. If the job is open, `refresh` it afterwards.

    A job that had no client brings its glossary, memory and models along. One that leaves a
    client takes only itself, and the models that were trained on it are deleted.
    """
    job = job_info(store, job_id)
    if job.scope.client is None:
        if name is not None:
            rename_client(store, job.scope, name)
    elif name is None or find_client(store, name) != job.scope:
        name = None if name is None else client_name(name)
        purge_job(store, job.key)
        with store.transaction() as db:
            scope = ensure_client(store, name) if name else private_scope(store)
            db.execute("UPDATE jobs SET scope = ? WHERE id = ?", (scope.id, job_id))


def has_resources(store: Store, scope: Scope) -> bool:
    """Whether it holds text beside its jobs, which cannot be told apart once scopes are joined."""
    tables = "terms", "memories", "imported_examples"
    return bool(Shelf.all_of(store, scope)) or any(
        store.query(f"SELECT 1 FROM {table} WHERE scope = ? LIMIT 1", (scope.id,))
        for table in tables
    )


def rename_client(store: Store, scope: Scope, name: str) -> None:
    """Rename a scope. If another client has that name, the two are joined for good."""
    other = find_client(store, name)
    if other is None or other == scope:
        store.execute("UPDATE scopes SET client = ? WHERE id = ?", (client_name(name), scope.id))
        return
    with store.transaction() as db:
        for (table,) in store.query(
            "SELECT tables.name FROM sqlite_schema AS tables, pragma_foreign_key_list(tables.name)"
            " WHERE \"table\" = 'scopes'"
        ):
            sql = f"UPDATE OR IGNORE {table} SET scope = ? WHERE scope = ?"
            db.execute(sql, (other.id, scope.id))
        db.execute("DELETE FROM scopes WHERE id = ?", (scope.id,))
        if (folder := scope_folder(store, scope)).exists():
            _move_into(folder, scope_folder(store, other))


def set_learning(store: Store, job_id: int, *, learn: bool) -> None:
    """Let a job into retraining, or keep it out and delete the models that were trained on it."""
    store.execute("UPDATE jobs SET learn = ? WHERE id = ?", (learn, job_id))
    if not learn:
        purge_job(store, job_info(store, job_id).key)


def _move_into(source: Path, target: Path) -> None:
    """Merge two folders. Where both have a file, the target's stays."""
    if not target.exists():
        source.rename(target)
    elif source.is_dir():
        for child in list(source.iterdir()):
            _move_into(child, target / child.name)
        source.rmdir()
    else:
        source.unlink()
