"""Segments out and edits in as JSON lines, for `extract` and `merge`."""

from pathlib import Path

from qeeditor.errors import UserError
from qeeditor.formats.decoding import decode
from qeeditor.formats.document import Edit, Origin, State, Unit
from qeeditor.formats.json_line import json_line, read_object
from qeeditor.formats.linefiles import split_lines
from qeeditor.formats.originals import read_bytes

_STATES = {state.value: state for state in State}


def unit_line(unit: Unit) -> str:
    known = {
        "mt": unit.mt,
        "origin": unit.origin is not Origin.UNKNOWN and unit.origin,
        "match_rate": unit.match_rate,
        "notes": unit.notes,
        "context": unit.context,
        "max_length": unit.max_length,
        "tags": dict(unit.tags),
        "member": unit.member,
    }
    return json_line(
        {
            "id": unit.id,
            "source": unit.source,
            "target": unit.target,
            "state": unit.state,
            "locked": unit.locked,
            **{name: value for name, value in known.items() if value},
        }
    )


def read_edits(path: Path) -> dict[str, Edit]:
    data = read_bytes(path)
    text = decode(data, path.name)[0] if data else ""
    edits: dict[str, Edit] = {}
    for number, line in enumerate(split_lines(text), 1):
        if not line.strip():
            continue
        try:
            id, edit = _parse_edit(line)
            if edits.setdefault(id, edit) != edit:
                raise UserError(f"segment {id} already has another edit.")
        except UserError as error:
            raise UserError(f"{path.name}, line {number}: {error}") from error
    return edits


def _parse_edit(line: str) -> tuple[str, Edit]:
    match fields := read_object(line):
        case {"id": str() | int() as id, "target": str(target)}:
            state, comment = fields.get("state") or "confirmed", fields.get("comment") or ""
        case _:
            raise UserError("expected an object with an `id` and, as a string, a `target`.")
    if (known := _STATES.get(str(state).strip().lower())) is None:
        raise UserError(f"the state “{state}” is not new, draft or confirmed.")
    return str(id), Edit(target, known, str(comment))
