"""word2vec vectors: trained with gensim, which is optional, and then used as a plain array."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from qeeditor.corpus.arrays import load_arrays, pack_words, save_arrays, unpack_words
from qeeditor.errors import UserError

SIZE = 32
EPOCHS = 10
HOW_TO_GET_GENSIM = (
    "pip has no build of it for Python 3.14: run “micromamba create -n qeeditor -c conda-forge "
    "python=3.14 gensim pip” and install qeeditor there. A trained model runs without gensim."
)


def has_gensim() -> bool:
    return find_spec("gensim") is not None


def require_gensim() -> None:
    if not has_gensim():
        raise UserError(f"Training word2vec vectors needs gensim. {HOW_TO_GET_GENSIM}")


@dataclass(frozen=True)
class WordVectors:
    ids: dict[str, int]
    vectors: NDArray[np.float32]
    """A row for each id, and a last row of zeros for unknown words."""

    @classmethod
    def train(cls, sentences: Sequence[Sequence[str]], *, size: int = SIZE, seed: int = 0) -> Self:
        """Return vectors of length 1 for the words that occur twice or more."""
        require_gensim()
        from gensim.models import Word2Vec

        # Several workers would make the result differ from run to run.
        model = Word2Vec(vector_size=size, window=3, min_count=2, workers=1, seed=seed)
        model.build_vocab(sentences)
        vectors = np.zeros((len(model.wv) + 1, size), np.float32)
        if len(model.wv):
            model.train(sentences, total_examples=len(sentences), epochs=EPOCHS)
            vectors[:-1] = model.wv.vectors - model.wv.vectors.mean(axis=0)
            vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
        return cls(model.wv.key_to_index, vectors)

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = load_arrays(path)
        return cls(unpack_words(arrays["words"]), arrays["vectors"])

    def save(self, path: Path) -> None:
        words = pack_words(sorted(self.ids, key=self.ids.__getitem__))
        save_arrays(path, words=words, vectors=self.vectors)

    def of(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Return a row for each word."""
        return self.vectors[[self.ids.get(word, -1) for word in words]]
