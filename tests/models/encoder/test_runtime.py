import numpy as np
import pytest

from qeeditor.models.encoder.cache import EncodingCache
from qeeditor.models.encoder.encoding import VECTOR_WIDTH
from qeeditor.models.encoder.runtime import BUNDLED_ENCODER, Encoder, load_encoder

SOURCE = ["The", "red", "house", "has", "a", "garden", "."]
MT = ["Einen", "Garten", "hat", "das", "rote", "Haus", "."]


def test_words_are_aligned_across_a_reordering():
    links = {(SOURCE[i], MT[j]) for i, j in load_encoder().encode(SOURCE, MT).links}
    assert {("red", "rote"), ("house", "Haus"), ("garden", "Garten")} <= links


@pytest.mark.parametrize(
    ("source", "mt"),
    [
        ([], []),
        ([], MT),
        (SOURCE, []),
        (SOURCE * 50, ["Haus"]),
        (["\ud800"], ["\u200b", "x" * 9000]),
    ],
)
def test_every_word_and_gap_has_a_score_whatever_the_input(source, mt):
    encoding = load_encoder().encode(source, mt)
    assert encoding.mt.shape == (len(mt), 2)
    assert encoding.gaps.shape == (len(mt) + 1, 2)
    assert encoding.source.shape == (len(source), 2)
    assert encoding.vectors.shape == (len(mt), VECTOR_WIDTH)
    assert np.isfinite(np.concatenate([encoding.mt, encoding.gaps, encoding.source])).all()


def test_a_cached_segment_is_not_computed_again(tmp_path):
    cache = EncodingCache(tmp_path / "cache.sqlite")
    (first,) = load_encoder().encode_all([(SOURCE, MT)], cache)
    weightless = tmp_path / "encoder"
    weightless.mkdir()
    (weightless / "encoder.json").write_bytes((BUNDLED_ENCODER / "encoder.json").read_bytes())
    (again,) = Encoder(weightless).encode_all([(SOURCE, MT)], cache)
    assert again.to_bytes() == first.to_bytes()
    assert again.links == first.links
    assert b"Garten" not in cache.path.read_bytes()


def test_the_cache_forgets_its_oldest_entries(tmp_path):
    cache = EncodingCache(tmp_path / "cache.sqlite", most_segments=2)
    for key in (b"a", b"b", b"c"):
        cache.put({key: key})
    assert cache.get([b"a", b"b", b"c"]) == {b"b": b"b", b"c": b"c"}


def test_a_damaged_cache_starts_again(tmp_path):
    cache = EncodingCache(tmp_path / "cache.sqlite")
    cache.path.write_bytes(b"not a database" * 100)
    assert cache.get([b"a"]) == {}
    cache.put({b"a": b"1"})
    assert cache.get([b"a"]) == {b"a": b"1"}
