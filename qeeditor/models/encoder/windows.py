"""Cover a long segment with overlapping windows, each the same stretch of source and MT."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from qeeditor.models.encoder.subwords import Pieces

# The encoder could take 512 pieces, but it was trained on sentences, and time grows past this.
LONGEST_WHOLE = 256
WINDOW = 224


@dataclass(frozen=True, slots=True)
class Window:
    source: slice
    mt: slice


def windows(source: Sequence[Pieces], mt: Sequence[Pieces]) -> Iterator[Window]:
    source_starts, mt_starts = (np.cumsum([0, *map(len, side)]) for side in (source, mt))
    total = source_starts[-1] + mt_starts[-1]
    if total <= LONGEST_WHOLE:
        yield Window(slice(0, len(source)), slice(0, len(mt)))
        return
    halves = math.ceil(2 * total / WINDOW)
    source_cuts, mt_cuts = (
        starts.searchsorted(np.arange(halves + 1) * starts[-1] // halves).tolist()
        for starts in (source_starts, mt_starts)
    )
    for half in range(halves - 1):
        yield Window(
            slice(source_cuts[half], source_cuts[half + 2]), slice(mt_cuts[half], mt_cuts[half + 2])
        )


def centrality(window: slice, length: int) -> NDArray[np.float64]:
    """How far each place in a window is from an edge where the segment was cut.

    Near such an edge the other side of the window may lack the matching words.
    """
    places = np.arange(window.start, window.stop, dtype=float)
    left = places - window.start if window.start else np.full_like(places, length)
    right = window.stop - 1 - places if window.stop < length else np.full_like(places, length)
    return np.minimum(left, right)
