"""Named arrays and word lists in one file, with no pickle."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray


def save_arrays(path: Path, **arrays: Any) -> None:
    with path.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


def load_arrays(path: Path) -> dict[str, NDArray[Any]]:
    with np.load(path) as arrays:
        return dict(arrays)


def pack_words(words: Iterable[str]) -> NDArray[np.uint8]:
    """numpy's own strings would all take the room of the longest."""
    return np.frombuffer(json.dumps(list(words)).encode(), np.uint8)


def unpack_words(packed: NDArray[np.uint8]) -> dict[str, int]:
    """Return each word with its place in the list."""
    return {word: index for index, word in enumerate(json.loads(packed.tobytes()))}
