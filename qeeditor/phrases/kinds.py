"""The names of the segmentations, apart from the heavy code that cuts them."""

from enum import StrEnum


class Segmentation(StrEnum):
    EDIT = "edit"
    """Stretches of OK or BAD words, up to five long. It needs labels, so it cannot predict."""
    EDIT_UNLIMITED = "edit-unlimited"
    CHUNK = "chunk"
    """Shallow syntactic chunks."""
    SOURCE = "source"
    """Forced decoding of the MT from its source."""
    TARGET = "target"
    """Free decoding of the MT into the source language."""
    TARGET_DATA = "target+data"
    """`TARGET`, cut also where the labels change. It cuts training data only."""
    SCORE = "score"
    """Where a model's word scores change."""

    @property
    def when_predicting(self) -> Segmentation:
        return Segmentation.TARGET if self is Segmentation.TARGET_DATA else self
