"""N-gram language models, kept as ARPA files and queried with KenLM where it is installed."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from qeeditor.corpus.kneser_ney import END, MARKERS, START, UNKNOWN, arpa_lines

ORDER = 3
_SEPARATOR = re.compile("[\x00-\x20\ud800-\udfff]")

type _Query = Callable[[str, bool, bool], Iterable[tuple[float, int, bool]]]


class WordScore(NamedTuple):
    log10: float
    length: int
    """Of the longest known n-gram that ends in this word. It is 0 for an unknown word."""


def write_model(sentences: Iterable[Sequence[str]], path: Path, *, order: int = ORDER) -> None:
    """Write a Kneser-Ney model of order 2 to 6. Any text will do, even none."""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(arpa_lines(map(_escaped, sentences), order))


class NgramModel:
    """Words are taken as they come, so fold their case first if it should not count."""

    def __init__(self, path: Path) -> None:
        """Load an ARPA file into memory. The file may be moved or deleted afterwards."""
        self._query = _kenlm_query(path) or BackoffTable(path).full_scores

    @classmethod
    def estimate(
        cls, sentences: Iterable[Sequence[str]], path: Path, *, order: int = ORDER
    ) -> Self:
        """Write a model to `path`, and load it."""
        write_model(sentences, path, order=order)
        return cls(path)

    def scores(
        self, words: Sequence[str], *, start: bool = True, end: bool = False
    ) -> list[WordScore]:
        """Score each word after those before it.

        With `start` the words open a sentence. With `end` one more score is for closing it.
        """
        return [
            WordScore(log10, 0 if unknown else length)
            for log10, length, unknown in self._query(" ".join(_escaped(words)), start, end)
        ]


class BackoffTable:
    """KenLM's `full_scores` in Python, for Windows, where KenLM has no wheel."""

    def __init__(self, path: Path) -> None:
        self._grams: dict[str, tuple[float, float]] = {}
        self._order = 0
        with path.open(encoding="utf-8", newline="\n") as file:
            for line in file:
                match line.removesuffix("\n").split("\t"):
                    case [log10, gram, *backoff]:
                        self._grams[gram] = float(log10), float(backoff[0]) if backoff else 0.0
                    case [heading] if heading.startswith("ngram "):
                        self._order += 1

    def full_scores(self, sentence: str, bos: bool, eos: bool) -> Iterator[tuple[float, int, bool]]:
        context = [START] * bos
        for word in [*filter(None, sentence.split(" ")), *[END] * eos]:
            gram = [*context[1 - self._order :], word if word in self._grams else UNKNOWN]
            penalty = 0.0
            while (found := self._grams.get(" ".join(gram))) is None:
                penalty += self._grams.get(" ".join(gram[:-1]), (0.0, 0.0))[1]
                del gram[0]
            yield found[0] + penalty, len(gram), gram[-1] == UNKNOWN
            context = gram


def _kenlm_query(path: Path) -> _Query | None:
    try:
        import kenlm
    except ImportError:
        return None
    config = kenlm.Config()
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    query: _Query = kenlm.Model(bytes(path), config).full_scores
    return query


def _escaped(words: Sequence[str]) -> Sequence[str]:
    """Keep each word one word, and no marker, in ARPA's eyes."""
    joined = "".join(words)
    if "<" not in joined and not _SEPARATOR.search(joined) and all(words):
        return words
    return [f"␣{word}" if word in (*MARKERS, "") else _SEPARATOR.sub("␣", word) for word in words]
