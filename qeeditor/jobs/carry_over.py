"""Move a job to a changed version of its file, with the work that still fits."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from qeeditor.formats.collector import collector_paused
from qeeditor.formats.document import Document, Unit
from qeeditor.formats.originals import Original
from qeeditor.jobs import catalog
from qeeditor.jobs.job import Job
from qeeditor.jobs.locks import JobLock
from qeeditor.jobs.rows import load_delivered, load_segments
from qeeditor.jobs.segment import NO_MARKS, Marks, Segment, as_draft
from qeeditor.jobs.store import Store

_COPY_OBSERVATIONS = (
    "UPDATE segments SET (seconds, highlights, highlighted_by) = (SELECT seconds, highlights,"
    " highlighted_by FROM segments WHERE version = ? AND position = ?)"
    " WHERE version = ? AND position = ?"
)


@dataclass(frozen=True, slots=True)
class Leftover:
    """An edit that could not simply be carried over. It stays listed until it is settled."""

    index: int | None
    """The segment whose target changed on both sides, or None if the segment is gone."""
    segment_id: str
    source: str
    mine: str
    theirs: str
    comment: str


@collector_paused()
def carry_over(
    store: Store, job_id: int, original: Original, document: Document, path: Path
) -> int:
    """Base a closed job on this file, all at once. Return how many segments kept their work."""
    info = catalog.job_info(store, job_id)
    with JobLock(store, info.key, info.name):
        old = load_segments(store, info.version)
        delivered = load_delivered(store, info.version)
        segments = [Segment.untouched(*each) for each in enumerate(document.units)]
        places = _match(old, document.units)
        found, carried, observed = [], 0, []
        for mine in old:
            if (index := places.get(mine.index)) is None:
                if _worked_on(mine) or mine.marks.comment:
                    found.append(_leftover(mine, None))
                continue
            sent, _ = delivered.get(mine.index, (None, None))
            segments[index], conflict = _merge(mine, segments[index], sent)
            if conflict:
                found.append(_leftover(mine, segments[index]))
            if _worked_on(mine):
                carried += not conflict
                observed.append((mine.index, index))
        earlier = [
            replace(each, index=None if each.index is None else places.get(each.index))
            for each in leftovers(store, job_id).values()
        ]
        version = catalog.add_version(store, job_id, original, document, path, segments)
        store.write_in_batches(
            _COPY_OBSERVATIONS, ((info.version, was, version, now) for was, now in observed)
        )
        with store.transaction() as db:
            catalog.make_current(store, job_id, version, original, segments)
            db.execute("DELETE FROM segments WHERE version = ?", (info.version,))
            db.execute("DELETE FROM leftovers WHERE job = ?", (job_id,))
            db.executemany(
                "INSERT INTO leftovers VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                ((job_id, *astuple(each)) for each in (*earlier, *found)),
            )
    return carried


def leftovers(store: Store, job_id: int) -> dict[int, Leftover]:
    """Return them by id, conflicts first."""
    rows = store.query(
        "SELECT id, position, segment_id, source, mine, theirs, comment FROM leftovers"
        " WHERE job = ? ORDER BY position NULLS LAST, id",
        (job_id,),
    )
    return {id_: Leftover(*values) for id_, *values in rows}


def settle(job: Job, targets: dict[int, str], leftover_ids: Sequence[int]) -> None:
    """Set the chosen targets as one step of undo, and take these leftovers off the list."""
    job.set_targets(targets, "settle")
    job.save()
    job.store.write_in_batches(
        "DELETE FROM leftovers WHERE id = ? AND job = ?", ((each, job.id) for each in leftover_ids)
    )


def _match(old: Sequence[Segment], units: Sequence[Unit]) -> dict[int, int]:
    """Return each old segment's new index. Its source must be the same, whatever else is."""
    places: dict[int, int] = {}
    free = dict(enumerate(units))
    # Ids that are row numbers shift when a row is added, and can land on a repeat of the source.
    by_id = {unit.id: unit.source for unit in units}
    stable = all(by_id.get(each.id, each.source) == each.source for each in old)
    keys = [("id", "context"), ("member", "context", "target"), ("member", "context"), ("id",), ()]
    for names in keys if stable else keys[1:]:
        waiting = defaultdict[tuple[str, ...], list[int]](list)
        for index, unit in reversed(free.items()):
            waiting[_key(unit, names)].append(index)
        for segment in old:
            if segment.index not in places and (alike := waiting.get(_key(segment.unit, names))):
                places[segment.index] = index = alike.pop()
                del free[index]
    return places


def _key(unit: Unit, names: Sequence[str]) -> tuple[str, ...]:
    return unit.source, *(getattr(unit, name) for name in names)


def _worked_on(segment: Segment) -> bool:
    return segment.differs_from_file or segment.confirmed_here or segment.edited


def _merge(mine: Segment, theirs: Segment, sent: str | None) -> tuple[Segment, bool]:
    """Return the merged segment, and whether its target changed on both sides."""
    kept = replace(mine, index=theirs.index, unit=theirs.unit)
    if theirs.target == mine.target:
        undecided = not mine.confirmed_here and not mine.differs_from_file
        return replace(kept, state=theirs.state) if undecided or theirs.locked else kept, False
    if not _worked_on(mine):
        comment = mine.marks.comment
        return replace(theirs, marks=Marks(comment) if comment else NO_MARKS), False
    if theirs.target in {mine.unit.target, mine.mt, sent} and not theirs.locked:
        return kept, False
    # What the client did to a delivered text is the later word. Otherwise ours is shown.
    if theirs.locked or mine.target == sent:
        return replace(kept, target=theirs.target, state=theirs.state, confirmed_at=None), True
    return as_draft(kept), True


def _leftover(mine: Segment, merged: Segment | None) -> Leftover:
    index, theirs = (merged.index, merged.unit.target) if merged else (None, "")
    return Leftover(index, mine.id, mine.source, mine.target, theirs, mine.marks.comment)
