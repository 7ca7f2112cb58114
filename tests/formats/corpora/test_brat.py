import pytest

from qeeditor.errors import UserError
from qeeditor.formats.corpora import brat
from qeeditor.formats.document import ReadOptions
from qeeditor.labels.example import Annotation, Example
from qeeditor.labels.spans import bad_phrases
from qeeditor.labels.tags import Labels

# From Blain et al. 2016, section 3.2. The paper does not print the sentence, so only the words
# that the listing quotes are real, and the others are filler.
LISTING = """\
T1\tBAD_Del 59 62\tt a
#1\tAnnotatorNotes T1\tthat
T2\tBAD 140 146;156 159\tvalues y ,
T3\tBAD 228 231\tthe
T4\tBAD 75 79\twill
T5\tBAD 84 86\tbe
T6\tBAD_Del 108 111\t, w
#3\tAnnotatorNotes T6\ttogether
"""
WORDS = {58: "it", 61: "a", 75: "will", 84: "be", 108: ",", 110: "with", 140: "values"}
WORDS |= {152: "today", 158: ",", 228: "the"}


def sentence():
    text = ""
    for start, word in WORDS.items():
        text += ("x" * (start - len(text) - 1)).ljust(start - len(text)) + word + " "
    return text + "."


def read(folder, text, listing):
    (folder / "a.txt").write_text(text, "utf-8", newline="")
    (folder / "a.ann").write_text(listing, "utf-8", newline="")
    return list(brat.read(folder / "a.ann", ReadOptions(), True))


@pytest.mark.parametrize("listing", [LISTING, LISTING.replace("\t", " ").replace("\n", "\r\n")])
def test_the_papers_listing_is_read_and_written_again(tmp_path, listing):
    (example,) = read(tmp_path, f"{sentence()}\n\npost-edit\n\nreference\n\nsource\n", listing)
    labels = Labels(example)
    phrases = [[labels.mt_words[i] for i in phrase] for phrase in bad_phrases(labels)]
    assert phrases == [["will"], ["be"], ["values"], ["the"]]
    gaps = [labels.mt_words[gap - 1 : gap + 1] for gap, bad in enumerate(labels.gap_tags) if bad]
    assert gaps == [["it", "a"], [",", "with"], ["today", ","]]
    assert (example.source, example.post_edit) == ("source", "post-edit")

    def contents(text):
        return sorted(line.split("\t")[1 if line[0] == "T" else 2 :] for line in text.splitlines())

    assert contents(brat.write([labels])["corpus-0001.ann"]) == contents(LISTING)


def test_an_mt_on_each_line_with_the_sources_beside_it(tmp_path):
    (tmp_path / "a.src").write_text("one\ntwo\n")
    examples = read(tmp_path, "eins\r\nzwei drei\r\n", "T1\tBAD 10 14\tdrei\n")
    assert [each.word_tags for each in examples] == [(False,), (False, True)]
    assert examples[1].annotations == (Annotation("bad", ((5, 9),)),)


@pytest.mark.parametrize(
    ("text", "listing", "cause"),
    [
        ("a b\n\n\n\n\n\nsrc\n", "T1\tBAD 0 1\tb\n", "line 1: a.txt has other text"),
        ("a b\n\n\n\n\n\nsrc\n", "T1\tBAD 9 12\tsrc\n", "not within one MT"),
        ("a b\n\n\n\n\n\nsrc\n", "T1\tBAD x\n", "not a BRAT annotation"),
        ("a b\nc d\n", "", "put the sources in a.src"),
    ],
)
def test_faults_are_named(tmp_path, text, listing, cause):
    with pytest.raises(UserError, match=cause):
        read(tmp_path, text, listing)


def test_a_long_corpus_is_split_into_documents():
    files = brat.write([Labels(Example("s", "a", "b"))] * (brat.SEGMENTS_PER_DOCUMENT + 1))
    assert files["corpus-0002.ann"] == "T1\tBAD 0 1\ta\n"
