"""Undo and redo across segments, with typing gathered into steps of about a word."""

from collections import deque
from dataclasses import dataclass

from rapidfuzz.distance import Postfix, Prefix

from qeeditor.jobs.segment import Segment

MAX_STEPS = 10_000
PAUSE_SECONDS = 2.0


@dataclass(frozen=True, slots=True)
class Step:
    """The first segment is the one that the translator acted on."""

    name: str
    before: tuple[Segment, ...]
    after: tuple[Segment, ...]


@dataclass(frozen=True, slots=True)
class _Keystroke:
    index: int
    at: float
    start: int
    removed: int
    inserted: str

    def continues(self, last: _Keystroke) -> bool:
        if self.index != last.index or self.at - last.at > PAUSE_SECONDS:
            return False
        if self.removed + len(self.inserted) > 1:  # A paste, or a selection typed over.
            return False
        # Where letters repeat, the texts do not tell exactly which one was typed.
        if abs(self.start - last.start - len(last.inserted)) > 2:
            return False
        if not self.inserted:
            return not last.inserted
        return self.inserted.isspace() or not last.inserted[-1:].isspace()


class History:
    def __init__(self) -> None:
        self.done = deque[Step](maxlen=MAX_STEPS)
        self.undone: list[Step] = []
        self._last: _Keystroke | None = None

    def record(self, step: Step) -> None:
        self.done.append(step)
        self.undone.clear()
        self._last = None

    def record_typing(self, step: Step, now: float) -> None:
        [old], [new] = step.before, step.after
        start, old_end, new_end = difference(old.target, new.target)
        key = _Keystroke(new.index, now, start, old_end - start, new.target[start:new_end])
        if self._last and key.continues(self._last):
            step = Step(step.name, self.done.pop().before, step.after)
        self.record(step)
        self._last = key

    def undo(self) -> Step:
        self._last = None
        self.undone.append(self.done.pop())
        return self.undone[-1]

    def redo(self) -> Step:
        self.done.append(self.undone.pop())
        return self.done[-1]


def difference(old: str, new: str) -> tuple[int, int, int]:
    """Return where two texts part, and where in each they meet again."""
    start = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[start:], new[start:])
    return start, len(old) - tail, len(new) - tail
