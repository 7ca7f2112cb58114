from qeeditor.phrases.edit import edit_phrases

# From Logacheva and Specia 2015, section 2.4.
WORDS = "¿ Sabes lo que voy a hacer , sin embargo ?"
TAGS = [False] * 4 + [True] * 6 + [False]


def cut(max_words):
    words = WORDS.split()
    return [" ".join(words[i] for i in phrase) for phrase in edit_phrases(TAGS, max_words)]


def test_unlimited_phrases_are_the_runs_of_equal_tags():
    assert cut(None) == ["¿ Sabes lo que", "voy a hacer , sin embargo", "?"]


def test_limited_phrases_have_at_most_five_words():
    assert cut(5) == ["¿ Sabes lo que", "voy a hacer , sin", "embargo", "?"]


def test_no_words_give_no_phrases():
    assert edit_phrases([], None) == []
