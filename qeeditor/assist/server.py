"""Run an `Assistant` for another process: questions first, and long work in the time between."""

from collections.abc import Callable, Generator
from multiprocessing.connection import Connection
from typing import Any, Literal, NamedTuple

from qeeditor.errors import UserError
from qeeditor.jobs.store import Store


class Request(NamedTuple):
    """A method of `Assistant`, or `open` (a folder and a job), `close`, or `cancel` (a call)."""

    call: int
    method: str
    arguments: tuple[Any, ...]


class Reply(NamedTuple):
    call: int
    kind: Literal["news", "done", "refused"]
    value: Any


def serve(report: Callable[[Reply], None], requests: Connection[Any, Any]) -> None:
    server = _Server(report)
    while True:
        if server.running and not requests.poll():
            server.step()
            continue
        try:
            request = requests.recv()
        except EOFError:
            return
        server.answer(request)


class _Server:
    def __init__(self, report: Callable[[Reply], None]) -> None:
        from qeeditor.assist.assistant import Assistant

        self.running: dict[int, Generator[object]] = {}
        self._report, self._new_assistant = report, Assistant
        self._store: Store | None = None
        self._assistant: Assistant | None = None

    def answer(self, request: Request) -> None:
        try:
            result = self._perform(request.method, *request.arguments)
        except UserError as error:
            self._report(Reply(request.call, "refused", error))
        else:
            if isinstance(result, Generator):
                # It goes first: the latest request is most likely the one that is waited for.
                self.running = {request.call: result, **self.running}
            else:
                self._report(Reply(request.call, "done", result))

    def step(self) -> None:
        """Advance each piece of long work in turn."""
        call = next(iter(self.running))
        work = self.running.pop(call)
        try:
            news = next(work)
        except StopIteration:
            self._report(Reply(call, "done", None))
        except UserError as error:
            self._report(Reply(call, "refused", error))
        else:
            self.running[call] = work
            if news:
                self._report(Reply(call, "news", news))

    def _perform(self, method: str, *arguments: Any) -> object:
        match method:
            case "open":
                self._close()
                self._store = Store(arguments[0])
                self._assistant = self._new_assistant(self._store, arguments[1])
            case "close":
                self._close()
            case "cancel":
                if work := self.running.pop(arguments[0], None):
                    work.close()
            case _ if self._assistant:
                return getattr(self._assistant, method)(*arguments)
            case _:
                raise UserError("The memory and the checks could not be opened for this job.")
        return None

    def _close(self) -> None:
        """Keep nothing of one client's job while the next is open."""
        while self.running:
            self.running.popitem()[1].close()
        if self._store:
            self._store.close()
        self._store = self._assistant = None
