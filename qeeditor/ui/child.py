"""Start a child process, and run work in it. No Qt is imported, so that it starts quickly."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple

from qeeditor.errors import UserError
from qeeditor.ui.crashlog import describe

SPAWN = multiprocessing.get_context("spawn")
_NICENESS = 5
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000


class Child(NamedTuple):
    process: BaseProcess
    messages: Connection[Any, Any]


def spawn(work: Callable[..., object], *arguments: object) -> Child:
    ours, theirs = SPAWN.Pipe(duplex=False)
    process = SPAWN.Process(target=_run, args=(theirs, work, arguments), daemon=True)
    process.start()
    theirs.close()
    return Child(process, ours)


def _run(
    pipe: Connection[Any, Any], work: Callable[..., object], arguments: tuple[object, ...]
) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _lower_priority()
    with suppress(BrokenPipeError):  # The window has gone.
        try:
            pipe.send(("done", work(lambda news: pipe.send(("news", news)), *arguments)))
        except UserError as error:
            pipe.send(("refused", str(error)))
        except Exception as error:
            pipe.send(("crashed", describe(error)))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(_NICENESS)
