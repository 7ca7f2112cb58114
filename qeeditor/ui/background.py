"""Run work off the UI thread, or in a child process, and hear back on the UI thread.

An error goes to `failed` if there is one. Otherwise it is raised on the UI thread, where a
`UserError` becomes a message and anything else the unexpected-error dialog.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from qeeditor.errors import UserError
from qeeditor.ui.child import Child, spawn
from qeeditor.ui.crashlog import ChildCrashed

type Failed = Callable[[Exception], object]


class Task(QObject):
    """Work under way. Nothing more is heard of it once it is cancelled or its owner is deleted."""

    _arrived = Signal(str, object)

    def __init__(
        self,
        owner: QObject,
        done: Callable[[Any], object],
        failed: Failed | None,
        progress: Callable[[Any], object] | None = None,
    ) -> None:
        super().__init__(owner)
        self.running = True
        self._done, self._failed, self._progress = done, failed, progress
        self._stop: Callable[[], None] = lambda: None
        self._arrived.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def cancel(self) -> None:
        """Kill a child process. A thread runs to its end unheard."""
        if self.running:
            self.running = False
            self._stop()
            self.deleteLater()

    def _post(self, kind: str, value: object) -> None:
        # Qt refuses a signal from an object that was deleted with its owner.
        with suppress(RuntimeError):
            self._arrived.emit(kind, [value])

    def _deliver(self, kind: str, boxed: list[Any]) -> None:
        if not self.running:
            return
        (value,) = boxed
        if kind == "news":
            if self._progress:
                self._progress(value)
            return
        self.running = False
        self.deleteLater()
        if kind == "done":
            self._done(value)
        elif self._failed:
            self._failed(value)
        else:
            raise value


def in_thread[T](
    owner: QObject,
    work: Callable[[], T],
    done: Callable[[T], object],
    failed: Failed | None = None,
) -> Task:
    """Call `work` on a thread of its own, then `done` with its result. It must touch no widget."""
    task = Task(owner, done, failed)

    def run() -> None:
        try:
            result = work()
        except Exception as error:
            task._post("failed", error)
        else:
            task._post("done", result)

    threading.Thread(target=run).start()
    return task


def in_process[T](
    owner: QObject,
    work: Callable[..., T],
    *arguments: object,
    done: Callable[[T], object],
    progress: Callable[[Any], object] | None = None,
    failed: Failed | None = None,
) -> Task:
    """Call `work(report, *arguments)` in a low-priority child process, which ends with this one.

    `work` is a top-level function of a module that imports no Qt. Whatever it passes to `report`
    reaches `progress`. If the child dies, the error is a `ChildCrashed`.
    """
    return watch(Task(owner, done, failed, progress), spawn(work, *arguments))


def watch(task: Task, child: Child) -> Task:
    """Make a child that is already running the work of this task."""
    task._stop = child.process.kill
    task.destroyed.connect(lambda: child.process.kill())
    threading.Thread(target=_relay, args=(child.messages, task), daemon=True).start()
    return task


def _relay(pipe: Connection[Any, Any], task: Task) -> None:
    with pipe:
        try:
            while (message := pipe.recv())[0] == "news":
                task._post(*message)
        except EOFError, OSError:
            message = ("crashed", "The process ended without an answer.")
    match message:
        case ("done", result):
            task._post("done", result)
        case ("refused", text):
            task._post("failed", UserError(text))
        case (_, description):
            task._post("failed", ChildCrashed(description))
