import pytest

from qeeditor.errors import UserError
from qeeditor.text.languages import LanguagePair, is_right_to_left


@pytest.mark.parametrize(
    "text", ["en-de", "EN-DE", "en:DE", "en-us:de", "en-US:de-DE", "en_US: de_AT"]
)
def test_regions_and_case_do_not_make_another_pair(text):
    pair = LanguagePair.parse(text)
    assert pair.key == "en-de"
    assert LanguagePair.parse(str(pair)) == pair


@pytest.mark.parametrize("text", ["", "en", "en-US", "en-US-de", "english-german", "en:"])
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(UserError, match="en-US:pt-BR"):
        LanguagePair.parse(text)


def test_direction_follows_the_script():
    assert all(map(is_right_to_left, ["ar", "he-IL", "FA", "pa-Arab"]))
    assert not any(map(is_right_to_left, ["", "en", "sd-Deva"]))
