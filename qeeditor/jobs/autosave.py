"""Carry an open job's changes to the store: in the background, and at once on request."""

import json
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict

from qeeditor.errors import UserError
from qeeditor.jobs.catalog import JobInfo
from qeeditor.jobs.rows import UPDATE_WORK, work_values
from qeeditor.jobs.segment import Segment
from qeeditor.jobs.store import Store
from qeeditor.labels.example import Highlight

INTERVAL_SECONDS = 0.4

_ADD_SECONDS = "UPDATE segments SET seconds = seconds + ? WHERE version = ? AND position = ?"
_SET_SHOWN = (
    "UPDATE segments SET (highlights, highlighted_by) = (?, ?)"
    " WHERE version = ? AND position = ? AND highlights IS NULL"
)
_SET_PROGRESS = "UPDATE jobs SET (position, done, undelivered) = (?, ?, ?) WHERE id = ?"

type Progress = tuple[int, int, int]


class Autosave:
    """What cannot be written stays queued, and is tried again until the disk takes it."""

    def __init__(self, store: Store, info: JobInfo, progress: Callable[[], Progress]) -> None:
        self.error: UserError | None = None
        """Why the latest changes are not in the store, while that is so."""
        self._store, self._job, self._version = store, info.id, info.version
        self._progress = progress
        self._saved_progress = (info.position, info.done, info.undelivered)
        self._segments: dict[int, Segment] = {}
        self._seconds = defaultdict[int, float](float)
        self._shown: dict[int, tuple[str, str]] = {}
        self._queue_lock = threading.Lock()
        self._flush_lock = threading.Lock()
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, name="autosave", daemon=True)
        self._thread.start()

    def queue(self, segments: Iterable[Segment]) -> None:
        with self._queue_lock:
            self._segments.update((segment.index, segment) for segment in segments)

    def queue_seconds(self, index: int, seconds: float) -> None:
        with self._queue_lock:
            self._seconds[index] += seconds

    def queue_shown(self, index: int, highlights: Sequence[Highlight], model: str) -> None:
        with self._queue_lock:
            self._shown.setdefault(index, (json.dumps([*map(asdict, highlights)]), model))

    def flush(self) -> None:
        with self._flush_lock:
            with self._queue_lock:
                segments, self._segments = self._segments, {}
                seconds, self._seconds = self._seconds, defaultdict(float)
                shown, self._shown = self._shown, {}
            progress, version = self._progress(), self._version
            if not (segments or seconds or shown) and progress == self._saved_progress:
                return
            try:
                with self._store.transaction() as db:
                    work = ((*work_values(each), version, i) for i, each in segments.items())
                    db.executemany(UPDATE_WORK, work)
                    db.executemany(_ADD_SECONDS, ((s, version, i) for i, s in seconds.items()))
                    db.executemany(_SET_SHOWN, ((*s, version, i) for i, s in shown.items()))
                    db.execute(_SET_PROGRESS, (*progress, self._job))
            except Exception as error:
                with self._queue_lock:
                    self._segments = segments | self._segments
                    self._shown |= shown
                    for index, spent in seconds.items():
                        self._seconds[index] += spent
                if isinstance(error, UserError):
                    self.error = error
                    raise
                self.error = UserError(f"Could not save ({type(error).__name__}). Trying again.")
                raise self.error from error
            self.error, self._saved_progress = None, progress

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._stopped.wait(INTERVAL_SECONDS):
            with suppress(UserError):  # `error` tells the window.
                self.flush()
