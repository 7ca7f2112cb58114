import pytest

from qeeditor.errors import UserError
from qeeditor.formats.document import Edit
from qeeditor.formats.limits import MAX_NESTING
from qeeditor.formats.tmx import read_pairs
from qeeditor.text.languages import LanguagePair
from tests.formats.bilingual import opened, refusal, saved, texts, tmx, unit, xliff1


@pytest.mark.parametrize(
    ("declared", "codec", "mark", "word"),
    [
        ("UTF-8", "utf-8", "\ufeff", "Größe"),
        ("UTF-16", "utf-16-le", "\ufeff", "Größe 😀"),
        ("UTF-16", "utf-16-be", "", "Größe"),
        ("UTF-32", "utf-32-le", "\ufeff", "Größe"),
        ("utf-16", "utf-8", "", "Größe"),
        ("windows-1251", "cp1251", "", "Кран"),
        ("Shift_JIS", "shift_jis", "", "弁"),
        ("ISO-2022-JP", "iso2022_jp", "", "弁"),
    ],
)
def test_the_encoding_and_the_line_ends_are_kept(declared, codec, mark, word):
    body = xliff1(unit(word, word) + unit(word, "old", "2") + unit(word, word, "3"))
    text = f'{mark}<?xml version="1.0" encoding="{declared}"?>\n{body}'.replace("\n", "\r\n")
    document = opened(text.encode(codec))
    assert document.write({}).data == text.encode(codec)
    written = document.write({"2": Edit(f"{word}ش")}).data
    expected = text.replace("<target>old", f'<target state="translated">{word}ش')
    assert written == expected.encode(codec, "xmlcharrefreplace")


def test_a_character_that_a_code_page_spells_in_two_ways_keeps_its_spelling():
    text = '<?xml version="1.0" encoding="cp932"?>' + xliff1(unit("@"))
    written = opened(text.encode().replace(b"@", b"\x87\x90")).write({"1": Edit("Hahn")})
    assert b"<source>\x87\x90</source>" in written.data


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (xliff1(unit("R&D")), r"a\.xlf, line 3, column \d+: .*a stray &"),
        (xliff1(unit("&#0;")), "line 3.*invalid character"),
        (xliff1(unit("&nbsp;")), "line 3.*undefined entity"),
        (xliff1(unit())[:-9], "line 4.*ends too early"),
        (xliff1(unit("Größe")).encode("cp1252"), "line 3: the text is not in UTF-8"),
        ('<?xml version="1.0" encoding="klingon"?><xliff/>', "“klingon” is unknown"),
        ("<html/>", "starts with <html>, where <xliff> was expected"),
        ('\n<?xml version="1.0"?><xliff/>', "line 2.*a blank line"),
        ("Just words", "line 1.*not XML"),
        (b"PK\x03\x04\xff\xfe", "line 1"),
        (b"", "is empty"),
        (xliff1(""), "has no segments"),
        (xliff1(unit("<g>" * MAX_NESTING + "</g>" * MAX_NESTING)), "line 3: .*nested deeper"),
        (xliff1("<group>" * 200_000), "line 3: .*nested deeper"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_bad_input_is_explained(content, message):
    with pytest.raises(UserError, match=message):
        opened(content, "a.xlf")


def test_the_deepest_nesting_that_is_allowed_can_be_edited():
    depth = MAX_NESTING - 5
    original = xliff1(unit(target='<g id="1">' * depth + "a" + "</g>" * depth))
    assert texts(saved(original, "b")) == [("Valve", "b")]


def test_an_external_entity_is_never_loaded(tmp_path):
    (tmp_path / "other.txt").write_text("private")
    doctype = f'<!DOCTYPE xliff [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(UserError, match="line 1: the entity “e” is external"):
        opened(doctype + xliff1(unit("&e;")))


def test_entities_of_plain_text_are_read_and_kept():
    original = '<!DOCTYPE xliff [<!ENTITY product "Acme">]>' + xliff1(unit("&product;"))
    assert texts(original) == [("Acme", "Ventil")]
    assert "<source>&product;</source>" in saved(original, "Hahn")


def test_entities_that_multiply_are_refused():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(UserError, match="amplification"):
        opened(f'<!DOCTYPE xliff [<!ENTITY e0 "{"x" * 99}">{entities}]>' + xliff1(unit("&e9;")))


@pytest.mark.parametrize("reference", ["&#x1F;", "&#x001f;", "&#31;"])
def test_a_reference_to_a_control_character_is_read_and_may_be_written_again(reference):
    first = unit(f"Stop{reference}cock", f'<g id="1">Ab</g>{reference}sperr')
    second = unit("<![CDATA[&#x1E;]]>", "&amp;#x1E;", "2", ' xmlns:x="x"')
    original = xliff1(first + second)
    assert texts(original)[0][0] == "Stop\x1fcock"
    assert texts(original)[0][1].endswith(">\x1fsperr")
    assert texts(original)[1] == ("&#x1E;", "&#x1E;")
    assert opened(original).write({}).data == original.encode()
    delivered = saved(original, "Ab\x1fsperrhahn", 1)
    assert first in delivered
    assert ">Ab&#x1F;sperrhahn<" in delivered
    assert "U+001E" in refusal(original, "a\x1eb")


def test_a_memory_may_refer_to_control_characters_wherever_its_chunks_end(tmp_path):
    source = "&#x1E;" * 40_000
    sides = (f'<tuv xml:lang="{code}"><seg>a{source}</seg></tuv>' for code in ("en", "de"))
    (path := tmp_path / "a.tmx").write_text(tmx(f"<tu>{''.join(sides)}</tu>"))
    assert list(read_pairs(path, LanguagePair("en", "de"))) == [("a" + "\x1e" * 40_000,) * 2]
