"""The line to the process that runs the assistant."""

import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, TypedDict, Unpack

from PySide6.QtCore import QObject, Signal

from qeeditor.assist.server import Reply, Request, serve
from qeeditor.ui import crashlog
from qeeditor.ui.background import Failed, in_process
from qeeditor.ui.child import SPAWN

type Listener = Callable[[Any], object]


class Listeners(TypedDict, total=False):
    done: Listener
    news: Listener
    failed: Failed


class Service(QObject):
    died = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._outbox: SimpleQueue[Request | None] | None = None
        self._calls: dict[int, Listeners] = {}
        self._numbers = count(1)

    @property
    def running(self) -> bool:
        return self._outbox is not None

    @property
    def busy(self) -> bool:
        return bool(self._calls)

    def start(self) -> None:
        theirs, ours = SPAWN.Pipe(duplex=False)
        child = in_process(
            self, serve, theirs, done=lambda _: None, progress=self._receive, failed=self._mourn
        )
        theirs.close()
        self._outbox = outbox = SimpleQueue[Any]()
        child.destroyed.connect(lambda: outbox.put(None))
        # A pipe blocks while it is full.
        threading.Thread(target=_send_all, args=(outbox, ours), daemon=True).start()

    def call(self, method: str, *arguments: object, **listeners: Unpack[Listeners]) -> int:
        """Call a method of the `Assistant`, and return a number by which to cancel the call."""
        number = next(self._numbers)
        if self._outbox:
            self._calls[number] = listeners
            self._outbox.put(Request(number, method, arguments))
        return number

    def cancel(self, number: int) -> None:
        if self._calls.pop(number, None) is not None:
            self.call("cancel", number)

    def forget_calls(self) -> None:
        """Let no answer that is still on its way reach its listener."""
        self._calls.clear()

    def _receive(self, reply: Reply) -> None:
        if (call := self._calls.get(reply.call)) is None:
            return
        if reply.kind != "news":
            del self._calls[reply.call]
        if listener := call.get("failed" if reply.kind == "refused" else reply.kind):
            listener(reply.value)
        elif reply.kind == "refused":
            raise reply.value

    def _mourn(self, error: Exception) -> None:
        crashlog.log(error)
        self._outbox = None
        self.forget_calls()
        self.died.emit()


def _send_all(outbox: SimpleQueue[Request | None], pipe: Connection[Any, Any]) -> None:
    with pipe, suppress(OSError):  # The child has died, which is heard of elsewhere.
        while request := outbox.get():
            pipe.send(request)
