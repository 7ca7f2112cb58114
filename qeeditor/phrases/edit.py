"""Phrases from the edit distance: stretches of OK or of BAD words (Blain et al. 2016, S1)."""

from collections.abc import Sequence

from qeeditor.labels.phrases import runs

MAX_WORDS = 5


def edit_phrases(word_tags: Sequence[bool], max_words: int | None = MAX_WORDS) -> list[range]:
    """Cut where the tag changes, and after every `max_words` words unless that is None.

    The paper takes the tags from the alignment with shifts: `Labels(example, shifts=True)`.
    """
    step = max_words or len(word_tags)
    return [run[at : at + step] for run in runs(word_tags) for at in range(0, len(run), step)]
