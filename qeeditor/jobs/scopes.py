"""The wall between clients. Whatever reads or writes their text takes a `Scope`."""

import json
import unicodedata
import uuid
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from qeeditor.errors import UserError
from qeeditor.jobs.store import Store

SCOPES = "scopes"


@dataclass(frozen=True, slots=True)
class Scope:
    """A client, or one job that has none. Nothing is shared between two scopes."""

    id: int
    """What the `scope` column of a table holds."""
    key: str
    client: str | None = field(compare=False)


def scope_folder(store: Store, scope: Scope) -> Path:
    """Return where files made from the scope's text belong. They are deleted with it."""
    return store.folder / SCOPES / scope.key


def clients(store: Store) -> list[Scope]:
    rows = store.query("SELECT id, key, client FROM scopes WHERE client NOT NULL")
    return sorted((Scope(*row) for row in rows), key=lambda scope: _folded(scope.client))


def find_client(store: Store, name: str) -> Scope | None:
    """Return the client of that name, whatever its case and spacing."""
    return next((scope for scope in clients(store) if _folded(scope.client) == _folded(name)), None)


def require_client(store: Store, name: str) -> Scope:
    if scope := find_client(store, name):
        return scope
    known = ", ".join(str(scope.client) for scope in clients(store))
    raise UserError(
        f"There is no client named “{name}”. "
        + (f"Your clients are: {known}." if known else "Give a job a client in the editor first.")
    )


def ensure_client(store: Store, name: str) -> Scope:
    """Return the client of that name, adding it if it is new."""
    with store.transaction():
        return find_client(store, name) or _add(store, client_name(name))


def private_scope(store: Store) -> Scope:
    """Return a new scope for a job without a client."""
    return _add(store, None)


def client_name(typed: str) -> str:
    if name := " ".join(typed.split()):
        return name
    raise UserError("A client needs a name.")


def setting(store: Store, scope: Scope, name: str, default: Any = None) -> Any:
    """Return a JSON value remembered for this scope, such as its import choices."""
    rows = store.query(
        "SELECT value FROM scope_settings WHERE scope = ? AND name = ?", (scope.id, name)
    )
    return json.loads(rows[0][0]) if rows else default


def remember(store: Store, scope: Scope, name: str, value: object) -> None:
    store.execute(
        "REPLACE INTO scope_settings VALUES (?, ?, ?)",
        (scope.id, name, json.dumps(value, ensure_ascii=False)),
    )


def _add(store: Store, client: str | None) -> Scope:
    key = uuid.uuid4().hex
    added = store.execute("INSERT INTO scopes (key, client) VALUES (?, ?)", (key, client))
    assert added.lastrowid
    return Scope(added.lastrowid, key, client)


def _folded(name: str | None) -> str:
    return unicodedata.normalize("NFKC", " ".join((name or "").split())).casefold()
