"""Recognise a job's file: exactly by its bytes, or as a changed version by its sources."""

import hashlib
import heapq
from collections.abc import Iterable, Mapping, Sequence

from qeeditor.formats.archives import unpack
from qeeditor.formats.document import Unit
from qeeditor.formats.originals import Original, Shape

SAMPLE_SIZE = 64


def fingerprint(original: Original) -> str:
    """Return a hash of the content. The names of files play no part."""
    if original.shape is Shape.LINES:
        return _combined(_line_files(original))
    return _digest(original.data)


def original_fingerprints(original: Original) -> list[str]:
    """Return every way in which this input can be named: line files also go by the MT file."""
    if original.shape is Shape.LINES:
        return [_combined(files := _line_files(original)), files["mt"]]
    return [fingerprint(original)]


def delivery_fingerprints(original: Original, written: bytes) -> list[str]:
    """Return every way in which a delivery can be opened: lines as the MT or as its post-edits."""
    digest = _digest(written)
    if original.shape is not Shape.LINES:
        return [digest]
    files = _line_files(original)
    as_mt, as_post_edits = {"src": files["src"], "mt": digest}, files | {"pe": digest}
    return [digest, _combined(as_mt), _combined(as_post_edits)]


def sample(units: Iterable[Unit]) -> list[str]:
    """Return the lowest hashes of the sources: the same choice in every file that has them."""
    sources = {unit.source for unit in units}
    return heapq.nsmallest(
        SAMPLE_SIZE, (_digest(source.encode(errors="replace"))[:12] for source in sources)
    )


def overlap(one: Sequence[str], other: Sequence[str]) -> float:
    """Estimate from two samples how many sources the files share, as a share of the larger."""
    cut = min((each[-1] for each in (one, other) if len(each) == SAMPLE_SIZE), default="g")
    ours, theirs = ({value for value in each if value <= cut} for each in (one, other))
    return len(ours & theirs) / max(len(ours), len(theirs))


def _line_files(original: Original) -> dict[str, str]:
    members = unpack(original.name, original.data)
    return {name.partition("/")[0]: _digest(data) for name, data in members.items()}


def _combined(files: Mapping[str, str]) -> str:
    return _digest(repr(sorted(files.items())).encode())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
