from hypothesis import given
from hypothesis import strategies as st

from qeeditor.corpus.decoder import BackTranslator, force
from qeeditor.corpus.ngrams import NgramModel
from qeeditor.corpus.phrase_table import PhraseTable, extract, spans

TABLE = PhraseTable(
    {
        "sin embargo": {"however": 9},
        "sin": {"without": 9},
        "embargo": {"embargo": 3},
        "casa": {"house": 5},
        "roja": {"red": 5},
    }
)


@given(st.sets(st.tuples(st.integers(0, 6), st.integers(0, 7)), max_size=8))
def test_extraction_matches_its_definition(links):
    def consistent(source, target):
        inside = [(i in range(*source), j in range(*target)) for i, j in links]
        return (True, True) in inside and all(left == right for left, right in inside)

    expected = [(s, t) for s in spans(7) for t in spans(8) if consistent(s, t)]
    assert sorted(extract(links, 7, 8)) == expected


def test_forced_decoding_reorders_phrases():
    phrases = force(TABLE, ["however", "red", "house"], ["sin", "embargo", "casa", "roja"])
    assert phrases == [((0, 1), (0, 2)), ((2, 3), (2, 3)), ((1, 2), (3, 4))]


def test_extra_pairs_make_a_target_reachable():
    source, target = ["red", "cat"], ["gata", "roja"]
    assert force(TABLE, source, target) is None
    assert force(TABLE, source, target, [((1, 2), (0, 1))]) == [((1, 2), (0, 1)), ((0, 1), (1, 2))]


def test_every_source_word_must_be_translated_once():
    assert force(TABLE, ["red", "house"], ["casa"]) is None
    assert force(TABLE, ["house"], ["casa", "casa"]) is None


def test_a_jump_past_the_distortion_limit_is_unreachable():
    assert force(TABLE, ["red"] * 3 + ["house"], ["casa"] + ["roja"] * 3)
    assert force(TABLE, ["red"] * 8 + ["house"], ["casa"] + ["roja"] * 8) is None


def test_the_language_model_decides_the_free_segmentation(tmp_path):
    def phrases(text):
        model = NgramModel.estimate([text.split()] * 20, tmp_path / "model.arpa")
        return BackTranslator(TABLE, model).phrases(["sin", "embargo", "Oslo"])

    assert phrases("however Oslo") == [(0, 2), (2, 3)]
    assert phrases("without embargo Oslo") == [(0, 1), (1, 2), (2, 3)]


def test_a_saved_table_scores_alike(tmp_path):
    TABLE.save(tmp_path / "table.json.gz")
    loaded = PhraseTable.load(tmp_path / "table.json.gz")
    assert loaded.score("red", "roja") == TABLE.score("red", "roja") > TABLE.score("red", "casa")
