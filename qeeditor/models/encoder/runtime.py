"""Run the int8 encoder on onnxruntime."""

import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from qeeditor.errors import UserError
from qeeditor.models.encoder.cache import EncodingCache, cache_key
from qeeditor.models.encoder.embeddings import Embeddings
from qeeditor.models.encoder.encoding import VECTOR_SCALE, Encoding
from qeeditor.models.encoder.layout import Channel, Layout, both
from qeeditor.models.encoder.subwords import Pieces, Subwords
from qeeditor.models.encoder.windows import Window, centrality, windows
from qeeditor.paths import RESOURCES
from qeeditor.text.spans import Words

BUNDLED_ENCODER = RESOURCES / "encoder"
DESCRIPTION, GRAPH, SUBWORDS = "encoder.json", "layers.onnx", "subwords.model"
FORMAT_VERSION = 1
MOST_THREADS = 8


def load_encoder(folder: Path | None = None) -> Encoder:
    """Return the encoder in `folder`, by default the bundled one."""
    return Encoder(folder) if folder else _bundled()


@cache
def _bundled() -> Encoder:
    return Encoder(BUNDLED_ENCODER)


class Encoder:
    """Reads a source and its MT together. The weights load when they are first needed.

    Each segment runs alone, on one core: the int8 scales come from its own activations, so its
    result cannot depend on other segments, and no time goes on padding.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            description = json.loads((folder / DESCRIPTION).read_bytes())
            self.id: str = description["id"]
            version = description["format"]
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise UserError(f"{folder} holds no encoder: {DESCRIPTION} is unreadable.") from error
        if version != FORMAT_VERSION:
            raise UserError(f"The encoder in {folder} needs a newer version of qeeditor.")

    def encode(self, source: Words, mt: Words) -> Encoding:
        source_pieces, mt_pieces = self._subwords(source), self._subwords(mt)
        parts = [
            (window, self._run(source_pieces[window.source], mt_pieces[window.mt]))
            for window in windows(source_pieces, mt_pieces)
        ]
        return parts[0][1] if len(parts) == 1 else _stitch(parts, len(source), len(mt))

    def encode_all(
        self, segments: Sequence[tuple[Words, Words]], cache: EncodingCache | None = None
    ) -> list[Encoding]:
        """Encode (source, MT) pairs on all cores, each distinct one once."""
        keys = [cache_key(self.id, *segment) for segment in segments]
        distinct = dict(zip(keys, segments, strict=True))
        known = {
            key: Encoding.from_bytes(data, *map(len, distinct[key]))
            for key, data in (cache.get(distinct) if cache else {}).items()
        }
        if missing := [key for key in distinct if key not in known]:
            with ThreadPoolExecutor(_threads()) as pool:
                # Load side by side, and once, before every thread asks for them.
                list(pool.map(self.__getattribute__, ("_subwords", "_session", "_embeddings")))
                encodings = pool.map(lambda key: self.encode(*distinct[key]), missing)
                known.update(zip(missing, encodings, strict=True))
            if cache:
                cache.put({key: known[key].to_bytes() for key in missing})
        return [known[key] for key in keys]

    @cached_property
    def _subwords(self) -> Subwords:
        return Subwords(self.folder / SUBWORDS)

    @cached_property
    def _embeddings(self) -> Embeddings:
        return Embeddings(self.folder)

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # Every segment has another length.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        return onnxruntime.InferenceSession(self.folder / GRAPH, options, ["CPUExecutionProvider"])

    def _run(self, source: Sequence[Pieces], mt: Sequence[Pieces]) -> Encoding:
        layout = Layout.of(source, mt)
        scores, vectors, alignment = self._session.run(
            None, {"embedded": self._embeddings[layout.ids], "sides": layout.sides}
        )
        at = layout.mt_borders
        mt_scores = _by_word(scores, at)
        similarity = np.einsum(  # Too small a product to be worth waking BLAS's threads.
            "sd,md->sm",
            _unit(_by_word(alignment, layout.source_borders)),
            _unit(_by_word(alignment, at)),
        )
        aligned = bool(source and mt)
        return Encoding(
            mt=mt_scores[:, both(Channel.MT_WORD)].copy(),
            gaps=scores[at, both(Channel.GAP_BEFORE)] + scores[at - 1, both(Channel.GAP_AFTER)],
            source=_by_word(scores[:, both(Channel.SOURCE_WORD)], layout.source_borders),
            sentence=mt_scores[:, Channel.HTER :].sum(axis=0) / max(1, len(mt)),
            mt_similarity=similarity.max(axis=0, initial=0),
            source_similarity=similarity.max(axis=1, initial=0),
            mt_partners=np.int32(similarity.argmax(0) if aligned else np.full(len(mt), -1)),
            source_partners=np.int32(similarity.argmax(1) if aligned else np.full(len(source), -1)),
            packed_vectors=np.int8((VECTOR_SCALE * _by_word(vectors, at)).round().clip(-127, 127)),
        )


def _threads() -> int:
    return int(os.environ.get("QEEDITOR_THREADS") or min(os.process_cpu_count() or 1, MOST_THREADS))


def _by_word(pieces: NDArray[np.float32], borders: NDArray[np.int64]) -> NDArray[np.float32]:
    sums = np.add.reduceat(pieces, borders, axis=0)[:-1]
    return sums / np.diff(borders).astype(np.float32)[:, None]


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    lengths: NDArray[np.float32] = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / lengths


def _stitch(parts: Sequence[tuple[Window, Encoding]], source_words: int, mt_words: int) -> Encoding:
    """Take each word and gap from the window in whose middle it lies."""

    def pick(length: int, spans: Sequence[slice], values: Sequence[NDArray[Any]]) -> NDArray[Any]:
        picked = np.empty((length, *values[0].shape[1:]), values[0].dtype)
        best = np.full(length, -1.0)
        for span, value in zip(spans, values, strict=True):
            central = centrality(span, length)
            better = central > best[span]
            picked[span][better], best[span][better] = value[better], central[better]
        return picked

    def shifted(partners: NDArray[np.int32], by: int) -> NDArray[np.int32]:
        return np.where(partners < 0, partners, partners + by)

    source_side = source_words, [window.source for window, _ in parts]
    mt_side = mt_words, [window.mt for window, _ in parts]
    gap_side = mt_words + 1, [slice(window.mt.start, window.mt.stop + 1) for window, _ in parts]
    return Encoding(
        mt=pick(*mt_side, [e.mt for _, e in parts]),
        gaps=pick(*gap_side, [e.gaps for _, e in parts]),
        source=pick(*source_side, [e.source for _, e in parts]),
        sentence=np.mean([e.sentence for _, e in parts], axis=0),
        mt_similarity=pick(*mt_side, [e.mt_similarity for _, e in parts]),
        source_similarity=pick(*source_side, [e.source_similarity for _, e in parts]),
        mt_partners=pick(*mt_side, [shifted(e.mt_partners, w.source.start) for w, e in parts]),
        source_partners=pick(
            *source_side, [shifted(e.source_partners, w.mt.start) for w, e in parts]
        ),
        packed_vectors=pick(*mt_side, [e.packed_vectors for _, e in parts]),
    )
