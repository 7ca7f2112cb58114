"""The part of a large XLIFF file that some edits need, so that saving them builds no more of it."""

import re
from collections.abc import Iterable

from qeeditor.formats.xliff.trados import LOCKED_UNIT
from qeeditor.formats.xml.parsing import Ranges
from qeeditor.formats.xml.syntax import OPAQUE, TAG_BODY

_ID_END = re.compile("[:#]|$")


def ranges_for(ids: Iterable[str], text: str) -> Ranges:
    """Return the ranges of `text` that remain without the units that cannot hold these segments.

    A segment's id starts with its unit's, and every unit with that id is kept, so repeats are
    numbered as in the whole file. So is any unit that is long or spelled in an unusual way.
    """
    wanted = {id[: end.start()] for id in ids for end in _ID_END.finditer(id)}
    name = "trans-unit" if "<trans-unit" in text else "unit"
    unit = re.compile(
        rf"""<(?:{name}(?:\s+(?!id=)[\w:-]+="[^"]*+")*+\s+id="([^"&\s]++)"{TAG_BODY}>[^<]*+"""
        rf"(?:<(?![!?]|/?{name})[^<]*+){{1,100}}+</{name}>\s*+|{OPAQUE})",
        re.DOTALL,
    )
    ranges: Ranges = []
    position, is_first = 0, True
    for found in unit.finditer(text):
        id = found[1]
        if id is None or id in wanted or id.startswith(LOCKED_UNIT):
            continue
        if is_first:  # It may be all that tells the languages.
            is_first = False
            continue
        if found.start() > position:
            ranges.append((position, found.start()))
        position = found.end()
    return [*ranges, (position, len(text))]
