"""Mark the gaps where words seem to be missing, each with the source words that it lacks."""

from collections.abc import Sequence

import numpy as np

from qeeditor.models.parts import WordScores
from qeeditor.models.prediction import Gap
from qeeditor.text.spans import Span
from qeeditor.text.tokens import Token

UNTRANSLATED_FROM = 0.35


def marked_gaps(
    scores: WordScores, threshold: float, source: Sequence[Token], mt: Sequence[Token]
) -> tuple[Gap, ...]:
    if scores.gaps is None:
        return ()
    # One omission raises the gaps beside it too: mark only the peak.
    around = np.concatenate([[0.0], scores.gaps, [0.0]])
    peaks = (scores.gaps > around[:-2]) & (scores.gaps >= around[2:])
    gaps = np.flatnonzero(peaks & (scores.gaps >= threshold))
    if not len(gaps):
        return ()
    lacking: dict[int, list[Span]] = {gap: [] for gap in gaps.tolist()}
    if scores.untranslated is not None:
        partners = dict(scores.links)
        place = 0  # The gap after the translation of the last aligned source word.
        for index, token in enumerate(source):
            if index in partners:
                place = partners[index] + 1
            elif scores.untranslated[index] >= UNTRANSLATED_FROM:
                lacking[int(gaps[np.abs(gaps - place).argmin()])].append((token.start, token.end))
    return tuple(
        Gap(mt[gap - 1].end if gap else 0, float(scores.gaps[gap]), tuple(spans))
        for gap, spans in lacking.items()
    )
