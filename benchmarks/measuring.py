"""What a task or a command costs, each in a process of its own."""

import os
import re
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

DATA = Path(os.environ.get("QEEDITOR_SHARED", Path(__file__).parents[2] / "shared")) / "data"

# A child's `ru_maxrss` starts at its parent's, so each process tells its own peak.
_STATUS = Path("/proc/self/status")
_TELL_STATUS = f"import atexit; atexit.register(lambda: sys.stderr.write(open('{_STATUS}').read()))"


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    memory: str
    """The peak, on Linux."""

    def time(self, cpu):
        return self.cpu_seconds if cpu else self.seconds


def add_cpu_option(parser):
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")


def run_task(task, *arguments):
    """Return the cost of a generator function, from its first `yield` to its next or its end."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_timed, task, *arguments).result()


def run_command(module, *arguments, folder=None):
    """Return the lines that `python -m MODULE` prints, and its cost from start to exit."""
    start = f"runpy.run_module('{module}', run_name='__main__', alter_sys=True)"
    program = "\n".join(["import runpy, sys", _TELL_STATUS if _STATUS.exists() else "", start])
    command = [sys.executable, "-c", program, *map(str, arguments)]
    clock, cpu = time.perf_counter(), _children_cpu()
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=folder)
    cost = Cost(time.perf_counter() - clock, _children_cpu() - cpu, _peak(done.stderr))
    if done.returncode:
        raise RuntimeError(f"{module} {' '.join(command[3:])} failed:\n{done.stderr}")
    return done.stdout.splitlines(), cost


def _timed(task, *arguments):
    steps = task(*arguments)
    next(steps)
    clock, cpu = time.perf_counter(), time.process_time()
    next(steps, None)
    seconds = time.perf_counter() - clock, time.process_time() - cpu
    return Cost(*seconds, _peak(_STATUS.read_text() if _STATUS.exists() else ""))


def _children_cpu():
    times = os.times()
    return times.children_user + times.children_system


def _peak(status):
    found = re.search(r"VmHWM:\s*(\d+)", status)
    return f"{int(found[1]) / 1024:.0f} MB" if found else "n/a"
