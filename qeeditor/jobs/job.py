"""An open job: its segments in memory, and the operations that change them."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from qeeditor.errors import UserError
from qeeditor.jobs.autosave import Autosave
from qeeditor.jobs.catalog import job_info
from qeeditor.jobs.history import History, Step
from qeeditor.jobs.locks import JobLock
from qeeditor.jobs.rows import load_delivered, load_segments
from qeeditor.jobs.scopes import Scope
from qeeditor.jobs.segment import Provenance, Segment, as_draft, confirmed, propagated, retargeted
from qeeditor.jobs.store import Store
from qeeditor.labels.example import Annotation, Highlight
from qeeditor.text.languages import LanguagePair

IDLE_SECONDS = 60.0
"""A longer time without a key press or a move is a break, and not editing time."""


@dataclass(frozen=True, slots=True)
class Change:
    """What an operation did. It is false if nothing changed."""

    name: str
    """That of the operation, such as `type`, `confirm` or `undo`."""
    before: tuple[Segment, ...] = ()
    after: tuple[Segment, ...] = ()
    """The segment acted on comes first."""

    @property
    def indexes(self) -> list[int]:
        return [segment.index for segment in self.after]

    def __bool__(self) -> bool:
        return bool(self.after)


class Job:
    """Open it on any thread, then call its operations from one. `segments` is for reading.

    Each operation is one step of undo, tells the `listeners`, and is in the store within a second.
    """

    def __init__(
        self, store: Store, job_id: int, *, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.store, self.id = store, job_id
        self.refresh()
        self._lock = JobLock(store, self.info.key, self.name)
        try:
            self.refresh()
            self.segments = load_segments(store, self.info.version)
            self._delivered = load_delivered(store, self.info.version)
            with suppress(UserError):  # On a full disk the job must still open, to be delivered.
                store.execute("UPDATE jobs SET opened_at = ? WHERE id = ?", (time.time(), job_id))
        except BaseException:
            self._lock.release()
            raise
        self.listeners: list[Callable[[Change], object]] = []
        self.position = min(self.info.position, len(self.segments) - 1)
        self.done = sum(segment.done for segment in self.segments)
        """How many segments are confirmed or locked."""
        self._undelivered = {each.index for each in self.segments if self._is_undelivered(each)}
        self._repeats = defaultdict[str, list[int]](list)
        for segment in self.segments:
            self._repeats[segment.source].append(segment.index)
        self._history = History()
        self._shown: dict[int, tuple[Sequence[Highlight], str]] = {}
        self._clock, self._active_at = clock, clock()
        self._changing = threading.Lock()
        self._autosave = Autosave(
            store, self.info, lambda: (self.position, self.done, len(self._undelivered))
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def name(self) -> str:
        return self.info.name

    @property
    def pair(self) -> LanguagePair:
        return self.info.pair

    @property
    def scope(self) -> Scope:
        return self.info.scope

    @property
    def has_undelivered_edits(self) -> bool:
        return bool(self._undelivered)

    @property
    def save_error(self) -> UserError | None:
        """Why the latest changes are only in memory. Saving is tried again all the while."""
        return self._autosave.error

    @property
    def can_undo(self) -> bool:
        return bool(self._history.done)

    @property
    def can_redo(self) -> bool:
        return bool(self._history.undone)

    def repeats(self, index: int) -> Sequence[int]:
        """Return the segments with this one's source, itself included."""
        return self._repeats[self.segments[index].source]

    def type(self, index: int, target: str) -> Change:
        """Set the whole target after a key press. Editing unconfirms."""
        new = retargeted(self._editable(index), target, Provenance.TYPED)
        return self._do("type", [new], typing=True)

    def confirm(self, index: int, *, propagate: bool = True) -> Change:
        """Confirm, durably before this returns, and fill identical segments as drafts."""
        segment = confirmed(self._editable(index))
        others = (self.segments[other] for other in (self.repeats(index) if propagate else ()))
        filled = [propagated(segment, other) for other in others if other.index != index]
        return self._do("confirm", [segment, *filled], durable=True)

    def unconfirm(self, index: int) -> Change:
        segment = self._editable(index)
        return self._do("unconfirm", [as_draft(segment)] if segment.confirmed else [])

    def set_targets(self, targets: Mapping[int, str], name: str = "replace") -> Change:
        """Set one target or many as one step, as if typed. Locked segments are passed over."""
        pairs = ((self.segments[index], target) for index, target in targets.items())
        new = [retargeted(old, target, Provenance.TYPED) for old, target in pairs if not old.locked]
        return self._do(name, new)

    def fill_from_memory(self, index: int, target: str) -> Change:
        new = retargeted(self._editable(index), target, Provenance.MEMORY)
        return self._do("fill_from_memory", [new])

    def copy_source(self, index: int) -> Change:
        segment = self._editable(index)
        return self._do("copy_source", [retargeted(segment, segment.source, Provenance.TYPED)])

    def restore_mt(self, index: int) -> Change:
        segment = self._editable(index)
        return self._do("restore_mt", [retargeted(segment, segment.mt, Provenance.FILE)])

    def comment(self, index: int, text: str) -> Change:
        return self._mark("comment", index, comment=text)

    def annotate(self, index: int, annotations: Iterable[Annotation]) -> Change:
        """Replace all the segment's annotations."""
        return self._mark("annotate", index, annotations=tuple(annotations))

    def dismiss(self, index: int, span: tuple[int, int]) -> Change:
        """Hide the highlight at these offsets into the MT without its tags."""
        return self._mark("dismiss", index, dismissed=self.segments[index].marks.dismissed | {span})

    def ignore_check(self, index: int, key: str, *, ignored: bool = True) -> Change:
        keys = self.segments[index].marks.ignored_checks
        keys = keys | {key} if ignored else keys - {key}
        return self._mark("ignore_check", index, ignored_checks=keys)

    def undo(self) -> Change:
        return self._apply("undo", self._history.undo().before if self.can_undo else ())

    def redo(self) -> Change:
        return self._apply("redo", self._history.redo().after if self.can_redo else ())

    def visit(self, index: int) -> None:
        """Note where the translator is: editing time goes there, and the job reopens there."""
        now = self._clock()
        if 0 < now - self._active_at <= IDLE_SECONDS:
            self._autosave.queue_seconds(self.position, now - self._active_at)
        self.position, self._active_at = index, now

    def note_shown(self, index: int, highlights: Sequence[Highlight], model: str) -> None:
        """Note what is marked in the MT. It is stored with the first edit or the confirmation."""
        self._shown[index] = highlights, model

    def note_delivered(self, segments: Iterable[Segment], path: Path) -> None:
        """Note, from any thread, that the file at `path` is the original with these segments."""
        now: dict[int, tuple[str, str]] = {s.index: (s.target, s.state) for s in segments}
        before = self._delivered
        self.store.write_in_batches(
            "UPDATE segments SET (delivered_target, delivered_state) = (?, ?)"
            " WHERE version = ? AND position = ?",
            (
                (*now.get(index, (None, None)), self.info.version, index)
                for index in sorted(now.keys() | before.keys())
                if now.get(index) != before.get(index)
            ),
        )
        self.store.execute("UPDATE jobs SET delivered_to = ? WHERE id = ?", (str(path), self.id))
        with self._changing:
            self._delivered = now
            suspects = self._undelivered.union(now, before)
            self._undelivered = {i for i in suspects if self._is_undelivered(self.segments[i])}
        self.save()
        self.refresh()

    def refresh(self) -> None:
        """Read `info` again, after the job's client or languages were changed."""
        self.info = job_info(self.store, self.id)

    def save(self) -> None:
        """Put every change in the store now, as before a query or a child process reads it."""
        self._autosave.flush()

    def close(self, *, discard: bool = False) -> None:
        """Save and let go. If saving fails this raises, and the job stays open."""
        if not discard:
            self.save()
        self._autosave.stop()
        self._lock.release()

    def _editable(self, index: int) -> Segment:
        if self.segments[index].locked:
            raise UserError("This segment is locked in the client's file.")
        return self.segments[index]

    def _mark(self, name: str, index: int, **marks: Any) -> Change:
        segment = self.segments[index]
        return self._do(name, [replace(segment, marks=replace(segment.marks, **marks))])

    def _do(
        self, name: str, segments: list[Segment], *, typing: bool = False, durable: bool = False
    ) -> Change:
        if segments and (typing or durable):
            self.visit(segments[0].index)
        after = tuple(new for new in segments if new != self.segments[new.index])
        if after:
            step = Step(name, tuple(self.segments[new.index] for new in after), after)
            if typing:
                self._history.record_typing(step, self._clock())
            else:
                self._history.record(step)
            if shown := self._shown.pop(after[0].index, None):
                self._autosave.queue_shown(after[0].index, *shown)
        return self._apply(name, after, durable=durable)

    def _apply(self, name: str, after: tuple[Segment, ...], *, durable: bool = False) -> Change:
        change = Change(name, tuple(self.segments[new.index] for new in after), after)
        with self._changing:
            for old, new in zip(change.before, after, strict=True):
                self.segments[new.index] = new
                self.done += new.done - old.done
                if self._is_undelivered(new):
                    self._undelivered.add(new.index)
                else:
                    self._undelivered.discard(new.index)
        self._autosave.queue(after)
        try:
            if durable:
                self.save()
        finally:
            for listener in list(self.listeners) if change else ():
                listener(change)
        return change

    def _is_undelivered(self, segment: Segment) -> bool:
        in_file = self._delivered.get(segment.index) or (segment.unit.target, segment.unit.state)
        return (segment.target, segment.state) != in_file
