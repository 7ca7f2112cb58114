import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qeeditor.labels.example import Example
from qeeditor.labels.phrases import Labelling, label_phrases
from qeeditor.labels.tags import Labels
from qeeditor.phrases.cuts import Cut, from_starts, project, split_at_labels
from qeeditor.phrases.edit import edit_phrases
from qeeditor.phrases.kinds import Segmentation
from qeeditor.phrases.segmentation import Segmenter, segment
from qeeditor.text.languages import LanguagePair
from qeeditor.text.tokens import words

SABES = "¿ Sabes lo que voy a hacer , sin embargo ?"
SABES_TAGS = (False,) * 4 + (True,) * 6 + (False,)
PARALLEL = [
    (source.split(), target.split())
    for source, target in [
        ("however", "sin embargo"),
        ("the house", "la casa"),
        ("the cow", "la vaca"),
        ("a house", "una casa"),
    ]
] * 5
TEXT = st.lists(st.sampled_from(["la", "casa", "the", "house", "|||", "."]), max_size=9).map(
    " ".join
)


def labelled(source, mt, **labels):
    return Labels(Example(source, mt, pair=LanguagePair("en", "es"), tokenized=True, **labels))


def shown(text, phrases):
    return " ".join(f"[ {' '.join(text.split()[at] for at in phrase)} ]" for phrase in phrases)


def test_the_papers_example_is_cut_by_its_labels():
    phrases = edit_phrases(SABES_TAGS, None)
    assert shown(SABES, phrases) == "[ ¿ Sabes lo que ] [ voy a hacer , sin embargo ] [ ? ]"


def test_the_papers_example_loses_its_ambiguous_phrase():
    joined = split_at_labels(from_starts([0, 2, 7, 8, 10], 11), SABES_TAGS)
    assert (
        shown(SABES, joined) == "[ ¿ Sabes ] [ lo que ] [ voy a hacer ] [ , ] [ sin embargo ] [ ? ]"
    )
    for labelling in Labelling:
        assert label_phrases(joined, SABES_TAGS, labelling) == [
            False,
            False,
            True,
            True,
            True,
            False,
        ]


def test_a_source_phrase_is_continuous_and_may_overlap_or_be_empty():
    # Figure 1: “usted lo” stands for “you look for it”.
    cuts = project([range(2), range(2, 3), range(3, 4)], [(0, 0), (3, 1), (1, 2), (2, 2)])
    assert [cut.source for cut in cuts] == [range(4), range(1, 3), range(0)]


def test_target_phrases_come_from_the_parallel_text():
    corpus = [
        labelled("However , Oslo", "Sin embargo , Oslo", word_tags=(True, False, False, False))
    ]
    [cuts] = segment(corpus, Segmentation.TARGET, parallel=PARALLEL)
    assert cuts[0] == Cut(range(2), range(1))
    [cuts] = segment(corpus, Segmentation.TARGET_DATA, parallel=PARALLEL)
    assert [len(cut.mt) for cut in cuts] == [1, 1, 1, 1]


def test_source_phrases_cover_the_source_or_fall_back_to_words(tmp_path):
    segmenter = Segmenter.train(Segmentation.SOURCE, [], PARALLEL, tmp_path)
    source, mt = words("however the cow a house"), words("sin embargo la vaca una casa")
    cuts = segmenter.cut(source, mt, "es")
    assert segmenter.reaches(source, mt)
    assert sorted(at for cut in cuts for at in cut.source) == list(range(5))
    assert len(cuts) < len(mt)

    assert not segmenter.reaches(["house"], ["casa"] * 7)
    assert [len(cut.mt) for cut in segmenter.cut(["house"], ["casa"] * 7, "es")] == [1] * 7


@pytest.mark.parametrize("name", ["chunk", "source", "target", "target+data"])
@settings(max_examples=15)
@given(st.lists(st.tuples(TEXT, TEXT, TEXT), max_size=3))
def test_phrases_cover_any_mt_in_order(name, triples):
    corpus = [labelled(source, mt, post_edit=post_edit) for source, mt, post_edit in triples]

    for labels, cuts in zip(corpus, segment(corpus, Segmentation(name)), strict=True):
        assert [at for cut in cuts for at in cut.mt] == list(range(len(labels.mt_words)))
        assert all(
            cut.mt and set(cut.source) <= set(range(len(labels.source_words))) for cut in cuts
        )
