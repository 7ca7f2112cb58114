import pytest

from qeeditor.assist.spelling.dictionaries import find_dictionary, install_dictionary
from qeeditor.assist.spelling.speller import Speller
from qeeditor.errors import UserError
from qeeditor.formats.archives import pack

AFFIXES = b"SET ISO8859-1\nTRY aeiou\n"
WORDS = b"3\nbona\ndomo\nl'eau\n"


def write_dictionary(folder, name):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.aff").write_bytes(AFFIXES)
    (folder / f"{name}.dic").write_bytes(WORDS)
    return folder / f"{name}.dic"


def wrong(speller, *texts):
    return [word.text for word in speller.misspelled(*texts)]


def test_german_compounds_and_abbreviations_pass_and_typos_get_corrections(store):
    if not (dictionary := find_dictionary("de-DE")):
        pytest.skip("no German Hunspell dictionary is installed")
    speller = Speller(store, "de", dictionary)
    right = "Die Espressomaschine bzw. Ein- und Ausgabe der PDF-Datei, Dateinamen und -pfade"
    assert wrong(speller, f"{right} ist Maschiene.") == ["Maschiene"]
    assert "Maschine" in speller.corrections("Maschiene")


def test_only_prose_is_checked(store, tmp_path):
    speller = Speller(store, "eo", write_dictionary(tmp_path / "词典 x", "eo"))
    text = "Bona d\ufdd0<1>\ufdd1omo\ufdd0<2/>\ufdd1domo l’eau"
    text += " {name} %s www.xy.org USB a1 myId 汉字 Zorro"
    assert wrong(speller, f"{text} tamper дом", "Zorro and house", ["tamper"]) == ["дом"]
    assert wrong(speller, "house", "house") == ["house"]
    assert speller.corrections("дом") == []


def test_the_word_list_lasts_and_is_by_language(store, tmp_path):
    dictionary = write_dictionary(tmp_path, "eo")
    assert Speller(store, "eo", dictionary).toggle("Crema")
    assert wrong(Speller(store, "eo-XX", dictionary), "Crema crema-domo") == []
    assert wrong(Speller(store, "io", dictionary), "Crema") == ["Crema"]


@pytest.mark.parametrize(
    ("language", "name"), [("pt-BR", "pt_BR"), ("pt", "pt_PT"), ("PT_ao", "pt_PT"), ("tlh", None)]
)
def test_the_dictionary_of_the_nearest_region_is_chosen(tmp_path, language, name):
    for each in "pt_BR", "pt_PT":
        write_dictionary(tmp_path / f"dict-{each}", each)
    found = find_dictionary(language, [tmp_path])
    assert (found and found.stem) == name


def test_an_extension_gives_its_spelling_dictionaries_alone(tmp_path, home):
    members = {"a/eo_XX.dic": WORDS, "a/eo_XX.aff": AFFIXES, "hyph_eo.dic": b"UTF-8\n"}
    (tmp_path / "dict.oxt").write_bytes(pack(members))
    assert install_dictionary(tmp_path / "dict.oxt") == ["eo_XX"]
    assert find_dictionary("eo") == home / "dictionaries" / "eo_XX.dic"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"eo.dic": WORDS}, ".aff file"),
        ({"index.dic": WORDS, "index.aff": AFFIXES}, "which language"),
        ({"eo.dic": b"<html>", "eo.aff": AFFIXES}, "not a Hunspell"),
        ({"eo.oxt": b"<html>"}, "not a ZIP"),
    ],
)
def test_what_is_no_dictionary_is_refused(tmp_path, files, cause):
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    with pytest.raises(UserError, match=cause):
        install_dictionary(tmp_path / next(iter(files)))
