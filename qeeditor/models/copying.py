"""How often translators leave a word as it is: "Boeing" always, "police" in French, "Sunday" never.

To the encoder a word and its translation are much alike, so it barely notices an untranslated one.
"""

import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from qeeditor.corpus.arrays import load_arrays, save_arrays
from qeeditor.text.spans import Words

SHORTEST_COPY = 3  # Shorter words are often the same in two languages by chance.
_FEWEST = 3
_UNKNOWN_WORD, _UNKNOWN_NAME = 0.15, 0.85
_ANY_LANGUAGE = ""


@dataclass(frozen=True, slots=True)
class CopyRates:
    rates: dict[int, float]
    """By a hash of the word and, where it was ever copied into that one, of the language."""

    def of(self, word: str, language: str) -> float:
        pooled = self.rates.get(_key(word, _ANY_LANGUAGE), _guess(word))
        return self.rates.get(_key(word, language), pooled)

    @classmethod
    def count(cls, translations: Iterable[tuple[Words, Words, str]]) -> Self:
        """Take correct translations, each as source, target and the target's language."""
        seen, copied = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        for source, target, language in translations:
            # Into another script even names are rewritten, which says nothing of the word.
            written_in = main_script(target)
            for word in {word for word in source if may_be_copy(word)}:
                if script(word) == written_in:
                    seen.update([(word, language), (word, _ANY_LANGUAGE)])
                    copied.update([(word, language), (word, _ANY_LANGUAGE)] * (word in target))
        rates = {}
        for (word, language), count in seen.items():
            pooled = (copied[word, _ANY_LANGUAGE] + _guess(word)) / (seen[word, _ANY_LANGUAGE] + 1)
            if language == _ANY_LANGUAGE and count >= _FEWEST:
                rates[_key(word, language)] = pooled
            elif language != _ANY_LANGUAGE and copied[word, language]:
                rates[_key(word, language)] = (copied[word, language] + pooled) / (count + 1)
        return cls(dict(sorted(rates.items())))

    def save(self, path: Path) -> None:
        keys, rates = np.array([*self.rates], np.uint32), np.float16([*self.rates.values()])
        save_arrays(path, keys=keys, rates=rates)

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = load_arrays(path)
        return cls(dict(zip(arrays["keys"].tolist(), arrays["rates"].tolist(), strict=True)))


def may_be_copy(word: str) -> bool:
    return len(word) >= SHORTEST_COPY and word.isalpha()


def script(word: str) -> str:
    return unicodedata.name(word[0], "").partition(" ")[0]


def main_script(words: Words) -> str:
    scripts = Counter(script(word) for word in words if word[0].isalpha())
    return max(scripts, key=scripts.__getitem__, default="")


def _guess(word: str) -> float:
    return _UNKNOWN_WORD if word.islower() else _UNKNOWN_NAME


def _key(word: str, language: str) -> int:
    return zlib.crc32(f"{language} {word}".encode())
