"""Find and replace across a job. Matches pass over paired tags, and never lie within a tag."""

import math
import re
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

import regex

from qeeditor.assist.words import PAIRED_MASK, STANDALONE_MASK, mask_tags
from qeeditor.errors import UserError
from qeeditor.jobs.segment import Segment
from qeeditor.text.markup import tags_in
from qeeditor.text.tokens import UNSPACED_SCRIPTS

SECONDS_PER_SEGMENT = 0.5
SECONDS_IN_ALL = 10.0
# The regex module writes counted repeats out in full, so nested ones could fill the memory.
MOST_REPEATS = 100_000

# Chinese, Japanese and Thai mark no borders, so any match there is a whole word.
_WORD_PART = rf"(?:(?![{UNSPACED_SCRIPTS}])\w)"
_BORDER = rf"(?!(?<={_WORD_PART}){_WORD_PART})"


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    match_case: bool = False
    whole_word: bool = False
    is_regex: bool = False
    in_source: bool = False


@dataclass(frozen=True, slots=True)
class Hit:
    """A span of a segment's tagged target or source."""

    index: int
    start: int
    end: int
    new: str
    """What replacing puts there. It ends with any tags from within the span."""


def find(segments: Iterable[Segment], query: Query, replacement: str = "") -> list[Hit]:
    """Return the matches in order. With a regex, `replacement` may hold `\\1` or `$1`."""
    if not query.text:
        return []
    pattern = _compile(query)
    if query.is_regex:
        replacement = re.sub(r"\$(\d)", r"\\g<\1>", replacement)
    deadline = time.monotonic() + SECONDS_IN_ALL
    hits: list[Hit] = []
    try:
        for segment in segments:
            text = segment.source if query.in_source else segment.target
            for start, end, match in _matches(pattern, text):
                new = _expanded(match, replacement) if query.is_regex else replacement
                kept = "".join(tags_in(text[start:end]))
                hits.append(
                    Hit(segment.index, start, end, re.sub("[\ufdd0\ufdd1]", "", new) + kept)
                )
            if query.is_regex and time.monotonic() > deadline:
                raise TimeoutError
    except TimeoutError:
        raise UserError("This regular expression takes too long. Try a simpler one.") from None
    return hits


def replaced(segments: list[Segment], hits: Iterable[Hit]) -> dict[int, str]:
    """Return by index the targets that replacing these hits changes. Locked ones are left out."""
    targets = {}
    for index, own in groupby(hits, key=lambda hit: hit.index):
        segment, pieces, position = segments[index], list[str](), 0
        for hit in own:
            pieces += segment.target[position : hit.start], hit.new
            position = hit.end
        target = "".join(pieces) + segment.target[position:]
        if not segment.locked and target != segment.target:
            targets[index] = target
    return targets


def _compile(query: Query) -> regex.Pattern[str]:
    if query.is_regex:
        source = query.text
        counts = re.findall(r"\{\s*(\d{1,12})", source)
        if math.prod(max(1, int(count)) for count in counts) > MOST_REPEATS:
            raise UserError("This regular expression repeats too often. Use smaller counts.")
    else:
        source = regex.escape(query.text, literal_spaces=True).replace(" ", "[ \u00a0\u202f]")
    flags = 0 if query.match_case else regex.IGNORECASE
    try:
        pattern = regex.compile(source, flags)
        return (
            regex.compile(f"{_BORDER}(?:{source}){_BORDER}", flags) if query.whole_word else pattern
        )
    except (regex.error, RecursionError, OverflowError) as error:
        raise UserError(f"This is not a regular expression: {error}.") from error


def _matches(pattern: regex.Pattern[str], text: str) -> Iterator[tuple[int, int, regex.Match[str]]]:
    masked = mask_tags(text)
    visible = masked.replace(PAIRED_MASK, "")
    places: list[int] = []
    for match in pattern.finditer(visible, concurrent=True, timeout=SECONDS_PER_SEGMENT):
        start, end = match.span()
        if STANDALONE_MASK in match[0]:
            continue
        if start == end and visible[start - 1 : start + 1] == 2 * STANDALONE_MASK:
            continue
        if len(visible) < len(masked):
            places = places or [i for i, c in enumerate(f"{masked}.") if c != PAIRED_MASK]
            start, end = places[start], places[end - 1] + 1 if match[0] else places[start]
        yield start, end, match


def _expanded(match: regex.Match[str], replacement: str) -> str:
    try:
        return match.expand(replacement)
    except (regex.error, IndexError) as error:
        raise UserError(f"The replacement does not fit the regular expression: {error}.") from error
