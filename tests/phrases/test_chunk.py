import lzma

import pytest

from qeeditor.errors import UserError
from qeeditor.phrases.chunk import Chunker, load_chunker, parts_of_speech
from qeeditor.phrases.treebank import read_treebank

TREE = """\
# text = Viene del mar azul.
1 Viene _ VERB _ _ 0 root _ _
2-3 del _ _ _ _ _ _ _ _
2 de _ ADP _ _ 4 case _ _
3 el _ DET _ _ 4 det _ _
4 mar _ NOUN _ _ 1 obl _ _
5 azul _ ADJ _ _ 4 amod _ _
6 . _ PUNCT _ _ 1 punct _ _
""".replace(" ", "\t")


@pytest.mark.parametrize(
    ("language", "chunked"),
    [
        ("en-GB", "The old man | has bought | a boat | in the city | ."),
        ("en", "the old man | has bought | a boat | in the city | ."),
        ("es", "El gobierno | ha comprado | una casa | en la ciudad | ."),
        ("fr", "Le gouvernement | a acheté | une maison | dans la ville | ."),
        ("de", "Der alte Mann | kauft | ein Haus | in der Stadt | ."),
    ],
)
def test_the_shipped_chunkers_find_plain_chunks(language, chunked):
    words = chunked.replace("|", "").split()
    chunks = load_chunker(language).chunks(words)
    assert " | ".join(" ".join(words[at] for at in chunk) for chunk in chunks) == chunked


def test_a_language_without_a_chunker_is_named():
    with pytest.raises(UserError, match="no chunker for “et”"):
        load_chunker("et")
    assert parts_of_speech(["Tere", "!"], "et") == ["X", "X"]


def test_a_chunker_learns_a_treebank_with_its_contractions(tmp_path):
    path = tmp_path / "es.conllu.xz"
    path.write_bytes(lzma.compress(f"{TREE}\n".encode() * 20))
    Chunker.train(list(read_treebank(path, "es"))).save(tmp_path, "es")
    chunker, words = Chunker.load(tmp_path, "es"), ["Viene", "del", "mar", "azul", "."]
    assert chunker.parts_of_speech(words) == ["VERB", "ADP", "NOUN", "ADJ", "PUNCT"]
    assert chunker.chunks(words) == [range(1), range(1, 4), range(4, 5)]
