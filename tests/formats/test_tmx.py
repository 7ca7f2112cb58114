import pytest

from qeeditor.errors import UserError
from qeeditor.formats.document import State
from qeeditor.formats.tmx import read_pairs
from qeeditor.text.languages import LanguagePair
from tests.formats.bilingual import opened, saved, texts, tmx


def entry(more="", **sides):
    variants = (
        f'<tuv xml:lang="{code.replace("_", "-")}"><seg>{text}</seg></tuv>'
        for code, text in sides.items()
    )
    return f"<tu>{more}{''.join(variants)}</tu>"


def pairs(tmp_path, content, languages="en-de", encoding="utf-8"):
    path = tmp_path / "memory.tmx"
    path.write_text(content, encoding=encoding)
    return list(read_pairs(path, LanguagePair.parse(languages)))


def test_the_commonest_language_is_the_target_unless_the_user_names_one():
    original = tmx(entry(fr="Vanne", en="Valve", de="Ventil") + entry(en="Tap", de="Hahn"))
    assert texts(original) == [("Valve", "Ventil"), ("Tap", "Hahn")]
    assert [u.target for u in opened(original, languages="en-fr").units] == ["Vanne", ""]


def test_only_the_segment_changes_and_a_missing_variant_is_added():
    original = tmx(entry(en="Valve", de="Ventil") + entry(en="Tap"))
    assert saved(original, "Klappe") == original.replace("Ventil", "Klappe")
    assert saved(original, "Hahn", 1) == original.replace(
        entry(en="Tap"), entry(en="Tap", de="Hahn")
    )


def test_another_region_stands_in_unless_the_file_keeps_the_two_apart():
    entries = entry(en="Mail", fr_CA="Courriel") + entry(en="Car", fr_FR="Voiture")
    both = entry(en="Weekend", fr_CA="Fin de semaine", fr_FR="Week-end")
    assert opened(tmx(entries), languages="en:fr-CA").units[1].target == "Voiture"
    assert opened(tmx(entries + both), languages="en:fr-CA").units[1].target == ""


def test_tags_correspond_by_their_x_attribute():
    source = '<bpt i="1" x="1">[b]</bpt>A<ept i="1">[/b]</ept><ph x="2">{1}</ph>'
    target = '<ph x="2">{0}</ph><bpt i="5" x="1">[f]</bpt>B<ept i="5">[/f]</ept>'
    assert texts(tmx(entry(en=source, de=target))) == [("<1>A</1><2/>", "<2/><1>B</1>")]


def test_an_entry_with_its_raw_mt_is_finished_work():
    (unit,) = opened(tmx(entry('<prop type="x-mt">Klappe</prop>', en="Valve", de="Ventil"))).units
    assert (unit.mt, unit.state) == ("Klappe", State.CONFIRMED)


def test_a_memory_gives_plain_text_in_either_direction(tmp_path):
    memory = tmx(entry(EN_us="A<ph>&lt;br></ph> <hi>b</hi>", de_DE="Ä") + entry(en="Alone"))
    assert pairs(tmp_path, memory, encoding="utf-16") == [("A b", "Ä")]
    assert pairs(tmp_path, memory, "de-en") == [("Ä", "A b")]


def test_variants_of_one_language_are_told_apart(tmp_path):
    memory = tmx(entry(en_GB="colour", en_US="color") + entry(en_GB="alone"))
    assert pairs(tmp_path, memory, "en-US:en-GB") == [("color", "colour")]


def test_a_memory_in_other_languages_says_which(tmp_path):
    with pytest.raises(UserError, match=r"no entries in en-de\. Its languages are: en, fr"):
        pairs(tmp_path, tmx(entry(en="Valve", fr="Vanne")))


@pytest.mark.parametrize(("last", "encoding"), [("R&D", "utf-8"), ("Größe", "cp1252")])
def test_damage_far_into_a_memory_is_reported_with_its_line(tmp_path, last, encoding):
    memory = tmx("\n".join([entry(en="Valve", de="Ventil")] * 2000 + [entry(en=last)]))
    with pytest.raises(UserError, match=r"memory\.tmx, line 2002"):
        pairs(tmp_path, memory, encoding=encoding)
