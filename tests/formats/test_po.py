import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qeeditor.errors import UserError
from qeeditor.formats.document import Edit, State
from qeeditor.formats.originals import Original
from qeeditor.formats.registry import open_document

CATALOGUE = r"""msgid ""
msgstr ""
"Language: pl_PL\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 "
"|| n%100>=20) ? 1 : 2;\n"

# Ask about this
#. A menu
#: main.c:1
#, fuzzy, c-format
msgctxt "menu"
msgid "Open"
msgstr "Otwarty"

#, fuzzy
#~ msgid "Gone"
#~ msgstr "Nie ma"

#| msgid "Old"
msgid "Say \"hi\"\n"
msgstr ""
"Powiedz "
"\"cze\305\233\304\207\"\n"

#, fuzzy
msgid "%d file"
msgid_plural "%d files"
msgstr[0] "%d plik"
msgstr[1] "%d pliki"
"""


def catalogue(content=CATALOGUE):
    return open_document(
        Original("pl.po", content.encode() if isinstance(content, str) else content)
    )


def msgfmt_accepts(data, folder):
    if not shutil.which("msgfmt"):
        pytest.skip("gettext is not installed")
    command = ["msgfmt", "-o", str(folder / "out.mo"), "-"]
    return subprocess.run(command, input=data, capture_output=True, check=False).returncode == 0


def test_each_plural_form_is_a_segment():
    document = catalogue()
    assert str(document.languages) == "en:pl-PL"
    assert [(u.id, u.source, u.target, u.state, u.context) for u in document.units] == [
        ("1", "Open", "Otwarty", State.DRAFT, "menu"),
        ("2", 'Say "hi"\n', 'Powiedz "cześć"\n', State.CONFIRMED, ""),
        ("3[0]", "%d file", "%d plik", State.DRAFT, "(n = 1)"),
        ("3[1]", "%d files", "%d pliki", State.DRAFT, "(n = 2, 3, 4…)"),
        ("3[2]", "%d files", "", State.NEW, "(n = 5, 6, 7…)"),
    ]
    assert document.units[0].notes == ("Ask about this", "A menu")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("edits", "changes"),
    [
        ({"1": Edit("Otwarty")}, {"#, fuzzy, c-format": "#, c-format"}),
        ({"1": Edit("Otwórz", State.DRAFT)}, {"Otwarty": "Otwórz"}),
        ({"1": Edit("Otwarty", State.DRAFT, "Verb?")}, {"# Ask": "# Verb?\n# Ask"}),
        ({"2": Edit('Powiedz "cześć"\n', State.DRAFT)}, {"#| msgid": "#, fuzzy\n#| msgid"}),
        ({"3[0]": Edit("%d plik")}, {'pliki"\n': 'pliki"\nmsgstr[2] ""\n'}),
        (
            {"3[0]": Edit("%d plik"), "3[1]": Edit("%d pliki"), "3[2]": Edit("%d plików")},
            {'#, fuzzy\nmsgid "%d': 'msgid "%d', 'pliki"\n': 'pliki"\nmsgstr[2] "%d plików"\n'},
        ),
    ],
)
def test_only_targets_and_flags_change(edits, changes, newline):
    expected = CATALOGUE
    for old, new in changes.items():
        expected = expected.replace(old, new)
    written = catalogue("\ufeff" + CATALOGUE.replace("\n", newline)).write(edits)
    assert written.data.decode() == "\ufeff" + expected.replace("\n", newline)


def test_what_gettext_would_reject_is_refused_or_stays_fuzzy(tmp_path):
    assert "line break" in catalogue().write({"2": Edit("Hej")}).refused["2"]
    draft = catalogue().write({"2": Edit("Hej", State.DRAFT)})
    assert not draft.refused
    assert msgfmt_accepts(draft.data, tmp_path)


def test_the_declared_charset_is_read_and_kept():
    document = catalogue(CATALOGUE.replace("UTF-8", "ISO-8859-2").replace("Otw", "Żó").encode("l2"))
    assert document.units[0].target == "Żóarty"
    written = document.write({"1": Edit("Łódź"), "3[0]": Edit("файл")})
    assert "Łódź".encode("l2") in written.data
    assert "U+0444" in written.refused["3[0]"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('msgid "a"\nmsgstr "b\n', "line 2: expected"),
        ('\n\nmsgstr "b"\n', "line 3: msgstr has no msgid"),
        ('msgid "a"\nmsgstr "b"\nmsgstr "c"\n', "line 3: msgstr comes twice"),
        ('msgid "a"\nmsgid_plural "b"\nmsgstr[999] "c"\n', "line 3: .* form 999"),
        ('msgid ""\nmsgstr "Language: de"\n', "no segments"),
        (CATALOGUE.replace("Otw", "Żó").encode("l2"), "line 14: the text is not in utf-8"),
    ],
    ids=range(6),
)
def test_bad_input_names_the_line(content, message):
    with pytest.raises(UserError, match=message):
        catalogue(content)


@given(st.lists(st.sampled_from('"\\\n\r\tn#\u2028') | st.characters()).map("".join), st.booleans())
def test_any_edit_survives_delivery_or_is_refused(text, confirmed):
    document = catalogue()
    edit = Edit(text, State.CONFIRMED if confirmed else State.DRAFT)
    written = document.write({"1": edit})
    first, *others = catalogue(written.data).units
    assert first.target == ("Otwarty" if written.refused else text)
    assert others == document.units[1:]


def test_real_catalogues(shared, tmp_path):
    for path in sorted((shared / "formats" / "po").glob("*.po")):
        data = path.read_bytes()
        document = catalogue(data)
        assert document.write({}).data == data
        edits = {
            unit.id: Edit(
                unit.source.replace(core, f"{core} {n}", 1).encode("ascii", "ignore").decode()
            )
            for n, unit in enumerate(document.units)
            if (core := unit.source.strip("\n"))
        }
        written = document.write(edits)
        assert not written.refused, path.name
        reopened = {u.id: Edit(u.target, u.state) for u in catalogue(written.data).units}
        assert reopened.items() >= edits.items(), path.name
        if msgfmt_accepts(data, tmp_path):
            assert msgfmt_accepts(written.data, tmp_path), path.name
            compiled = (tmp_path / "out.mo").read_bytes()
            assert all(edit.target.encode() in compiled for edit in edits.values()), path.name


@pytest.mark.parametrize(("team", "target"), [("de@example.org", "de"), ("dev@example.org", "")])
def test_a_teams_address_gives_a_language_only_if_it_names_one(team, target):
    content = f'msgid ""\nmsgstr "Language-Team: {team}\\n"\n\nmsgid "Yes"\nmsgstr ""\n'
    assert open_document(Original("a.po", content.encode())).languages.target == target
