import random

import pytest

from qeeditor.labels.example import Example
from qeeditor.text.languages import LanguagePair

NOUNS = {
    "house": "casa", "cow": "vaca", "table": "mesa", "door": "puerta", "apple": "manzana",
    "chair": "silla", "street": "calle", "key": "llave",
}  # fmt: skip
VERBS = {"sees": "ve", "buys": "compra", "paints": "pinta", "wants": "quiere"}


@pytest.fixture(scope="session")
def corpus():
    """MT that, in every other segment, leaves the last noun in English."""
    chance, examples = random.Random(0), []
    for number in range(140):
        (one, other), verb = chance.sample(list(NOUNS), 2), chance.choice(list(VERBS))
        opening = f"La {NOUNS[one]} {VERBS[verb]} una"
        examples.append(
            Example(
                f"The {one} {verb} a {other}.",
                f"{opening} {other if number % 2 else NOUNS[other]}.",
                f"{opening} {NOUNS[other]}.",
                LanguagePair("en", "es"),
            )
        )
    return examples


@pytest.fixture
def trained_mcc(corpus, tmp_path):
    """Train on most of the corpus, load the model, and score it on the rest."""
    from qeeditor.labels.metrics import mcc, score, word_statistics
    from qeeditor.labels.tags import Labels
    from qeeditor.models.model import load_model
    from qeeditor.models.training import train

    def run(settings, size=100):
        train(corpus[:size], tmp_path / "model", settings)
        rest = corpus[-30:]
        texts = [(each.source, each.mt) for each in rest] + [("", "casa"), ("cow", "")]
        predictions = list(load_model(tmp_path / "model").predict(texts, rest[0].pair))
        tags = [prediction.word_tags for prediction in predictions[: len(rest)]]
        return score(mcc, word_statistics([Labels(each).word_tags for each in rest], tags))

    return run
