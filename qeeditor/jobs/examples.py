"""The one rule for what export and retraining may use, and the examples that pass it."""

import json
from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum

from qeeditor.formats.corpora.records import from_record
from qeeditor.formats.document import Origin
from qeeditor.jobs.catalog import JobInfo, list_jobs
from qeeditor.jobs.rows import COLUMNS, to_highlights, to_segment
from qeeditor.jobs.scopes import Scope
from qeeditor.jobs.segment import Provenance, Segment
from qeeditor.jobs.store import Store
from qeeditor.labels.example import Example, example_id
from qeeditor.text.languages import LanguagePair
from qeeditor.text.markup import strip_tags


class LeftOut(StrEnum):
    """Why a segment is no example. The value can follow a number in a message."""

    UNCONFIRMED = "not confirmed here"
    LOCKED = "locked"
    NO_MT = "without MT"
    MEMORY = "filled from memory"
    PROPAGATED = "filled from a repeat"
    KEPT_OUT = "in jobs kept out of learning"
    REPEATED = "repeated"


@dataclass(slots=True)
class Selection:
    examples: list[Example] = field(default_factory=list)
    """The oldest first."""
    left_out: Counter[LeftOut] = field(default_factory=Counter)


def why_left_out(segment: Segment, *, finished: bool = False) -> LeftOut | None:
    """Apply the rule. `finished` says that the segment is imported as finished work."""
    if segment.locked:
        return LeftOut.LOCKED
    if not (segment.confirmed_here or finished):
        return LeftOut.UNCONFIRMED
    if segment.provenance is Provenance.MEMORY or segment.origin is Origin.MEMORY:
        return LeftOut.MEMORY
    if segment.provenance is Provenance.PROPAGATED or segment.origin is Origin.PROPAGATED:
        return LeftOut.PROPAGATED
    if segment.origin in {Origin.HUMAN, Origin.SOURCE} or not strip_tags(segment.mt).strip():
        return LeftOut.NO_MT
    return None


def to_example(segment: Segment, pair: LanguagePair, job: str) -> Example:
    source, mt = strip_tags(segment.source), strip_tags(segment.mt)
    return Example(
        source,
        mt,
        strip_tags(segment.target),
        pair,
        id=example_id(segment.id, source, mt),
        job=job,
        annotations=segment.marks.annotations,
    )


def job_examples(store: Store, job: JobInfo) -> Selection:
    """Return one job's examples in document order. If the job is open, `save` it first."""
    dated, left_out = _dated_examples(store, job)
    return Selection([example for _, example in dated], left_out)


def scope_examples(
    store: Store,
    scope: Scope,
    pair: LanguagePair | None = None,
    *,
    for_learning: bool = False,
    with_kept_out: bool = False,
) -> Selection:
    """Return a scope's examples, imported ones included, in one language pair or in all.

    Jobs that are kept out of learning are left out, since whoever gets an export may train on it.
    Learning takes only the latest of a repeated segment.
    """
    dated, left_out = _imported(store, scope, pair), Counter[LeftOut]()
    for job in list_jobs(store, scope):
        if pair and job.pair.key != pair.key:
            continue
        if not (job.learn or with_kept_out):
            left_out[LeftOut.KEPT_OUT] += job.segments
            continue
        found, reasons = _dated_examples(store, job)
        dated += found
        left_out += reasons
    examples = [example for _, example in sorted(dated, key=lambda each: each[0])]
    if for_learning:
        distinct = {(each.pair.key, each.source, each.mt): each for each in examples}
        left_out[LeftOut.REPEATED] = len(examples) - len(distinct)
        examples = list(distinct.values())
    return Selection(examples, +left_out)


def _dated_examples(
    store: Store, job: JobInfo
) -> tuple[list[tuple[float, Example]], Counter[LeftOut]]:
    waiting = "SELECT locked, count(*) FROM segments WHERE version = ? AND confirmed_at IS NULL"
    left_out = Counter(
        {
            LeftOut.LOCKED if locked else LeftOut.UNCONFIRMED: count
            for locked, count in store.query(f"{waiting} GROUP BY locked", (job.version,))
        }
    )
    dated = []
    for seconds, highlights, model, *row in store.query(
        f"SELECT seconds, highlights, highlighted_by, {COLUMNS} FROM segments"
        " WHERE version = ? AND confirmed_at NOT NULL ORDER BY position",
        (job.version,),
    ):
        segment = to_segment(tuple(row))
        if reason := why_left_out(segment):
            left_out[reason] += 1
            continue
        example = replace(
            to_example(segment, job.pair, job.key),
            highlights=to_highlights(highlights),
            highlighted_by=model,
            seconds=round(seconds, 1),
        )
        dated.append((segment.confirmed_at or 0.0, example))
    return dated, left_out


def _imported(store: Store, scope: Scope, pair: LanguagePair | None) -> list[tuple[float, Example]]:
    rows = store.query(
        "SELECT imported_at, record FROM imported_examples"
        " WHERE scope = ? AND pair = coalesce(?, pair) ORDER BY rowid",
        (scope.id, pair.key if pair else None),
    )
    return [(imported_at, from_record(json.loads(record))) for imported_at, record in rows]
