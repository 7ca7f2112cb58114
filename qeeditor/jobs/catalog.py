"""The list of jobs, and the client's files that they keep."""

import hashlib
import heapq
import json
import time
import uuid
from collections.abc import Sequence
from compression import zstd
from dataclasses import dataclass
from pathlib import Path

from qeeditor.errors import UserError
from qeeditor.formats.document import Document, ReadOptions, Unit
from qeeditor.formats.originals import Original, Shape
from qeeditor.jobs.locks import JobLock
from qeeditor.jobs.rows import insert_segments
from qeeditor.jobs.scopes import Scope, private_scope
from qeeditor.jobs.segment import Segment
from qeeditor.jobs.store import Store
from qeeditor.text.languages import LanguagePair

SAMPLE_SIZE = 64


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


def job_owning(store: Store, data: bytes) -> JobInfo | None:
    """Return the job that has these bytes as an original or as a delivery."""
    owners = "jobs.id IN (SELECT job FROM fingerprints WHERE digest = ?)"
    return next(iter(_select(store, owners, _digest(data))), None)


def claim(store: Store, job_id: int, data: bytes) -> None:
    store.execute("INSERT OR IGNORE INTO fingerprints VALUES (?, ?)", (_digest(data), job_id))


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
    with store.transaction() as db:
        db.execute(
            "UPDATE jobs SET (version, name, segments, done) = (?, ?, ?, ?) WHERE id = ?",
            (version, original.name, len(segments), done, job_id),
        )
        claim(store, job_id, original.data)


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


def sample(units: Sequence[Unit]) -> list[str]:
    """Return a few hashes, of which two files share about the share of sources that they do."""
    sources = {unit.source for unit in units}
    return heapq.nsmallest(SAMPLE_SIZE, (_digest(source.encode())[:12] for source in sources))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _select(store: Store, condition: str, value: object) -> list[JobInfo]:
    rows = store.query(
        "SELECT jobs.id, jobs.key, name, version, opened_at, position, segments, done, undelivered,"
        " learn, path, delivered_to, source_language, target_language, scope, scopes.key, client"
        " FROM jobs JOIN scopes ON scopes.id = scope JOIN versions ON versions.id = version"
        f" WHERE {condition} ORDER BY opened_at DESC, jobs.id DESC",
        (value,),
    )
    return [
        JobInfo(
            *row[:9],
            learn=bool(row[9]),
            path=Path(row[10]),
            delivered_to=Path(row[11]) if row[11] else None,
            pair=LanguagePair(*row[12:14]),
            scope=Scope(*row[14:]),
        )  # type: ignore[misc]
        for row in rows
    ]
