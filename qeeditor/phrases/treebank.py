"""Parts of speech and shallow chunks, read off Universal Dependencies trees."""

import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from qeeditor.text.tokens import words

# A word with one of these relations lies in its head's chunk, if no other chunk comes between.
_INSIDE = frozenset(
    {"amod", "aux", "case", "clf", "compound", "det", "expl", "fixed", "flat", "goeswith", "nummod"}
)


class TreebankWord(NamedTuple):
    text: str
    part_of_speech: str
    opens_chunk: bool


class _Node(NamedTuple):
    form: str
    part_of_speech: str
    head: int
    relation: str


def read_treebank(path: Path, language: str) -> Iterator[list[TreebankWord]]:
    """Yield the sentences of an xz-compressed CoNLL-U file."""
    for block in lzma.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        nodes: dict[int, _Node] = {}
        contractions: dict[range, str] = {}
        for line in block.split("\n"):
            if line.startswith("#"):
                continue
            index, form, _, part_of_speech, _, _, head, relation, *_ = line.split("\t")
            if index.isdigit():
                nodes[int(index)] = _Node(form, part_of_speech, int(head), relation)
            elif "-" in index:
                first, last = map(int, index.split("-"))
                contractions[range(first, last + 1)] = form
        yield list(_sentence(nodes, contractions, language))


def _sentence(
    nodes: dict[int, _Node], contractions: dict[range, str], language: str
) -> Iterator[TreebankWord]:
    forms = {index: node.form for index, node in nodes.items()}
    # The treebanks spell out “del” as “de el”, but the tagger must read what people write.
    for parts, form in contractions.items():
        forms |= dict.fromkeys(parts, "") | dict(zip(parts, words(form, language), strict=False))
    previous = 0
    for index, form in forms.items():
        if form:
            head = _chunk_head(nodes, index)
            yield TreebankWord(form, nodes[index].part_of_speech, head != previous)
            previous = head


def _chunk_head(nodes: dict[int, _Node], index: int) -> int:
    _, part_of_speech, head, relation = nodes[index]
    kind = relation.partition(":")[0]
    leads = index < head and (
        kind == "advmod"
        or relation == "nmod:poss"
        or (kind == "mark" and part_of_speech in {"ADP", "PART"})
    )
    return _chunk_head(nodes, head) if kind in _INSIDE or leads else index
