"""The list of jobs, and the client's files that they keep."""

import json
import time
import uuid
from collections.abc import Iterable, Sequence
from compression import zstd
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from qeeditor.errors import UserError
from qeeditor.formats.document import Document, ReadOptions
from qeeditor.formats.originals import Original, Shape
from qeeditor.jobs.fingerprints import fingerprint, original_fingerprints, sample
from qeeditor.jobs.locks import JobLock
from qeeditor.jobs.rows import insert_segments
from qeeditor.jobs.scopes import Scope, private_scope
from qeeditor.jobs.segment import Segment
from qeeditor.jobs.store import Store
from qeeditor.text.languages import LanguagePair


@dataclass(frozen=True, slots=True)
class JobInfo:
    id: int
    key: str
    """Unique among all stores. It is the `job` of this job's examples."""
    name: str
    version: int
    opened_at: float
    position: int
    """The segment where the translator left off."""
    segments: int
    done: int
    undelivered: int
    learn: bool
    path: Path
    """Where the file was last seen. It may be gone, and the job does not need it."""
    delivered_to: Path | None
    pair: LanguagePair
    scope: Scope


def list_jobs(store: Store, scope: Scope | None = None) -> list[JobInfo]:
    """Return the jobs, the last opened first."""
    return _select(store, "scope = ?", scope.id) if scope else _select(store, "?", True)


def job_info(store: Store, job_id: int) -> JobInfo:
    if found := _select(store, "jobs.id = ?", job_id):
        return found[0]
    raise UserError("This job has been deleted.")


def jobs_owning(store: Store, original: Original) -> list[JobInfo]:
    """Return the jobs that have these bytes as their original or as a delivery."""
    owners = "jobs.id IN (SELECT job FROM fingerprints WHERE digest = ?)"
    return _select(store, owners, fingerprint(original))


def claim(store: Store, job_id: int, digests: Iterable[str]) -> None:
    with store.transaction() as db:
        rows = ((digest, job_id) for digest in digests)
        db.executemany("INSERT OR IGNORE INTO fingerprints VALUES (?, ?)", rows)


def create_job(
    store: Store, original: Original, document: Document, path: Path, scope: Scope | None = None
) -> int:
    """Store a new job and return its id. Until it is stored whole, no list shows it."""
    key, pair = uuid.uuid4().hex, document.languages
    with JobLock(store, key, original.name):
        with store.transaction() as db:
            owner = scope or private_scope(store)
            job_id: int = db.execute(
                "INSERT INTO jobs (key, scope, name, source_language, target_language, pair,"
                " opened_at) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
                (key, owner.id, original.name, pair.source, pair.target, pair.key, time.time()),
            ).fetchone()[0]
        segments = [Segment.untouched(*each) for each in enumerate(document.units)]
        version = add_version(store, job_id, original, document, path, segments)
        make_current(store, job_id, version, original, segments)
    return job_id


def add_version(
    store: Store,
    job_id: int,
    original: Original,
    document: Document,
    path: Path,
    segments: Sequence[Segment],
) -> int:
    """Store a version of the client's file, which counts for nothing until `make_current`."""
    packed, hashes = zstd.compress(original.data, 1), json.dumps(sample(document.units))
    with store.transaction() as db:
        version: int = db.execute(
            "INSERT INTO versions (job, path, options, sample) VALUES (?, ?, ?, ?) RETURNING id",
            (job_id, str(path.absolute()), document.options.to_json(), hashes),
        ).fetchone()[0]
        db.execute(
            "INSERT INTO originals VALUES (?, ?, ?, ?)",
            (version, original.name, original.shape, packed),
        )
    insert_segments(store, version, segments)
    return version


def make_current(
    store: Store, job_id: int, version: int, original: Original, segments: Sequence[Segment]
) -> None:
    done = sum(segment.done for segment in segments)
    undelivered = sum(segment.differs_from_file for segment in segments)
    digests = original_fingerprints(original)
    with store.transaction() as db:
        db.execute(
            "UPDATE jobs SET (version, name, segments, done, undelivered, delivered_to)"
            " = (?, ?, ?, ?, ?, '') WHERE id = ?",
            (version, original.name, len(segments), done, undelivered, job_id),
        )
        db.execute("DELETE FROM fingerprints WHERE job = ?", (job_id,))
        claim(store, job_id, digests)


def load_original(store: Store, version: int) -> Original:
    """Return the client's file as it arrived."""
    [(name, shape, packed)] = store.query(
        "SELECT name, shape, data FROM originals WHERE version = ?", (version,)
    )
    try:
        return Original(name, zstd.decompress(packed), Shape(shape))
    except zstd.ZstdError as error:
        raise store.damaged() from error


def read_options(store: Store, version: int) -> ReadOptions:
    [(options,)] = store.query("SELECT options FROM versions WHERE id = ?", (version,))
    return ReadOptions.from_json(options)


def set_languages(store: Store, job_id: int, pair: LanguagePair) -> None:
    store.execute(
        "UPDATE jobs SET (source_language, target_language, pair) = (?, ?, ?) WHERE id = ?",
        (pair.source, pair.target, pair.key, job_id),
    )


def _select(store: Store, condition: str, value: object) -> list[JobInfo]:
    rows = store.query(
        "SELECT jobs.id, jobs.key, name, version, opened_at, position, segments, done, undelivered,"
        " learn, path, delivered_to, source_language, target_language, scope, scopes.key, client"
        " FROM jobs JOIN scopes ON scopes.id = scope JOIN versions ON versions.id = version"
        f" WHERE {condition} ORDER BY opened_at DESC, jobs.id DESC",
        (value,),
    )
    return [_to_info(*row) for row in rows]


def _to_info(*row: Any) -> JobInfo:
    *plain, learn, path, delivered_to, source, target, scope_id, scope_key, client = row
    places = Path(path), Path(delivered_to) if delivered_to else None
    scope = Scope(scope_id, scope_key, client)
    values: list[Any] = [*plain, bool(learn), *places, LanguagePair(source, target), scope]
    return JobInfo(*values)
