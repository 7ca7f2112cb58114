"""How a retraining ended, in a translator's words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from qeeditor.models.personal.card import Quality


class Verdict(Enum):
    BETTER = auto()
    NO_CLEAR_GAIN = auto()
    TOO_FEW = auto()


@dataclass(frozen=True, slots=True)
class Trial:
    """The current and the new model, on edits that neither had seen."""

    segments: int
    before: Quality
    after: Quality
    p_value: float


@dataclass(frozen=True, slots=True)
class Outcome:
    verdict: Verdict
    segments: int
    """How many there were to learn from."""
    left_out: Mapping[str, int] = field(default_factory=dict)
    """By reason, in words that can follow the number."""
    trial: Trial | None = None
    more_segments: int = 0
    more_edits: int = 0
    """With `more_segments`, what is lacking for a trial."""
    notices: tuple[str, ...] = ()

    @property
    def headline(self) -> str:
        match self.verdict:
            case Verdict.BETTER:
                return "The new model is better"
            case Verdict.NO_CLEAR_GAIN:
                return "No clear gain yet"
            case Verdict.TOO_FEW:
                return "Too few edits to learn from"

    @property
    def finding(self) -> str:
        if self.trial is None:
            return self._what_is_lacking()
        before, after = self.trial.before, self.trial.after
        figures = (
            f"Of 10 highlighted words you edited {tenths(after.precision)}, before"
            f" {tenths(before.precision)}. It finds {tenths(after.recall)} of 10 edited words,"
            f" before {tenths(before.recall)}."
        )
        if self.verdict is Verdict.BETTER:
            return figures
        worse = after.mcc <= before.mcc
        judgement = "did no better than the current one" if worse else "may be ahead by luck alone"
        return f"The new model {judgement}, so the current one stays. {figures}"

    @property
    def details(self) -> list[str]:
        lines = [f"{_counted(self.segments, 'segment')} to learn from."]
        if trial := self.trial:
            lines.append(
                f"Tested on {_counted(trial.segments, 'segment')} that neither model had seen:"
                f" MCC {trial.after.mcc:.2f}, before {trial.before.mcc:.2f}."
            )
        if self.left_out:
            reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.left_out.items())
            lines.append(f"Left out: {reasons}.")
        return [*lines, *self.notices]

    def _what_is_lacking(self) -> str:
        segments = _counted(max(self.more_segments, self.more_edits), "more segment")
        edits = f", at least {self.more_edits} of them edited" if self.more_edits else ""
        return f"Confirm {segments}{edits}, then retrain. The current model stays until then."


def tenths(share: float) -> str:
    return f"{round(10 * share, 1):g}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
