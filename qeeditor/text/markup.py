"""Inline tags as placeholders in a string, and offsets with and without them.

A placeholder is `<1>`, `</1>` or `<1/>` between two Unicode noncharacters, which the standard
sets aside for a program's own use, so that ordinary text cannot collide with it. What a tag
stands for is known only to the file format that made it.
"""

import re
from bisect import bisect_left, bisect_right
from enum import Enum

TAG = re.compile("\ufdd0<(?:/[0-9]{1,9}|[0-9]{1,9}/?)>\ufdd1")


class TagKind(Enum):
    OPEN = "<{}>"
    CLOSE = "</{}>"
    EMPTY = "<{}/>"


def placeholder(number: int, kind: TagKind) -> str:
    return f"\ufdd0{kind.value.format(number)}\ufdd1"


def parse_placeholder(tag: str) -> tuple[int, TagKind]:
    body = tag[2:-2]
    kind = TagKind.CLOSE if body[0] == "/" else TagKind.EMPTY if body[-1] == "/" else TagKind.OPEN
    return int(body.strip("/")), kind


def tags_in(text: str) -> list[str]:
    return TAG.findall(text)


def strip_tags(text: str) -> str:
    """Return the text that the model and the labels see."""
    return TAG.sub("", text) if "\ufdd0" in text else text


def readable(text: str) -> str:
    """Return the text with its tags as `<1>`, for messages and reports."""
    return TAG.sub(lambda tag: tag[0][1:-1], text)


class TagOffsets:
    """Converts offsets between a tagged text and the same text without its tags."""

    def __init__(self, tagged: str) -> None:
        self._tag_starts: list[int] = []
        self._plain_offsets: list[int] = []
        self._skipped = [0]
        for tag in TAG.finditer(tagged):
            self._tag_starts.append(tag.start())
            self._plain_offsets.append(tag.start() - self._skipped[-1])
            self._skipped.append(self._skipped[-1] + len(tag[0]))

    def to_tagged(self, start: int, end: int) -> tuple[int, int]:
        """Return the span in the tagged text, leaving out tags that touch its edges."""
        tagged_start = start + self._skipped[bisect_right(self._plain_offsets, start)]
        tagged_end = end + self._skipped[bisect_left(self._plain_offsets, end)]
        return tagged_start, max(tagged_start, tagged_end)

    def to_plain(self, offset: int) -> int:
        before = bisect_left(self._tag_starts, offset)
        floor = self._plain_offsets[before - 1] if before else 0
        return max(floor, offset - self._skipped[before])
