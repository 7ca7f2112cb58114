"""The phrase-level layout of WMT16 and WMT17."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from qeeditor.errors import UserError
from qeeditor.formats.corpora.lines import (
    at_line,
    beside,
    by_pair,
    pair_for,
    parse_tags,
    tag_line,
    text_of,
    word_line,
)
from qeeditor.formats.document import ReadOptions
from qeeditor.formats.linefiles import ParallelLines
from qeeditor.labels.example import Annotation, AnnotationKind, Example
from qeeditor.labels.phrases import Labelling, label_phrases, pass_down
from qeeditor.labels.spans import labelled_by
from qeeditor.labels.tags import Labels
from qeeditor.text.spans import Link
from qeeditor.text.tokens import words

SUFFIXES = (".phrases.src", ".phrases.mt", ".phrases.tags")
BORDER = "||"
_ESCAPED_BORDER = "&#124;&#124;"  # As Moses writes it.


class Phrased(NamedTuple):
    """An example with the phrases of its MT, and the links between its source and its MT."""

    labels: Labels
    phrases: Sequence[range]
    links: Sequence[Link] = ()


def write(segments: Sequence[Phrased], labelling: Labelling) -> dict[str, str]:
    files = {}
    for stem, group in by_pair(segments, lambda segment: segment.labels.example.pair).items():
        rows = [
            (
                phrase_line(labels.source_words, _source_phrases(labels, phrases, links)),
                phrase_line(labels.mt_words, phrases),
                tag_line(label_phrases(phrases, labels.word_tags, labelling)),
            )
            for labels, phrases, links in group
        ]
        for suffix, lines in zip(SUFFIXES, zip(*rows, strict=True), strict=True):
            files[stem + suffix] = text_of(lines)
    return files


def phrase_line(tokens: Sequence[str], phrases: Sequence[range]) -> str:
    texts = (word_line(tokens[phrase.start : phrase.stop]) for phrase in phrases)
    return f" {BORDER} ".join(text.replace(BORDER, _ESCAPED_BORDER) for text in texts)


def _source_phrases(labels: Labels, phrases: Sequence[range], links: Sequence[Link]) -> list[range]:
    """Cut the whole source, in its own order, where its words start to feed another MT phrase."""
    phrase_of = pass_down(phrases, range(len(phrases)))
    feeds = {source: phrase_of[target] for source, target in sorted(links, reverse=True)}
    linked = sorted(feeds)
    starts = [0, *(word for last, word in pairwise(linked) if feeds[last] != feeds[word])]
    return [range(*ends) for ends in pairwise([*starts, len(labels.source_words)])]


def read(mt: Path, options: ReadOptions, tokenized: bool) -> Iterator[Example]:
    """Read `NAME.phrases.mt` with the files beside it. Each word gets its phrase's tag."""
    paths = [beside(mt, SUFFIXES[1], suffix) for suffix in SUFFIXES]
    pair = pair_for(mt, options)
    for number, (source, target, names) in enumerate(ParallelLines(paths, options), 1):
        phrases = _parse(target)
        with at_line(paths[2], number):
            tags = parse_tags(name for name in names.split() if name != BORDER)
            if len(tags) != len(phrases):
                raise UserError(f"it has {len(tags)} tags for {len(phrases)} phrases.")
        errors, start = [], 0
        for phrase, bad in zip(phrases, tags, strict=True):
            if bad:
                errors.append(Annotation(AnnotationKind.BAD, ((start, start + len(phrase)),)))
            start += len(phrase) + 1
        example = Example(
            " ".join(_parse(source)), " ".join(phrases), None, pair, True, str(number)
        )
        yield replace(labelled_by(example, errors), gap_tags=None)


def _parse(line: str) -> list[str]:
    groups = groupby(words(line, tokenized=True), BORDER.__eq__)
    return [
        " ".join(group).replace(_ESCAPED_BORDER, BORDER) for border, group in groups if not border
    ]
