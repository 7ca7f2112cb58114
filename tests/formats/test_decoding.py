import pytest

from qeeditor.errors import UserError
from qeeditor.formats.decoding import decode
from qeeditor.text.languages import LanguagePair


@pytest.mark.parametrize(
    ("text", "codec", "langs"),
    [
        ("ไทย\tçà¿" * 3, "utf-8", "en-de"),
        ("Größe", "utf-8-sig", "en-de"),
        ("Größe", "utf-16", "en-de"),
        ("Größe", "utf-32", "en-de"),
        ("¿El año?", "cp1252", "en-es"),
        ("Très tôt", "cp1252", "en-fr"),
        ("The river\tŘeka teče", "cp1250", "en-cs"),
        ("Water\tIşık ve ağaç", "cp1254", "en-tr"),
        ("Yes\tДа", "cp1251", "en-ru"),
        ("Save\tファイルを保存します。", "cp932", "en-ja"),
        ("Save\t保存这个文件。", "gb18030", "en-zh"),
    ],
)
def test_text_is_read_and_written_back_as_it_was(text, codec, langs):
    data = text.encode(codec)
    read, encoding = decode(data, "a.txt", pair=LanguagePair.parse(langs))
    assert (read, encoding.encode(read)) == (text, data)


def test_a_named_encoding_is_obeyed():
    assert decode("Да".encode("koi8-r"), "a.txt", "KOI8-R")[0] == "Да"
    assert decode("\ufeffä".encode("utf-16-be"), "a.txt", "utf-16")[0] == "ä"


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (b"", None, "a.txt is empty"),
        (b"\xef\xbb\xbf", None, "a.txt is empty"),
        (bytes(range(1, 128)), None, "binary"),
        (b"a\n\xe4", "utf-8", "line 2: the text is not in utf-8"),
        ("Größe\nMaße\n".encode() + b"K\xe4se", None, "line 3: a character that is not UTF-8"),
        ("Да\nНет".encode()[:-1], None, "line 2: a character that is not UTF-8"),
        (b"\xef\xbb\xbfK\xe4se", None, "line 1: a character that is not UTF-8"),
        ("Gr\ufffdße\n".encode() + b"K\xe4se", None, "line 2: a character that is not UTF-8"),
        (b"a\nb\0", None, "line 2: a NUL"),
        (b"a", "zip", "not an encoding"),
    ],
)
def test_bad_input_gets_its_cause(data, encoding, message):
    with pytest.raises(UserError, match=message):
        decode(data, "a.txt", encoding)


def test_damaged_utf8_that_no_code_page_reads_is_not_called_binary():
    with pytest.raises(UserError, match="line 2: a character that is not UTF-8"):
        decode("„Größe”\nMaß".encode()[:-1], "a.txt", pair=LanguagePair("en", "de"))
