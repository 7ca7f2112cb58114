"""What the encoder learns from: a source, a translation, and whichever labels are known."""

from collections.abc import Sequence
from dataclasses import dataclass

UNKNOWN = -1.0  # In place of a label: the loss passes over it.


@dataclass(frozen=True, slots=True)
class Sample:
    source: Sequence[str]
    mt: Sequence[str]
    kind: int
    """`EDIT` if the labels come from a post-edit, `ERROR` if they mark outright errors."""
    mt_labels: Sequence[float]
    gap_labels: Sequence[float]
    source_labels: Sequence[float]
    hter: float | None = None
    human_score: float | None = None
    """A standardised direct assessment."""
    links: Sequence[tuple[int, int]] = ()
    """Aligned words, source first."""
    strictness: float = 0.0
    """How much more than others this post-editor changed, in log odds. The network is told, so
    that it need not explain by the text what is due to the person."""


@dataclass(frozen=True, slots=True)
class Translation:
    """A correct translation, in which errors can be planted."""

    source: Sequence[str]
    target: Sequence[str]
    source_language: str
    target_language: str
    links: Sequence[tuple[int, int]] = ()
