"""Turn words into the encoder's subword pieces.

The spacing is worked out from the words alone, so raw and tokenised text give the same pieces.
"""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import regex
from sentencepiece import SentencePieceProcessor

from qeeditor.text.tokens import UNSPACED_SCRIPTS

START, END, UNKNOWN = 0, 2, 3
MAX_PIECES_PER_WORD = 24  # The rest of a long URL or hash says nothing more.

type Pieces = tuple[int, ...]

_WIDE = rf"[{UNSPACED_SCRIPTS}\u3000-\u303f\uff00-\uff20]"
_HUGS_LEFT = regex.compile(rf"[.,;:!?)\]}}%…/،؟।]|['’]\p{{L}}|{_WIDE}")
_HUGS_RIGHT = regex.compile(rf"(?r)(?:[(\[{{¿¡$£/]|\p{{L}}['’]|{_WIDE})$")
_QUOTES = frozenset('"“”„«»')


class Subwords:
    """XLM-R's SentencePiece vocabulary, set to add no space of its own before a word."""

    def __init__(self, path: Path) -> None:
        self._model = SentencePieceProcessor(model_proto=path.read_bytes())
        self._pieces = lru_cache(maxsize=50_000)(self._cut)

    def __call__(self, words: Sequence[str]) -> list[Pieces]:
        """Return at least one piece for each word."""
        pieces = []
        quoted, glued = False, False
        for index, word in enumerate(words):
            hugs_left, hugs_right = _hugs(word)
            if word in _QUOTES:
                hugs_left, hugs_right, quoted = quoted, not quoted, not quoted
            spaced = index == 0 or not (glued or hugs_left)
            pieces.append(self._pieces(" " + word if spaced else word))
            glued = hugs_right
        return pieces

    def _cut(self, word: str) -> Pieces:
        # XLM-R numbers its pieces one higher than SentencePiece does, except for <unk>.
        ids = self._model.encode(word.replace("’", "'").encode(errors="replace"))
        pieces = tuple(piece + 1 if piece else UNKNOWN for piece in ids[:MAX_PIECES_PER_WORD])
        return pieces or (UNKNOWN,)


@lru_cache(maxsize=50_000)
def _hugs(word: str) -> tuple[bool, bool]:
    return bool(_HUGS_LEFT.match(word)), bool(
        _HUGS_RIGHT.match(word[-2:]) or _HUGS_RIGHT.match(word[-1:])
    )
