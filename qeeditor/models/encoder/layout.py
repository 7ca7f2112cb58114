"""Where the words of an MT and its source lie in the encoder's input, and what its outputs mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain
from typing import Self

import numpy as np
from numpy.typing import NDArray

from qeeditor.models.encoder.subwords import END, START, Pieces

# The graph scores every piece on these channels. The first four come in twos: whether a
# post-editor would change this (`EDIT`), and whether it is an outright error (`ERROR`).
EDIT, ERROR = 0, 1


class Channel(IntEnum):
    MT_WORD = 0
    SOURCE_WORD = 2
    GAP_BEFORE = 4
    GAP_AFTER = 6
    HTER = 8
    HUMAN_SCORE = 9


CHANNELS = 10


def both(channel: Channel) -> slice:
    """Select the `EDIT` and `ERROR` scores of a channel."""
    return slice(channel, channel + 2)


@dataclass(frozen=True, slots=True)
class Layout:
    """`<s> MT </s> </s> source </s>`. Word `i` is `ids[borders[i]:borders[i + 1]]`."""

    ids: NDArray[np.int64]
    mt_borders: NDArray[np.int64]
    source_borders: NDArray[np.int64]

    @classmethod
    def of(cls, source: Sequence[Pieces], mt: Sequence[Pieces]) -> Self:
        ids = np.array([START, *chain(*mt), END, END, *chain(*source), END])
        mt_borders = np.cumsum([1, *map(len, mt)])
        return cls(ids, mt_borders, np.cumsum([mt_borders[-1] + 2, *map(len, source)]))

    @property
    def sides(self) -> NDArray[np.int64]:
        """0 for each piece of the MT and 1 for each piece of the source."""
        return np.array(np.arange(len(self.ids)) > self.mt_borders[-1], np.int64)
