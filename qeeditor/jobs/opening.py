"""From a file to its job: one that it belongs to, one that it may continue, or a new one."""

import json
from dataclasses import replace
from pathlib import Path

from qeeditor.errors import UserError
from qeeditor.formats.document import Document, ReadOptions
from qeeditor.formats.inputs import Input
from qeeditor.formats.originals import Original
from qeeditor.formats.registry import open_document
from qeeditor.jobs import catalog
from qeeditor.jobs.catalog import JobInfo
from qeeditor.jobs.fingerprints import fingerprint, overlap, sample
from qeeditor.jobs.job import Job
from qeeditor.jobs.scopes import Scope
from qeeditor.jobs.store import Store
from qeeditor.text.languages import LanguagePair, primary_language

MIN_OVERLAP = 0.4
"""The share of sources from which a file may be a changed version of a job's."""


def open_job(
    store: Store,
    given: Input | Path,
    options: ReadOptions | None = None,
    scope: Scope | None = None,
) -> Job:
    """Resume the job that these bytes belong to, or else start one. This asks nothing."""
    if isinstance(given, Path):
        given = Input(given, options or ReadOptions())
    original = given.load()
    if owner := find_owner(store, original, given.options, scope):
        return resume(store, owner, original, given.path)
    document = open_document(original, given.options)
    return Job(store, catalog.create_job(store, original, document, given.path, scope))


def job_of(store: Store, given: Input | Path) -> JobInfo:
    """Return the job of an original or delivered file, without opening or changing it."""
    if isinstance(given, Path):
        given = Input(given)
    if owner := find_owner(store, given.load(), given.options):
        return owner
    raise UserError(
        f"{given.path.name} belongs to no job. Open it in the editor and confirm some segments."
    )


def find_owner(
    store: Store, original: Original, options: ReadOptions, scope: Scope | None = None
) -> JobInfo | None:
    """Return the job of these bytes. One file can hold several: a column for each language."""
    owners = (job for job in catalog.jobs_owning(store, original) if _within(job, scope))
    return next((job for job in owners if _read_alike(store, job, options)), None)


def resume(store: Store, owner: JobInfo, original: Original, path: Path) -> Job:
    """Open a file's job. If the original has moved, deliveries follow it."""
    if path.absolute() != owner.path and path.absolute() != owner.delivered_to:
        stored = catalog.load_original(store, owner.version)
        if stored.shape is original.shape and fingerprint(stored) == fingerprint(original):
            sql = "UPDATE versions SET path = ? WHERE id = ?"
            store.execute(sql, (str(path.absolute()), owner.version))
    return Job(store, owner.id)


def find_earlier(store: Store, document: Document, scope: Scope | None = None) -> JobInfo | None:
    """Return the job of which this may be a changed version. Only the user can say that it is."""
    ours = sample(document.units)
    samples = dict(store.query("SELECT id, sample FROM versions"))
    alike = {
        job: share
        for job in catalog.list_jobs(store)
        if _within(job, scope) and _same_languages(document.languages, job.pair)
        if (share := overlap(ours, json.loads(samples[job.version]))) >= MIN_OVERLAP
    }
    return max(alike, key=alike.__getitem__, default=None)


def _within(job: JobInfo, scope: Scope | None) -> bool:
    return scope is None or job.scope == scope or job.scope.client is None


def _same_languages(one: LanguagePair, other: LanguagePair) -> bool:
    sides = (one.source, other.source), (one.target, other.target)
    return all(not (a and b) or primary_language(a) == primary_language(b) for a, b in sides)


def _read_alike(store: Store, job: JobInfo, options: ReadOptions) -> bool:
    if not _same_languages(options.languages, job.pair):
        return False
    if not (options.table or options.encoding):
        return True
    stored = catalog.read_options(store, job.version)
    asked = replace(options, languages=stored.languages)
    original = catalog.load_original(store, job.version)
    return open_document(original, asked).units == open_document(original, stored).units
