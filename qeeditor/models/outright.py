"""Evidence that a word is an outright error, whatever a post-editor's taste.

The encoder sees subwords and is unsure of digits and of copies, which are easy to compare exactly.
"""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from rapidfuzz.distance import OSA

from qeeditor.models.copying import CopyRates, main_script, may_be_copy, script
from qeeditor.models.logistic import Array, logit
from qeeditor.models.parts import Bitext
from qeeditor.text.languages import primary_language

MOST_LOST = 1  # With more numbers changed, it is a conversion rather than a slip.


def error_features(bitext: Bitext) -> Array:
    """Return a row for each MT word. The encoder's logits weigh differently for each kind."""
    ones = np.ones(len(bitext.mt))
    kinds = (ones, *_wrong_numbers(bitext), _copied(bitext))
    logits = np.column_stack([ones, bitext.encoded.mt])
    return np.hstack([np.c_[kind] * logits for kind in kinds])


def copy_features(bitext: Bitext, copy_rates: CopyRates) -> tuple[list[int], Array]:
    """Return the MT words that stand in the source too, and what says that they should not.

    The encoder's logits are left out: beside them, little would be learned of the copies it misses.
    """
    mt, copied = bitext.mt, _copied(bitext)
    places = np.flatnonzero(copied).tolist()
    names = [
        False,
        *(is_copy and word[0].isupper() for word, is_copy in zip(mt, copied, strict=True)),
        False,
    ]
    language, written_in = primary_language(bitext.pair.target), main_script(mt)
    rows = np.zeros((len(places), 5))
    for row, at in zip(rows, places, strict=True):
        rate = copy_rates.of(mt[at], language)
        row[:] = (
            1,
            logit(np.clip(rate, 0.01, 0.99)),
            (1 - rate) * (script(mt[at]) != written_in),
            names[at] or names[at + 2],  # "The" in "The Times".
            bitext.source[bitext.encoded.mt_partners[at]] != mt[at],  # German beside English "war".
        )
    return places, rows


def _copied(bitext: Bitext) -> list[bool]:
    originals = set(bitext.source)
    return [word in originals and may_be_copy(word) for word in bitext.mt]


def _wrong_numbers(bitext: Bitext) -> tuple[list[bool], list[bool]]:
    """Tell which words are a number that the source lacks, and which of those look like a slip."""
    source, mt = _numbers(bitext.source), _numbers(bitext.mt)
    stray = _unmatched(mt, source)
    lost = Counter(filter(None, source)) - Counter(mt)
    for number, unmatched in zip(source, _unmatched(source, mt), strict=True):
        if not unmatched and number not in mt:
            del lost[number]
    # A converted unit gives another number altogether, and a slip differs in one digit.
    slipped = [
        is_stray
        and len(lost) <= MOST_LOST
        and any(OSA.distance(number, each) == 1 for each in lost)
        for number, is_stray in zip(mt, stray, strict=True)
    ]
    return stray, slipped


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
