"""What the formats without inline tags share: tables, line files and PO."""

from typing import Any

from qeeditor.formats.document import Origin, Refusal, State, Unit
from qeeditor.text.markup import tags_in


def plain_unit(unit_id: str, source: str, mt: str, post_edit: str, **details: Any) -> Unit:
    """Return a segment of a file that keeps no states: one with a post-edit is finished."""
    origin = Origin.MT if mt.strip() else Origin.UNKNOWN
    if post_edit.strip():
        return Unit(unit_id, source, post_edit, State.CONFIRMED, mt, origin=origin, **details)
    return Unit(unit_id, source, mt, State.DRAFT if mt else State.NEW, origin=origin, **details)


def refuse_tags(text: str) -> None:
    if tags_in(text):
        raise Refusal("It holds an inline tag, and this file has none.")


class UniqueIds:
    """Makes repeated ids unique: `a`, `a#2`, `a#3`."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def claim(self, wanted: str) -> str:
        uses = self._uses[wanted] = self._uses.get(wanted, 0) + 1
        return wanted if uses == 1 else self.claim(f"{wanted}#{uses}")
