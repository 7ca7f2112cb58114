from hypothesis import given
from hypothesis import strategies as st

from qeeditor.labels.diff import PieceKind, diff
from qeeditor.labels.ter import MAX_WORDS

texts = st.text("abA .,1\n\u00a0我😀\u0301", max_size=25)


def changes(before, after):
    return [piece[:3] for piece in diff(before, after, "de") if piece.kind is not PieceKind.SAME]


@given(texts, texts)
def test_the_pieces_tile_both_texts(before, after):
    pieces = diff(before, after)
    assert "".join(before[slice(*piece.before_span)] for piece in pieces) == before
    assert "".join(after[slice(*piece.after_span)] for piece in pieces) == after
    assert all((piece.kind is PieceKind.SAME) <= (piece.before == piece.after) for piece in pieces)


def test_replacements_deletions_and_insertions():
    assert changes("Die Schaltfläche ist sehr gut hier.", "Der Button ist gut hier, ja.") == [
        ("changed", "Die Schaltfläche", "Der Button"),
        ("changed", "sehr ", ""),
        ("changed", "", ", ja"),
    ]


def test_spacing_is_told_apart():
    assert changes("10 % mehr", "10\u00a0% mehr") == [("spacing", " ", "\u00a0")]


def test_a_text_too_long_to_align_is_one_change():
    assert len(diff("a " * (MAX_WORDS + 1), "a b")) == 1
