"""Match the files that were sent for post-editing with the ones that came back."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from qeeditor.errors import UserError
from qeeditor.formats.document import Document, Origin, State, Unit
from qeeditor.jobs.segment import Segment
from qeeditor.text.markup import strip_tags

_MOST_HOLDERS = 50  # Boilerplate that every file has says nothing of which are twins.
_SENT = {"sent", "original", "originals", "raw", "mt", "before"}
_RETURNED = {"returned", "delivered", "final", "edited", "postedited", "pe", "after", "done"}


class Opened(NamedTuple):
    path: Path
    document: Document
    given_as: int
    """Which of the user's inputs it is, or is in."""
    tokenized: bool

    @property
    def has_both(self) -> bool:
        """Whether it keeps the raw MT apart from post-edits, and so needs no twin."""
        return any(
            unit.mt is not None and (unit.state is State.CONFIRMED or unit.target != unit.mt)
            for unit in self.document.units
        )


def versions_of_each_file(files: Iterable[Opened]) -> list[list[Opened]]:
    """Group the files that share their languages and most of their segments."""
    groups: list[list[Opened]] = []
    holders: dict[tuple[str, str, str], list[int]] = {}
    for file in files:
        pair = file.document.languages.key
        keys = {(pair, *_key(unit)) for unit in file.document.units}
        votes = Counter(index for key in keys for index in holders.get(key, ())[-_MOST_HOLDERS:])
        for index, shared in votes.most_common(1):
            if 2 * shared > max(len(keys), len(groups[index][0].document.units)):
                groups[index].append(file)
                break
        else:
            for key in keys:
                holders.setdefault(key, []).append(len(groups))
            groups.append([file])
    return groups


def sent_version(versions: Sequence[Opened]) -> Opened | None:
    """Return the one with the raw MT, or None if they all say the same."""
    if all(is_copy(versions[0], file) for file in versions):
        return None
    first, *others = sorted(versions, key=_maturity)
    for other in others:
        if _maturity(other) == _maturity(first) and not is_copy(first, other):
            raise UserError(
                f"Cannot tell which of {first.path} and {other.path} holds the raw MT. "
                "Give that one first, or keep them in folders named “sent” and “returned”."
            )
    return first


def is_copy(one: Opened, other: Opened) -> bool:
    return list(map(_progress, one.document.units)) == list(map(_progress, other.document.units))


def joined(sent: Document, returned: Document) -> Iterator[tuple[Segment, bool]]:
    """Yield each returned segment with the MT that was sent, and whether it is finished."""
    originals = {_key(unit): unit for unit in sent.units}
    pairs = [(originals.get(_key(unit)), unit) for unit in returned.units]
    # Where nothing got confirmed, the tool or the format keeps no states.
    has_states = any(old and _got_confirmed(old, new) for old, new in pairs)
    for index, (old, new) in enumerate(pairs):
        segment = Segment.untouched(index, old or replace(new, target="", mt=None))
        reused = new.origin in {Origin.MEMORY, Origin.PROPAGATED}
        segment = replace(
            segment,
            unit=replace(new, locked=new.locked or segment.locked),
            target=new.target,
            origin=new.origin if reused else segment.origin,
        )
        worked_on = segment.edited or not segment.confirmed
        yield segment, not has_states or (new.state is State.CONFIRMED and worked_on)


def _key(unit: Unit) -> tuple[str, str]:
    return unit.id, strip_tags(unit.source)


def _progress(unit: Unit) -> tuple[str, State]:
    return unit.target, unit.state


def _got_confirmed(old: Unit, new: Unit) -> bool:
    return new.state is State.CONFIRMED and old.state is not State.CONFIRMED


def _maturity(file: Opened) -> tuple[int, int, int]:
    """Order versions by their states, then by their names, then as the user gave them."""
    confirmed = sum(unit.state is State.CONFIRMED for unit in file.document.units)
    names = set(re.findall("[a-z]+", "/".join(file.path.parts[-3:]).lower()))
    return confirmed, len(names & _RETURNED) - len(names & _SENT), file.given_as
