from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QFont

from qeeditor.text.markup import TagKind, placeholder
from qeeditor.ui.editor.cell import Cell, Look

TAGS = [placeholder(number, kind) for number in (1, 100) for kind in TagKind]
AWKWARD = list("\n\r\t\x0b\x00\x85\u00a0\u2028\u2029\ufffc\ufdd0\ufdd1\ufeff😀 ا")
PIECES = st.lists(
    st.sampled_from(TAGS + AWKWARD) | st.characters(codec="utf-8", max_codepoint=0x24F)
)


def filled(text, language="de", width=400):
    cell = Cell()
    cell.fill(text, Look.of(language, QFont(), whitespace=False), width)
    return cell


@given(PIECES)
def test_any_text_reads_back_exactly_and_its_offsets_convert_both_ways(qapp, pieces):
    text = "".join(pieces)
    cell = filled(text)
    assert cell.read() == text
    assert cell.to_position(len(text)) == cell.characterCount() - 1
    for count in range(len(pieces) + 1):
        offset = len("".join(pieces[:count]))
        assert cell.to_offset(cell.to_position(offset)) == offset


def test_direction_follows_the_language_not_the_first_letter(qapp):
    text = f"{TAGS[0]}Windows يعمل الآن"
    [tag] = filled(text, "ar").rects(0, len(TAGS[0]))
    assert tag.left() > 300
    [word] = filled("يعمل now", "en").rects(0, 4)
    assert word.left() < 5


def test_a_span_of_mixed_direction_covers_its_own_words_only(qapp):
    text = "افتح Word Online الآن"
    cell = filled(text, "ar")
    [outside] = cell.rects(text.index("Online"), text.index("Online") + 6)
    inside = cell.rects(0, text.index(" Online"))
    assert len(inside) == 2
    assert not any(rect.contains(outside.center()) for rect in inside)


def test_a_span_has_a_box_on_each_line(qapp):
    text = "word " * 30
    tops = [rect.top() for rect in filled(text, width=200).rects(0, len(text))]
    assert len(tops) == len(set(tops)) > 2
