"""Evidence that a word is an outright error, whatever a post-editor's taste.

The encoder sees subwords and is unsure of digits and of copies, which are easy to compare exactly.
"""

import unicodedata
from collections.abc import Sequence
from itertools import compress, pairwise

import numpy as np
from rapidfuzz.distance import OSA

from qeeditor.models.encoder.layout import EDIT, ERROR
from qeeditor.models.logistic import Array
from qeeditor.models.parts import Bitext

MOST_LOST = 1  # With more numbers changed, it is a conversion rather than a slip.
SHORTEST_COPY = 4  # Shorter words are often the same in two languages by chance.


def error_features(bitext: Bitext) -> Array:
    """Return a row for each MT word."""
    logits = bitext.encoded.mt
    source_numbers, mt_numbers = _numbers(bitext.source), _numbers(bitext.mt)
    stray = _unmatched(mt_numbers, source_numbers)
    lost = set(compress(source_numbers, _unmatched(source_numbers, mt_numbers)))
    # A converted unit gives another number altogether, and a slip differs in one digit.
    slipped = [
        is_stray
        and len(lost) <= MOST_LOST
        and any(OSA.distance(number, each) == 1 for each in lost)
        for number, is_stray in zip(mt_numbers, stray, strict=True)
    ]
    originals = {word for word in bitext.source if len(word) >= SHORTEST_COPY and word.islower()}
    copied = np.array([word.isalpha() and word in originals for word in bitext.mt])
    kinds = np.column_stack([np.ones(len(logits)), stray, slipped, copied])
    return np.column_stack([kinds, kinds * logits[:, ERROR, None], logits[:, EDIT]])


def _numbers(words: Sequence[str]) -> list[str]:
    """Return each word's digits, so that separators and scripts do not count."""
    return [
        ""
        if word.isalpha()
        else "".join(str(unicodedata.decimal(c)) for c in word if c.isdecimal())
        for word in words
    ]


def _unmatched(numbers: Sequence[str], others: Sequence[str]) -> list[bool]:
    """Tell which numbers the other side lacks. Either side may write one as two words: 12 500."""
    known = {*others, *(one + next_one for one, next_one in pairwise(others))}
    padded = ["", *numbers, ""]
    return [
        bool(number) and known.isdisjoint((number, before + number, number + after))
        for before, number, after in zip(padded, numbers, padded[2:], strict=False)
    ]
