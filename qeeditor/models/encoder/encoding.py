"""What the encoder says of one segment, word by word."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

VECTOR_WIDTH = 128
VECTOR_SCALE = 32  # Vectors are kept as bytes, in 32nds of a standard deviation.
SURE_SIMILARITY = 0.6  # Above this, one word's best match is a link even if it is not mutual.


@dataclass(frozen=True)
class Encoding:
    """For M words of MT and S of source. Logits have the columns `EDIT` and `ERROR`."""

    mt: NDArray[np.float32]
    """(M, 2) logits."""
    gaps: NDArray[np.float32]
    """(M + 1, 2) logits that words are missing."""
    source: NDArray[np.float32]
    """(S, 2) logits that the word is translated wrongly or not at all."""
    sentence: NDArray[np.float32]
    """The logit of HTER, and the quality that a person would give, higher being better."""
    mt_similarity: NDArray[np.float32]
    """(M,) cosine of each MT word and the source word that is most like it."""
    source_similarity: NDArray[np.float32]
    mt_partners: NDArray[np.int32]
    """(M,) index of that source word, or -1 if the source is empty."""
    source_partners: NDArray[np.int32]
    packed_vectors: NDArray[np.int8]

    @property
    def vectors(self) -> NDArray[np.float32]:
        """(M, VECTOR_WIDTH): whitened principal components of the last layer, largest first."""
        return self.packed_vectors.astype(np.float32) / VECTOR_SCALE

    @cached_property
    def links(self) -> list[tuple[int, int]]:
        """The word alignment, as sorted pairs of a source index and an MT index."""
        forward = {(i, j) for j, i in enumerate(self.mt_partners.tolist()) if i >= 0}
        backward = {(i, j) for i, j in enumerate(self.source_partners.tolist()) if j >= 0}
        return sorted(
            (forward & backward)
            | {(i, j) for i, j in forward if self.mt_similarity[j] > SURE_SIMILARITY}
            | {(i, j) for i, j in backward if self.source_similarity[i] > SURE_SIMILARITY}
        )

    def to_bytes(self) -> bytes:
        return b"".join(getattr(self, field.name).tobytes() for field in fields(self))

    @classmethod
    def from_bytes(cls, data: bytes, source_words: int, mt_words: int) -> Self:
        s, m = source_words, mt_words
        shapes = [(m, 2), (m + 1, 2), (s, 2), (2,), (m,), (s,), (m,), (s,), (m, VECTOR_WIDTH)]
        types = ["f4"] * 6 + ["i4"] * 2 + ["i1"]
        record = np.frombuffer(data, [("", *each) for each in zip(types, shapes, strict=True)])
        return cls(*record.item())
