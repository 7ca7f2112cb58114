import pytest

from qeeditor.models.copying import CopyRates

SOURCE = ["Boeing", "called", "the", "police", "on", "Sunday"]
TRANSLATIONS = {
    "fr": "Boeing a appelé la police dimanche",
    "de": "Boeing rief am Sonntag die Polizei",
    "es": "Boeing llamó a la policía el domingo",
    "it": "Boeing ha chiamato la polizia domenica",
    "ru": "Боинг вызвал полицию в воскресенье",
}


@pytest.fixture
def rates():
    return CopyRates.count((SOURCE, text.split(), code) for code, text in TRANSLATIONS.items())


def test_a_name_is_copied_and_a_weekday_is_not_even_into_an_unseen_language(rates):
    assert rates.of("Boeing", "sv") > 0.9
    assert rates.of("Sunday", "sv") < 0.2


def test_a_word_may_be_copied_into_one_language_only(rates):
    assert rates.of("police", "fr") > 0.5 > rates.of("police", "de")


def test_an_unknown_word_is_judged_by_its_case(rates):
    assert rates.of("Airbus", "de") > 0.5 > rates.of("aircraft", "de")


def test_rates_survive_saving(rates, tmp_path):
    rates.save(tmp_path / "rates.npz")
    assert CopyRates.load(tmp_path / "rates.npz").rates == pytest.approx(rates.rates, abs=1e-3)
