"""Any text, with any of a segment's tags in any order, is delivered as it is or refused."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qeeditor.formats.document import Edit
from tests.formats.bilingual import MQ, PHRASE, SDL, opened, tmx, unit, xliff1, xliff2

TAGS_1 = '<g id="1">a<g id="2"/></g><x id="3"/><bpt id="4">[</bpt>b<ept id="4">]</ept>'
EXTRAS_1 = '<x id="8"/><g id="9">c</g>'
TAGS_2 = '<pc id="1">a<ph id="2"/></pc><sc id="3"/>b<ec startRef="3"/><mrk id="4">c</mrk>'
TAGS_TMX = '<bpt i="1" x="1">[</bpt>a<ept i="1">]</ept><ph>%s</ph><ph>%d</ph><hi>b</hi>'
SEGMENT = '<g id="0"><mrk mtype="seg" mid="1">{}</mrk></g>'
FILES = {
    "1.2": xliff1(unit(TAGS_1, EXTRAS_1) + unit(id="2")),
    "Latin-1, CDATA, CRLF": '<?xml version="1.0" encoding="ISO-8859-1"?>\r\n'
    + xliff1(unit(TAGS_1, "<![CDATA[a]]>") + unit(id="2")),
    "2.0": xliff2(
        f'<unit id="u"><segment><source>{TAGS_2}</source></segment>'
        "<segment><source>B</source></segment></unit>"
    ),
    "Trados": xliff1(
        f'<trans-unit id="1"><source/><seg-source>{SEGMENT.format(TAGS_1)}</seg-source>'
        f'<target>{SEGMENT.format(EXTRAS_1)}</target><sdl:seg-defs><sdl:seg id="1"/>'
        f"</sdl:seg-defs></trans-unit>{unit(id='2')}",
        SDL,
    ),
    "memoQ": xliff1(unit(TAGS_1, EXTRAS_1) + unit(id="2"), MQ),
    "Phrase": xliff1(unit("{1}{2&gt;a&lt;2}{b&gt;b&lt;b}", "{7}") + unit(id="2"), PHRASE),
    "TMX": tmx(
        f'<tu><tuv xml:lang="en"><seg>{TAGS_TMX}</seg></tuv></tu><tu><tuv xml:lang="en">'
        '<seg>B</seg></tuv><tuv xml:lang="de"><seg>b</seg></tuv></tu>'
    ),
}
TEXT = st.text(st.characters(), max_size=4) | st.sampled_from(
    ["<", "&amp;", "]]>", "\r\n", "\n", " ", "{1}", "\ufdd0", "😀"]
)


@pytest.mark.parametrize("name", FILES)
@given(data=st.data())
def test_an_edit_survives_delivery_or_is_refused(name, data):
    document = opened(FILES[name])
    edited, *others = document.units
    tags = list(edited.tags)
    order = data.draw(st.just(tags) | st.permutations(tags) | st.lists(st.sampled_from(tags)))
    target = "".join(data.draw(TEXT | st.just("")) + tag for tag in order) + data.draw(TEXT)

    written = document.write({edited.id: Edit(target)})

    if written.refused:
        assert written.data == FILES[name].encode()
        assert (
            order != tags
            or not target.replace("\ufdd0", "").replace("\ufdd1", "").isprintable()
            or "{" in target
        )
    else:
        again, *untouched = opened(written.data).units
        assert (again.id, again.source, again.target) == (edited.id, edited.source, target)
        assert untouched == others
