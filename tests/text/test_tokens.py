from itertools import pairwise

import pytest
import regex
from hypothesis import example, given
from hypothesis import strategies as st

from qeeditor.text.tokens import tokenize, words

LANGUAGES = ["", "en", "de", "fr", "zh", "ja", "th", "km", "hi"]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "Mr. Lee doesn't pay $1,250.50 (net).", "Mr. Lee doesn 't pay $ 1,250.50 ( net ) ."),
        ("en", "It ended. No. 5 won... See [1]", "It ended . No. 5 won ... See [ 1 ]"),
        ("de", "Am 3. Mai, z.B. per E-Mail.", "Am 3. Mai , z.B. per E-Mail ."),
        ("fr-CA", "L’eau d'été\u00a0: où ?", "L’ eau d' été : où ?"),
        ("tr", "Ankara'da kaldı.", "Ankara'da kaldı ."),
        ("hi", "यह किताब अच्छी है।", "यह किताब अच्छी है ।"),
        ("ta", "தமிழ் மொழி.", "தமிழ் மொழி ."),
        ("zh", "他参加了2006年的活动。", "他 参加 了 2006 年 的 活动 。"),
        ("ja", "私は東京でコーヒーを飲む。", "私 は 東京 で コーヒー を 飲む 。"),
        ("th", "ฉันรักภาษาไทย", "ฉัน รัก ภาษา ไทย"),
        ("km", "ខ្ញុំ\u200bស្រលាញ់អ្នក", "ខ្ញុំ ស្រលាញ់ អ្នក"),
        ("en", "Hi 👩‍👩‍👧!🇩🇪", "Hi 👩‍👩‍👧 ! 🇩🇪"),
    ],
)
def test_words(language, text, expected):
    assert words(text, language) == expected.split(" ")


def test_tokenised_text_is_split_by_spaces_alone():
    assert words("a,b  10\u00a0000 ", tokenized=True) == ["a,b", "10\u00a0000"]


@given(st.text() | st.text("a1.,'’ \u0301\u200d😀中कि्ษา\n"), st.sampled_from(LANGUAGES))
@example("\u0600 1\ufe0f\u20e3 \u0301", "en")
def test_tokens_are_ordered_whole_graphemes_that_miss_no_letter(text, language):
    tokens = tokenize(text, language)
    borders = {0, *(found.end() for found in regex.finditer(r"\X", text))}
    assert all(token.text == text[token.start : token.end] != "" for token in tokens)
    assert all(one.end <= other.start for one, other in pairwise(tokens))
    assert all({token.start, token.end} <= borders for token in tokens)
    covered = "".join(token.text for token in tokens)
    assert list(filter(str.isalnum, covered)) == list(filter(str.isalnum, text))


def test_the_corpus_conventions_are_reproduced(shared):
    folder = shared / "data/mlqe-pe/en-de"
    raw = [
        row.split("\t")[2] for row in (folder / "dev.raw.tsv").read_text("utf-8").split("\n")[1:-1]
    ]
    gold = (folder / "dev.mt").read_text("utf-8").split("\n")[:-1]
    same = [words(text, "de") == line.split() for text, line in zip(raw, gold, strict=True)]
    assert sum(same) >= 0.98 * len(same)
