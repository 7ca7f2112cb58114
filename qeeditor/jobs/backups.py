"""Automatic copies of the store, and the way back from a damaged one."""

import shutil
import sqlite3
import threading
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from qeeditor.atomic import PARTIAL_SUFFIX, replacing
from qeeditor.errors import UserError
from qeeditor.jobs.store import BACKUPS, FILE_NAME, Store

KEPT = 3
INTERVAL = timedelta(minutes=20)

_DAMAGED = "damaged"
_STAMP = "%Y%m%d-%H%M%S-%f%z"
_STAMPED = "[0-9]*[0-9]+0000"
_copying = threading.RLock()


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path

    @property
    def made(self) -> datetime:
        return _stamped(self.path)


def backups(folder: Path) -> list[Backup]:
    """Return the backups in a data folder, the latest first."""
    paths = folder.glob(f"{BACKUPS}/{_STAMPED}.sqlite")
    return [Backup(path) for path in sorted(paths, reverse=True)]


def back_up_if_due(store: Store) -> None:
    """Back up a store that holds a job and has changed, at most once in `INTERVAL`."""
    if latest := next(iter(backups(store.folder)), None):
        files = store.folder.glob(f"{FILE_NAME}*")
        changed = max(file.stat().st_mtime for file in files if not file.name.endswith("-shm"))
        if changed < latest.made.timestamp() or abs(datetime.now(UTC) - latest.made) < INTERVAL:
            return
    if store.query("SELECT 1 FROM scopes LIMIT 1"):
        back_up(store)


def back_up(store: Store) -> None:
    """Copy the store while it is in use. A damaged one raises, and displaces no good backup."""
    with _copying, store.explaining_errors():
        if store.query("PRAGMA quick_check(1)") != [("ok",)]:
            raise store.damaged()
        folder = store.folder / BACKUPS
        folder.mkdir(mode=0o700, exist_ok=True)
        with replacing(folder / f"{_stamp()}.sqlite") as partial:
            partial.touch(0o600)
            store.db.execute("VACUUM INTO ?", (str(partial),))
        old = [backup.path for backup in backups(store.folder)[KEPT:]]
        for path in (*old, *folder.glob(f"*{PARTIAL_SUFFIX}*")):
            path.unlink(missing_ok=True)


def latest_sound_backup(folder: Path) -> Backup | None:
    return next((backup for backup in backups(folder) if _is_sound(backup.path)), None)


def recover(folder: Path, backup: Backup | None) -> Path:
    """Set a closed, damaged store aside, and go on from a backup or with none. Return its place."""
    aside = folder / _DAMAGED / _stamp()
    try:
        aside.parent.mkdir(mode=0o700, exist_ok=True)
        aside.mkdir(mode=0o700)
        # Copying comes first: if the disk is too full for it, nothing has moved.
        with replacing(aside / "restored") as partial:
            partial.touch(0o600)
            if backup:
                shutil.copyfile(backup.path, partial)
        for file in sorted(folder.glob(f"{FILE_NAME}*"), reverse=True):
            file.rename(aside / file.name)
        if backup is None and (folder / BACKUPS).exists():
            (folder / BACKUPS).rename(aside / BACKUPS)  # New backups would displace them.
        (aside / "restored").rename(folder / FILE_NAME)
    except OSError as error:
        raise UserError(f"Could not set the damaged store aside: {error.strerror}.") from error
    return aside


def replace_copies(store: Store, since: float) -> None:
    """Delete each copy of the store that may hold what was added at `since`, and back up anew."""
    with _copying, store.explaining_errors():
        for aside in store.folder.glob(f"{_DAMAGED}/{_STAMPED}"):
            if _stamped(aside).timestamp() >= since:
                shutil.rmtree(aside)
        for path in store.folder.glob(f"{BACKUPS}/*"):
            path.unlink(missing_ok=True)
        back_up(store)


def _is_sound(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as db:
            has_jobs = db.execute("SELECT 1 FROM sqlite_schema WHERE name = 'jobs'").fetchone()
            return bool(has_jobs) and db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    except sqlite3.DatabaseError:
        return False


def _stamp() -> str:
    return datetime.now(UTC).strftime(_STAMP)


def _stamped(path: Path) -> datetime:
    return datetime.strptime(path.stem, _STAMP)
