"""Cut text into tokens, each a pair of offsets into the untouched text.

Spaced scripts follow the Moses conventions, which the field's corpora use. sacremoses rewrites
its input and returns no offsets, so it supplies the abbreviations and one pattern does the
cutting. Scripts written without spaces go to ICU's dictionaries.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import regex

from qeeditor.text.languages import primary_language

UNSPACED_SCRIPTS = (
    r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Khmer}\p{Lao}\p{Myanmar}ーｰ\uff9e\uff9f"
)

_UNSPACED = rf"[[{UNSPACED_SCRIPTS}]&&[\p{{L}}\p{{M}}]]"
_LETTER = rf"[\p{{L}}--[{UNSPACED_SCRIPTS}]]"
_WORD_PART = rf"[[\p{{L}}\p{{N}}\-]--{_UNSPACED}]"
_BLANK = r"[\s\x00-\x1f\u200b\u200e\u200f\u2060\ufeff]"
_GRAPHEME = regex.compile(r"\X")
# Every character that can share a grapheme with a neighbour.
_JOINER = regex.compile(r"[^\p{GCB=Other}\p{GCB=Control}\p{GCB=CR}\p{GCB=LF}\p{GCB=LV}\p{GCB=LVT}]")
_SPACE_SEPARATED = re.compile(r"[^ ]+")


class Token(NamedTuple):
    """`text` is `segment[start:end]`, in code points."""

    text: str
    start: int
    end: int


def tokenize(text: str, language: str = "", *, tokenized: bool = False) -> list[Token]:
    """Return the tokens of `text`, which holds no inline tags.

    With `tokenized`, the text is already cut and runs of spaces are the only borders.
    """
    if tokenized:
        return [Token(found[0], *found.span()) for found in _SPACE_SEPARATED.finditer(text)]
    language = primary_language(language)
    tokens: list[Token] = []
    for found in _pattern(language).finditer(text):
        if found.lastgroup == "unspaced":
            tokens.extend(_dictionary_words(found[0], found.start(), language))
        else:
            tokens.append(Token(found[0], *found.span()))
    if "." in text:
        tokens = _join_abbreviations(tokens, language)
    return _join_graphemes(tokens, text) if _JOINER.search(text) else tokens


def words(text: str, language: str = "", *, tokenized: bool = False) -> list[str]:
    """Return just the text of each token."""
    if tokenized:
        return _SPACE_SEPARATED.findall(text)
    return [token.text for token in tokenize(text, language)]


@cache
def _pattern(language: str) -> regex.Pattern[str]:
    run = rf"{_WORD_PART}[{_WORD_PART}\p{{M}}\u00ad\u200c\u200d]*"
    word = rf"{run}(?:(?:\.|(?<=\d),(?=\d)){run})*"
    if language == "en":
        word = rf"(?:(?<=[\p{{L}}\d])['’](?={_LETTER}))?{word}"
    elif language in {"fr", "it", "ca"}:
        word = rf"{word}(?:(?<={_LETTER})['’](?={_LETTER}))?"
    else:
        word = rf"{word}(?:(?<={_LETTER})['’](?={_LETTER}){word})*"
    unspaced = rf"(?P<unspaced>{_UNSPACED}[{_UNSPACED}\p{{M}}\u200c\u200d]*)"
    return regex.compile(rf"{word}|{unspaced}|\.{{2,}}|(?!{_BLANK}).", regex.V1 | regex.DOTALL)


def _dictionary_words(run: str, start: int, language: str) -> Iterator[Token]:
    from icu4py.breakers import WordBreaker

    for word in WordBreaker(run, language if language in {"ja", "zh"} else "und"):
        yield Token(word, start, start + len(word))
        start += len(word)


def _join_abbreviations(tokens: list[Token], language: str) -> list[Token]:
    """Give a full stop back to the word before it where it does not end a sentence."""
    joined: list[Token] = []
    for index, token in enumerate(tokens):
        if token.text == "." and joined and (word := joined[-1]).end == token.start:
            following = tokens[index + 1].text if index + 1 < len(tokens) else ""
            if _is_abbreviation(word.text, following, language):
                joined[-1] = Token(word.text + ".", word.start, token.end)
                continue
        joined.append(token)
    return joined


def _is_abbreviation(word: str, following: str, language: str) -> bool:
    if not word[-1].isalnum():
        return False
    if following[:1].islower() or ("." in word and word[-1].isalpha()):
        return True
    if not following:
        return False
    anywhere, before_numbers = _abbreviations(language)
    return following[0].isdigit() if word in before_numbers else word in anywhere


@cache
def _abbreviations(language: str) -> tuple[frozenset[str], frozenset[str]]:
    from sacremoses import MosesTokenizer

    moses = MosesTokenizer(language or "en")
    return frozenset(moses.NONBREAKING_PREFIXES), frozenset(moses.NUMERIC_ONLY_PREFIXES)


def _join_graphemes(tokens: list[Token], text: str) -> list[Token]:
    """Widen the tokens to whole graphemes, and merge those that then overlap."""
    graphemes = [found.span() for found in _GRAPHEME.finditer(text)]
    around = [span for span in graphemes for _ in range(*span)]
    spans: list[tuple[int, int]] = []
    for token in tokens:
        start, end = around[token.start][0], around[token.end - 1][1]
        if spans and start < spans[-1][1]:
            start = spans.pop()[0]
        spans.append((start, end))
    return [Token(text[start:end], start, end) for start, end in spans]
