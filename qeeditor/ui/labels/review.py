"""What the Changes panel shows of one segment. It is worked out off the UI thread."""

from typing import NamedTuple

from qeeditor.jobs.examples import to_example
from qeeditor.jobs.segment import Segment
from qeeditor.labels.diff import Piece, pieces_of
from qeeditor.labels.tags import Labels
from qeeditor.text.languages import LanguagePair
from qeeditor.text.spans import Span


class Tagged(NamedTuple):
    """A word, or as an empty span a gap, that is BAD or that a person has judged."""

    span: Span
    bad: bool
    human: bool


class Review(NamedTuple):
    pieces: list[Piece]
    tagged: list[Tagged]
    words: int
    hter: float


def labels_of(segment: Segment, pair: LanguagePair) -> Labels:
    return Labels(to_example(segment, pair, ""))


def review(labels: Labels) -> Review:
    words = (
        Tagged((token.start, token.end), bad, index in labels.human_words)
        for index, (token, bad) in enumerate(zip(labels.mt_tokens, labels.word_tags, strict=True))
    )
    gaps = (
        Tagged((labels.offset_of(index),) * 2, bad, index in labels.human_gaps)
        for index, bad in enumerate(labels.gap_tags)
    )
    tagged = sorted(each for each in (*words, *gaps) if each.bad or each.human)
    return Review(pieces_of(labels), tagged, len(labels.mt_tokens), labels.hter)
