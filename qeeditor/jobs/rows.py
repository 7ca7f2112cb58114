"""Segments as rows of the store."""

import json
from collections.abc import Iterable
from dataclasses import MISSING, asdict, fields
from functools import lru_cache
from typing import Any

from qeeditor.formats.document import NO_TAGS, Origin, State, Unit
from qeeditor.jobs.segment import NO_MARKS, Marks, Provenance, Segment
from qeeditor.jobs.store import Store
from qeeditor.labels.example import Annotation, AnnotationKind, Highlight

COLUMNS = (
    "position, segments.id, source, file_target, file_state, locked, details,"
    " mt, origin, target, state, provenance, confirmed_at, marks"
)
UPDATE_WORK = (
    "UPDATE segments SET (target, state, provenance, confirmed_at, marks) = (?, ?, ?, ?, ?)"
    " WHERE version = ? AND position = ?"
)

_INSERT = (
    f"INSERT INTO segments (version, {COLUMNS.replace('segments.', '')}) VALUES (?{',?' * 14})"
)
_DETAILS = [
    (field.name, NO_TAGS if field.default is MISSING else field.default)
    for field in fields(Unit)
    if field.name not in {"id", "source", "target", "state", "locked"}
]
# Looking a value up in a dict is several times as fast as calling its enum.
_STATES = {state.value: state for state in State}
_ORIGINS = {origin.value: origin for origin in Origin}
_PROVENANCES = {provenance.value: provenance for provenance in Provenance}
_to_json = json.JSONEncoder(ensure_ascii=False, default=dict).encode


def insert_segments(store: Store, version: int, segments: Iterable[Segment]) -> None:
    rows = (
        (version, each.index, *_file_values(each.unit), each.mt, each.origin, *work_values(each))
        for each in segments
    )
    store.write_in_batches(_INSERT, rows)


def load_segments(store: Store, version: int) -> list[Segment]:
    sql = f"SELECT {COLUMNS} FROM segments WHERE version = ? ORDER BY position"
    with store.explaining_errors():
        return [to_segment(row) for row in store.db.execute(sql, (version,))]


def load_delivered(store: Store, version: int) -> dict[int, tuple[str, str]]:
    """Return the target and state of each segment that was delivered otherwise than it came."""
    rows = store.query(
        "SELECT position, delivered_target, delivered_state FROM segments"
        " WHERE version = ? AND delivered_state NOT NULL",
        (version,),
    )
    return {index: (target, state) for index, target, state in rows}


def to_segment(row: tuple[Any, ...]) -> Segment:
    """Read a row that has `COLUMNS`."""
    index, id_, source, file_target, file_state, locked, details = row[:7]
    mt, origin, target, state, provenance, confirmed_at, marks = row[7:]
    unit = Unit(
        id_, source, file_target, _STATES[file_state], locked=bool(locked), **_details(details)
    )
    return Segment(
        index,
        unit,
        # One string serves where the three are equal, as they mostly are.
        file_target if mt == file_target else mt,
        _ORIGINS[origin],
        file_target if target == file_target else target,
        _STATES[state],
        _PROVENANCES[provenance],
        confirmed_at,
        _marks(marks) if marks else NO_MARKS,
    )


def work_values(segment: Segment) -> tuple[object, ...]:
    marks = None
    if segment.marks is not NO_MARKS:
        marks = json.dumps(asdict(segment.marks), default=sorted)
    return segment.target, segment.state, segment.provenance, segment.confirmed_at, marks


def to_highlights(stored: str | None) -> tuple[Highlight, ...]:
    return tuple(Highlight(**each) for each in json.loads(stored or "[]"))


def _file_values(unit: Unit) -> tuple[object, ...]:
    details = {name: value for name, usual in _DETAILS if (value := getattr(unit, name)) != usual}
    return unit.id, unit.source, unit.target, unit.state, unit.locked, _to_json(details)


@lru_cache(maxsize=1024)
def _details(stored: str) -> dict[str, Any]:
    details: dict[str, Any] = json.loads(stored)
    details["origin"] = _ORIGINS[details.get("origin", Origin.UNKNOWN)]
    details["notes"] = tuple(details.get("notes", ()))
    return details


def _marks(stored: str) -> Marks:
    marks = json.loads(stored)
    return Marks(
        marks["comment"],
        tuple(
            Annotation(
                AnnotationKind(each["kind"]), tuple(map(tuple, each["spans"])), each["missing"]
            )
            for each in marks["annotations"]
        ),
        frozenset(map(tuple, marks["dismissed"])),
        frozenset(marks["ignored_checks"]),
    )
