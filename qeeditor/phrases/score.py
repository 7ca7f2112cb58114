"""Cut the MT into phrases where the word scores change."""

from collections.abc import Sequence
from itertools import accumulate

LONGEST = 6
PHRASE_COST = 0.013


def score_phrases(scores: Sequence[float], phrase_cost: float = PHRASE_COST) -> list[range]:
    """Return the phrases whose means describe the words' scores best.

    Each phrase costs `phrase_cost`, and each word its squared distance from its phrase's mean.
    """
    sums = [0.0, *accumulate(scores)]
    # The sum of the squares is the same for every cut, so only the means' part is counted.
    best = [(0.0, 0)]
    for end in range(1, len(sums)):
        best.append(
            min(
                (
                    best[start][0] + phrase_cost - (sums[end] - sums[start]) ** 2 / (end - start),
                    start,
                )
                for start in range(max(0, end - LONGEST), end)
            )
        )
    phrases, end = [], len(scores)
    while end:
        phrases.append(range(best[end][1], end))
        end = phrases[-1].start
    return phrases[::-1]
