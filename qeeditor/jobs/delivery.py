"""Write the client's file with the job's edits, after saying what is wrong with them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count
from pathlib import Path

from qeeditor.errors import UserError
from qeeditor.formats.collector import collector_paused
from qeeditor.formats.document import Edit, Written
from qeeditor.formats.originals import Original, Shape
from qeeditor.formats.registry import write_edits
from qeeditor.jobs import catalog
from qeeditor.jobs.fingerprints import delivery_fingerprints
from qeeditor.jobs.job import Job
from qeeditor.jobs.segment import Segment
from qeeditor.paths import RESOURCES
from qeeditor.text.markup import readable, tags_in


class ProblemKind(Enum):
    """The gravest first."""

    REFUSED = auto()
    """The file cannot hold the edit. It keeps its own text, and the store keeps the edit."""
    TAGS = auto()
    EMPTY = auto()
    UNCONFIRMED = auto()


@dataclass(frozen=True, slots=True)
class Problem:
    kind: ProblemKind
    index: int
    detail: str = ""
    """The reason for a refusal, or the tags that are missing or doubled."""


@dataclass(frozen=True, slots=True)
class Delivery:
    """The new file, still in memory."""

    original: Original
    written: Written
    changed: Sequence[Segment]
    problems: Sequence[Problem]
    """The gravest of each segment, by kind and then in document order."""


class Occupant(Enum):
    """What a delivery to some path would replace."""

    NOTHING = auto()
    EARLIER_DELIVERY = auto()
    INPUT = auto()
    OTHER = auto()


@collector_paused()
def prepare(job: Job, *, comments: bool = False) -> Delivery:
    """Apply the edits to the stored original, so the input may be gone. Call it on any thread."""
    segments = list(job.segments)
    original = catalog.load_original(job.store, job.info.version)
    options = catalog.read_options(job.store, job.info.version)
    edits = {
        segment.id: Edit(segment.target, segment.state, segment.marks.comment if comments else "")
        for segment in segments
        if segment.differs_from_file or (comments and segment.marks.comment)
    }
    written = write_edits(original, options, edits)
    changed = [each for each in segments if each.id in edits and each.id not in written.refused]
    problems = sorted(_problems(segments, written.refused), key=lambda each: each.kind.value)
    return Delivery(original, written, changed, problems)


@collector_paused()
def deliver(job: Job, delivery: Delivery, path: Path, *, overwrite: bool = False) -> None:
    """Write atomically. Without `overwrite`, only this job's own delivery is ever replaced."""
    path = path.absolute()
    if not overwrite and occupant(job, path) in {Occupant.INPUT, Occupant.OTHER}:
        raise UserError(f"{path} already exists. Choose another name, or choose to replace it.")
    digests = delivery_fingerprints(delivery.original, delivery.written.data)
    # The bytes are claimed first, so that the file finds its job after a crash at any moment.
    # A store on a full disk must not stand in the way of getting the work out.
    with suppress(UserError):
        catalog.claim(job.store, job.id, digests)
    delivery.original.save(path, delivery.written.data)
    with suppress(UserError):
        job.note_delivered(delivery.changed, path)


def suggested_path(job: Job, original: Original, fallback_folder: Path) -> Path:
    """Return where the job was last delivered, or else a free name beside the input."""
    last = job.info.delivered_to
    if last and last.parent.is_dir() and occupant(job, last) is not Occupant.OTHER:
        return last
    path = first = folder_for_output(job, fallback_folder) / original.delivery_name
    numbers = count(2)
    while occupant(job, path) in {Occupant.INPUT, Occupant.OTHER}:
        mark = f"-{next(numbers)}"
        is_folder = original.shape is Shape.FOLDER
        path = (
            first.with_name(first.name + mark) if is_folder else first.with_stem(first.stem + mark)
        )
    return path


def folder_for_output(job: Job, fallback: Path) -> Path:
    """Return the input's folder, unless that is gone or is the program's own."""
    folder = job.info.path.parent
    return folder if folder.is_dir() and not folder.is_relative_to(RESOURCES) else fallback


def occupant(job: Job, path: Path) -> Occupant:
    if not path.exists():
        return Occupant.NOTHING
    if job.info.path.exists() and path.samefile(job.info.path):
        return Occupant.INPUT
    if path == job.info.delivered_to:
        with suppress(UserError):
            if any(
                job.id == each.id for each in catalog.jobs_owning(job.store, Original.load(path))
            ):
                return Occupant.EARLIER_DELIVERY
    return Occupant.OTHER


def save_original(job: Job, path: Path) -> None:
    """Write the client's file as it arrived. Line files go into a folder."""
    original = catalog.load_original(job.store, job.info.version)
    if original.shape is Shape.LINES:
        original = Original(original.name, original.data, Shape.FOLDER)
    original.save(path, original.data)


def _problems(segments: Sequence[Segment], refused: Mapping[str, str]) -> Iterator[Problem]:
    for segment in segments:
        if segment.id in refused:
            yield Problem(ProblemKind.REFUSED, segment.index, refused[segment.id])
        elif segment.locked:
            continue
        elif segment.source.strip() and not segment.target.strip():
            yield Problem(ProblemKind.EMPTY, segment.index)
        elif broken := _broken_tags(segment):
            yield Problem(ProblemKind.TAGS, segment.index, readable(" ".join(broken)))
        elif not segment.confirmed:
            yield Problem(ProblemKind.UNCONFIRMED, segment.index)


def _broken_tags(segment: Segment) -> list[str]:
    """Return the source's tags that are missing, and any that the file has fewer of."""
    if not tags_in(segment.source + segment.target):
        return []
    wanted, present = Counter(tags_in(segment.source)), Counter(tags_in(segment.target))
    given = wanted | Counter(tags_in(segment.unit.target))
    return [*(wanted - present), *(present - given)]
