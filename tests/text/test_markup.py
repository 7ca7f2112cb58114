from hypothesis import given
from hypothesis import strategies as st

from qeeditor.text.markup import (
    TagKind,
    TagOffsets,
    parse_placeholder,
    placeholder,
    readable,
    strip_tags,
    tags_in,
)

OPEN, CLOSE = placeholder(1, TagKind.OPEN), placeholder(1, TagKind.CLOSE)
TAGS = st.builds(placeholder, st.integers(0, 999), st.sampled_from(TagKind))


def test_text_that_looks_like_a_tag_is_text():
    text = f"<1> {{1}} {OPEN}bold{CLOSE}"
    assert tags_in(text) == [OPEN, CLOSE]
    assert strip_tags(text) == "<1> {1} bold"
    assert readable(text) == "<1> {1} <1>bold</1>"


@given(TAGS)
def test_a_placeholder_reads_back(tag):
    assert placeholder(*parse_placeholder(tag)) == tag


@given(st.lists(TAGS | st.text("ab 😀", min_size=1)).map("".join), st.data())
def test_a_span_lands_on_the_same_characters_between_tags(tagged, data):
    plain, offsets = strip_tags(tagged), TagOffsets(tagged)
    start = data.draw(st.integers(0, len(plain)))
    end = data.draw(st.integers(start, len(plain)))
    low, high = offsets.to_tagged(start, end)
    assert strip_tags(tagged[low:high]) == plain[start:end]
    assert not tagged[low:high].startswith("\ufdd0")
    assert (offsets.to_plain(low), offsets.to_plain(high)) == (start, end)
