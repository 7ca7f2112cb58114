"""Parts of speech and shallow syntactic chunks (Blain et al. 2016, S2), each from a small CRF."""

import lzma
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Self

from qeeditor.atomic import write_atomically
from qeeditor.corpus.crf import Crf, Item
from qeeditor.errors import UserError
from qeeditor.paths import RESOURCES
from qeeditor.phrases.cuts import from_starts
from qeeditor.phrases.treebank import TreebankWord
from qeeditor.text.languages import primary_language
from qeeditor.text.spans import Words

TAGGERS = RESOURCES / "taggers"
LANGUAGES = ("de", "en", "es", "fr", "ro", "ru", "zh")
UNKNOWN_TAG = "X"
_OPENS, _CONTINUES = "B", "I"
_LOWER_CASED_EVERY = 4  # Some corpora come without capitals, so the tagger must not lean on them.


@dataclass(frozen=True, slots=True)
class Chunker:
    tagger: Crf
    borders: Crf

    @classmethod
    def train(cls, sentences: Sequence[Sequence[TreebankWord]]) -> Self:
        for_tagger, for_borders = [], []
        for number, sentence in enumerate(sentences, 1):
            words, tags, opens = zip(*sentence, strict=True)
            if number % _LOWER_CASED_EVERY == 0:
                words = tuple(word.lower() for word in words)
            for_tagger.append((_tagger_items(words), tags))
            borders = [_OPENS if flag else _CONTINUES for flag in opens]
            for_borders.append((_border_items(words, tags), borders))
        return cls(
            Crf.train(for_tagger, c1=0.1, c2=0.05, iterations=50),
            Crf.train(for_borders, c1=0.7, c2=0.5, iterations=50),
        )

    @classmethod
    def load(cls, folder: Path, language: str) -> Self:
        # xz has a checksum, which keeps a damaged file away from CRFsuite.
        return cls(*(Crf(lzma.decompress(path.read_bytes())) for path in _files(folder, language)))

    def save(self, folder: Path, language: str) -> None:
        for path, crf in zip(_files(folder, language), (self.tagger, self.borders), strict=True):
            write_atomically(path, lzma.compress(crf.data))

    def parts_of_speech(self, words: Words) -> list[str]:
        """Return the Universal Dependencies tag of each word."""
        return self.tagger.tag(_tagger_items(words))

    def chunks(self, words: Words) -> list[range]:
        borders = self.borders.tag(_border_items(words, self.parts_of_speech(words)))
        starts = [at for at, border in enumerate(borders) if border == _OPENS or at == 0]
        return from_starts(starts, len(words))


@cache
def load_chunker(language: str) -> Chunker:
    code = primary_language(language)
    if code not in LANGUAGES:
        cause = (
            f"There is no chunker for “{language}”" if code else "The MT's language is not known"
        )
        raise UserError(f"{cause}. Chunks need --langs with a target of {', '.join(LANGUAGES)}.")
    return Chunker.load(TAGGERS, code)


def parts_of_speech(words: Words, language: str) -> list[str]:
    """Tag the words. In a language without a tagger they are all `UNKNOWN_TAG`."""
    if primary_language(language) not in LANGUAGES:
        return [UNKNOWN_TAG] * len(words)
    return load_chunker(language).parts_of_speech(words)


def _files(folder: Path, language: str) -> list[Path]:
    return [folder / f"{language}.{name}.crf.xz" for name in ("tags", "chunks")]


def _tagger_items(words: Words) -> list[Item]:
    padded = ["", "", *(word.lower() for word in words), "", ""]
    return [
        [
            *_spelling(word),
            f"-2 {padded[at]}",
            f"-1 {padded[at + 1]}",
            f"+1 {padded[at + 3]}",
            f"+1 end {padded[at + 3][-2:]}",
        ]
        for at, word in enumerate(words)
    ]


@lru_cache(maxsize=50_000)
def _spelling(word: str) -> tuple[str, ...]:
    lower = word.lower().replace("’", "'")
    shape = f"{word[:1].isupper():d}{word.isupper():d}{word[:1].isdigit():d}{word.isalpha():d}"
    endings = (f"end{n} {lower[-n:]}" for n in range(1, 5))
    return f"word {lower}", f"shape {shape}", f"start1 {lower[:1]}", f"start3 {lower[:3]}", *endings


def _border_items(words: Words, tags: Sequence[str]) -> list[Item]:
    word, tag = ["", *(word.lower() for word in words)], ["", "", *tags, ""]
    return [
        [
            f"0 {tag[at + 2]}",
            f"-1 {tag[at + 1]}",
            f"-1 0 {tag[at + 1]} {tag[at + 2]}",
            f"-2 -1 0 {tag[at]} {tag[at + 1]} {tag[at + 2]}",
            f"-1 0 +1 {tag[at + 1]} {tag[at + 2]} {tag[at + 3]}",
            f"word {word[at + 1]}",
            f"last word {word[at]}",
            f"-1 word {tag[at + 1]} {word[at + 1]}",
            f"last word 0 {word[at]} {tag[at + 2]}",
        ]
        for at in range(len(words))
    ]
