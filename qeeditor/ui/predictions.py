"""The open job's predictions: what to ask the model next, visible rows first, and its answers."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from qeeditor.errors import UserError
from qeeditor.formats.document import Origin, State
from qeeditor.jobs.job import Job
from qeeditor.jobs.learning.shelf import Shelf
from qeeditor.jobs.segment import Segment
from qeeditor.models.prediction import Prediction
from qeeditor.text.markup import strip_tags
from qeeditor.ui import crashlog
from qeeditor.ui.background import Task, watch
from qeeditor.ui.prediction_child import Answer, Packed, Request, Server
from qeeditor.ui.strings import tr

_URGENT_BATCH = 4
_BATCH = 12
"""Small, because rows that scroll into view wait for the batch under way."""
_MAX_CRASHES = 5
"""In a row, with no answer between them."""

_unpack = lru_cache(maxsize=512)(Packed.unpack)


class _Question(NamedTuple):
    segment: int
    edited: str | None = None
    """The target without its tags, where that is to be checked in place of the MT."""


class Predictions(QObject):
    arrived = Signal(list)
    """With the indexes of the segments."""
    cleared = Signal()
    trouble = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.model = ""
        """The id of the model that made them."""
        self.efforts: dict[int, float] = {}
        """The predicted HTER of each segment's MT, as far as it is known."""
        self.rechecks: dict[int, tuple[str, Prediction]] = {}
        """For edited segments: a target without its tags, and what the model said of it."""
        self._job: Job | None = None
        self._folder: Path | None = None
        self._packed: dict[int, Packed] = {}
        self._waiting: set[int] = set()
        self._in_order: Iterator[int] = iter(())
        self._visible: Sequence[int] = ()
        self._singles: list[_Question] = []
        self._asked: list[_Question] | None = None
        """What the child is working on. Empty if that is no longer wanted."""
        self._child: Task | None = None
        self._requests: Connection[Any, Any] | None = None
        self._crashes = 0

    @property
    def pending(self) -> int:
        """How many segments the model has yet to read."""
        return len(self._waiting) + len(self._singles) + len(self._asked or ())

    @property
    def running(self) -> bool:
        return self._child is not None

    def get(self, index: int) -> Prediction | None:
        """Return the prediction for a segment's MT, once it is there."""
        packed = self._packed.get(index)
        return _unpack(packed) if packed else None

    def put(self, index: int, packed: Packed) -> None:
        self._packed[index], self.efforts[index] = packed, packed.hter
        self._waiting.discard(index)

    def start(self, server: Server | None = None) -> None:
        """Begin to ask this process, or a new one."""
        server = server or Server.start()
        self._requests, self._asked = server.requests, None
        self._child = watch(Task(self, lambda _: None, self._recover, self._receive), server.child)
        self._ask()

    def stop(self) -> None:
        if self._child:
            self._child.cancel()
        self._child = self._requests = None

    def follow(self, job: Job | None) -> None:
        """Forget all predictions, and start on this job's with its current model."""
        if job is not self._job:
            self._visible = ()
        self._job, self._packed, self._singles = job, {}, []
        self.efforts, self.rechecks = {}, {}
        self._asked = None if self._asked is None else []
        segments = job.segments if job else ()
        wanted = [each.index for each in segments if _needs_reading(each)]
        self._waiting = set(wanted)
        if job:
            self._folder = Shelf.of(job.store, job.scope, job.pair).current()
            self._in_order = chain((i for i in wanted if i >= job.position), wanted)
        _unpack.cache_clear()
        self.cleared.emit()
        self._ask()

    def prefer(self, visible: Sequence[int]) -> None:
        self._visible = visible

    def recheck(self, index: int, target: str) -> None:
        """Have the model read an edited target, before anything else."""
        others = (each for each in self._singles if each.segment != index or each.edited is None)
        self._singles = [_Question(index, strip_tags(target)), *others]
        self._ask()

    def _ask(self) -> None:
        if not (self._job and self._requests and self._asked is None and (batch := self._next())):
            return
        self._asked = batch
        self._waiting.difference_update(each.segment for each in batch if each.edited is None)
        segments = self._job.segments
        texts = [
            (strip_tags(segments[index].source), edited or strip_tags(segments[index].mt))
            for index, edited in batch
        ]
        request = Request(self._folder, self._job.pair, texts)
        # A pipe blocks while it is full, as it can be until the model has loaded.
        threading.Thread(target=_send, args=(self._requests, request), daemon=True).start()

    def _next(self) -> list[_Question]:
        if self._singles:
            return [self._singles.pop(0)]
        waiting = self._waiting.__contains__
        urgent = list(islice(filter(waiting, self._visible), _URGENT_BATCH))
        size = _BATCH if self._packed else _URGENT_BATCH
        indexes = urgent or dict.fromkeys(islice(filter(waiting, self._in_order), size))
        return [_Question(index) for index in indexes]

    def _receive(self, answer: Answer | UserError) -> None:
        asked, self._asked, self._crashes = self._asked or [], None, 0
        if asked and isinstance(answer, UserError):
            self._folder = None
            self._singles += asked
            message = tr("The bundled model has taken over until you retrain. {reason}")
            self.trouble.emit(message.format(reason=answer))
        elif asked and isinstance(answer, Answer):
            self.model = answer.model
            for (index, edited), packed in zip(asked, answer.predictions, strict=True):
                if edited is None:
                    self.put(index, packed)
                else:
                    self.rechecks[index] = edited, packed.unpack()
        self._ask()
        if asked:
            self.arrived.emit([each.segment for each in asked])

    def _recover(self, error: Exception) -> None:
        """Start again, with the lost batch a segment at a time. One that crashes alone is left."""
        self._child = self._requests = None
        self._crashes += 1
        crashlog.log(error)
        if isinstance(error, UserError) or self._crashes >= _MAX_CRASHES:
            reason = str(error) if isinstance(error, UserError) else tr("The model keeps failing.")
            message = tr("There are no more highlights until you start qeeditor again. {reason}")
            self.trouble.emit(message.format(reason=reason))
            self.arrived.emit([])
            return
        if self._asked and (len(self._asked) > 1 or self._crashes == 1):
            self._singles = self._asked + self._singles
        self.start()


def _needs_reading(segment: Segment) -> bool:
    approved_match = segment.origin is Origin.MEMORY and segment.unit.state is State.CONFIRMED
    return bool(segment.mt) and not segment.locked and not approved_match


def _send(pipe: Connection[Any, Any], request: Request) -> None:
    with suppress(OSError):  # The child has died, which is heard of elsewhere.
        pipe.send(request)
