"""Misspelled words in a target, corrections for them, and the personal word list."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import regex

from qeeditor.assist.checks.verbatim import without_code
from qeeditor.assist.words import LETTER, PAIRED_MASK, digest, fold, mask_tags
from qeeditor.jobs.store import Store
from qeeditor.text.languages import primary_language
from qeeditor.text.tokens import Token

LONGEST_WORD = 80
SHORTEST_PART = 4
MOST_CORRECTIONS = 5

_PART = rf"[{LETTER}\p{{Hangul}}\p{{N}}_\u00ad\u200c\u200d]+"
_WORD = regex.compile(rf"{_PART}(?:(?:['’·.-]|{PAIRED_MASK}+){_PART})*", regex.V1)
# Numbers, identifiers, file names and acronyms.
_NOT_A_WORD = regex.compile(r"[\p{N}_.]|\p{Ll}\p{Lu}|^\p{Lu}{1,5}s?$|^\P{L}*$")


class Speller:
    def __init__(self, store: Store, language: str, dictionary: Path) -> None:
        from hunspell import Hunspell

        self.dictionary = dictionary
        self._store, self._language = store, primary_language(language)
        self._hunspell = Hunspell(dictionary.stem, str(dictionary.parent), "utf-8")
        self._in_dictionary = lru_cache(maxsize=50_000)(self._look_up)
        rows = store.query("SELECT digest FROM known_words WHERE language = ?", (self._language,))
        self._personal = {known for (known,) in rows}

    def misspelled(self, target: str, source: str = "", terms: Iterable[str] = ()) -> list[Token]:
        """Return unknown words with their places in the tagged target.

        The words of glossary terms pass, and so do the source's capitalised ones: mostly names.
        """
        names = [word for word in spelled_words(source) if not word.text[0].islower()]
        approved = [word for term in terms for word in spelled_words(term)]
        given = {part for word in (*names, *approved) for part in word.text.split("-")}
        masked = without_code(mask_tags(target))
        return [
            word
            for word in spelled_words(masked)
            if not self._is_right(word.text, given)
            # An abbreviation, or the first half of "Ein- und Ausgabe".
            and not (
                (mark := masked[word.end : word.end + 1]) in {".", "-"}
                and self._in_dictionary(word.text + mark)
            )
            # The second half of "Dateinamen und -pfade".
            and not (
                masked[word.start - 1 : word.start] == "-" and self._look_up(word.text.title())
            )
        ]

    def corrections(self, word: str) -> list[str]:
        try:
            found = self._hunspell.suggest(word.replace("’", "'"))[:MOST_CORRECTIONS]
        except UnicodeEncodeError:
            return []
        return [each.replace("'", "’") if "’" in word else each for each in found if each]

    def toggle(self, word: str) -> bool:
        """Add a word to the personal list, or take it off. Return whether it is now listed."""
        key = self._language, digest(fold(word))
        if listed := key[1] not in self._personal:
            self._store.execute("INSERT OR IGNORE INTO known_words VALUES (?, ?)", key)
        else:
            self._store.execute("DELETE FROM known_words WHERE (language, digest) = (?, ?)", key)
        self._personal ^= {key[1]}
        return listed

    def _is_right(self, word: str, given: set[str]) -> bool:
        if word in given or self._in_dictionary(word) or digest(fold(word)) in self._personal:
            return True
        if "-" in word:
            return all(self._is_right(part, given) for part in word.split("-"))
        if len(word) > LONGEST_WORD or _NOT_A_WORD.search(word):
            return True
        return (
            self._language == "de" and word.isalpha() and word.istitle() and self._is_compound(word)
        )

    def _is_compound(self, word: str) -> bool:
        """Whether two known nouns make it up. Dictionaries allow only the commoner compounds."""
        return any(
            self._is_noun(word[cut:]) and self._in_dictionary(word[:cut])
            for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1)
        )

    def _is_noun(self, word: str) -> bool:
        return self._in_dictionary(word.title()) and not self._in_dictionary(word.lower())

    def _look_up(self, word: str) -> bool:
        try:
            return bool(self._hunspell.spell(word.replace("’", "'")))
        except UnicodeEncodeError:  # A letter that the dictionary's own encoding lacks.
            return False


def spelled_words(text: str) -> list[Token]:
    """Return the words of a tagged text, without the tags and soft hyphens inside them."""
    return [
        Token(
            unicodedata.normalize("NFC", found[0].replace(PAIRED_MASK, "").replace("\u00ad", "")),
            *found.span(),
        )
        for found in _WORD.finditer(mask_tags(text))
    ]
