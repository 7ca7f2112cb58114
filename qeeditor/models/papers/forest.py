"""Random forests: grown by scikit-learn, and then kept and run as plain arrays."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from qeeditor.corpus.arrays import load_arrays, save_arrays
from qeeditor.errors import UserError
from qeeditor.models.logistic import Array

TREES_PER_SEED = 10  # scikit-learn's default when the paper was written
SMALLEST_LEAF = 5
_FILE = "forest.npz"


def require_scikit_learn() -> None:
    if not find_spec("sklearn"):
        raise UserError(
            "Training a random forest needs scikit-learn: install qeeditor with its “research” "
            "extra. The trained model then runs without it."
        )


@dataclass(frozen=True, slots=True)
class Forest:
    """The nodes of all the trees, end to end. Both children of a leaf are the leaf itself."""

    roots: NDArray[np.int32]
    children: NDArray[np.int32]
    feature: NDArray[np.int32]
    threshold: Array
    bad_share: Array

    kind = "forest"

    @classmethod
    def train(
        cls, segments: Sequence[Array], labels: Sequence[Sequence[bool]], *, seeds: int
    ) -> Self:
        """One forest is unstable, so its probabilities are averaged over `seeds` of them."""
        require_scikit_learn()
        from sklearn.ensemble import RandomForestClassifier

        rows, tags = np.concatenate(segments), np.concatenate(labels)
        trees = [
            grown.tree_
            for seed in range(seeds)
            for grown in RandomForestClassifier(
                TREES_PER_SEED, min_samples_leaf=SMALLEST_LEAF, random_state=seed
            ).fit(rows, tags)
        ]
        sizes = np.array([tree.node_count for tree in trees])
        roots = sizes.cumsum() - sizes
        children = np.vstack([np.c_[tree.children_left, tree.children_right] for tree in trees])
        itself = np.arange(len(children))[:, None]
        children = np.where(children < 0, itself, children + np.repeat(roots, sizes)[:, None])
        return cls(
            roots.astype(np.int32),
            children.astype(np.int32),
            np.concatenate([tree.feature.clip(min=0) for tree in trees], dtype=np.int32),
            np.concatenate([tree.threshold for tree in trees]),
            np.concatenate([tree.value[:, 0] for tree in trees]) @ np.unique(tags),
        )

    def p_bad(self, segments: Sequence[Array]) -> list[Array]:
        return [self._mean_leaf(rows.astype(np.float32)) for rows in segments]

    def _mean_leaf(self, rows: NDArray[np.float32]) -> Array:
        nodes = np.tile(self.roots, (len(rows), 1))
        while True:
            right = np.take_along_axis(rows, self.feature[nodes], axis=1) > self.threshold[nodes]
            below = self.children[nodes, right.astype(np.intp)]
            if (below == nodes).all():
                return np.asarray(self.bad_share[nodes].mean(axis=1))
            nodes = below

    def save(self, folder: Path) -> None:
        save_arrays(folder / _FILE, **asdict(self))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**load_arrays(folder / _FILE))
