"""The encoder's whole vocabulary at four bits a number, read from disk as it is needed."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SHARDS = 2  # One file would be larger than git hosts accept.

# Lloyd-Max levels: the sixteen values that lose the least of a normal distribution.
_POSITIVE_LEVELS = np.array([0.1284, 0.3881, 0.6568, 0.9424, 1.2562, 1.6181, 2.0690, 2.7326])
_LEVELS = np.concatenate([-_POSITIVE_LEVELS[::-1], _POSITIVE_LEVELS]).astype(np.float32)
_BYTE_LEVELS = np.stack([np.repeat(_LEVELS, 16), np.tile(_LEVELS, 16)], axis=1)


class Embeddings:
    def __init__(self, folder: Path) -> None:
        self._shards = [
            np.asarray(np.load(folder / f"embeddings-{shard}.npy", mmap_mode="r"))
            for shard in range(SHARDS)
        ]
        with np.load(folder / "embeddings.npz") as scales:
            self._mean, self._spread = scales["mean"], scales["spread"]
            self._row_scales = scales["row_scales"]

    def __getitem__(self, ids: NDArray[np.int64]) -> NDArray[np.float32]:
        codes = np.stack([self._shards[i % SHARDS][i // SHARDS] for i in ids.tolist()])
        levels = _BYTE_LEVELS.take(codes, axis=0).reshape(len(ids), -1)
        vectors: NDArray[np.float32] = levels * self._row_scales[ids, None] * self._spread
        vectors += self._mean
        return vectors


def write_embeddings(table: NDArray[np.float32], folder: Path) -> None:
    mean, spread = table.mean(axis=0), table.std(axis=0)
    standard = (table - mean) / spread
    row_scales = np.sqrt(np.square(standard).mean(axis=1))
    standard /= row_scales[:, None]
    codes = np.zeros(table.shape, np.uint8)
    for border in (_LEVELS[1:] + _LEVELS[:-1]) / 2:
        codes += standard > border
    packed = codes[:, 0::2] << 4 | codes[:, 1::2]
    for shard in range(SHARDS):
        np.save(folder / f"embeddings-{shard}.npy", packed[shard::SHARDS])
    np.savez(folder / "embeddings.npz", mean=mean, spread=spread, row_scales=row_scales)
