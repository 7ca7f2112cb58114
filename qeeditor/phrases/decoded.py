"""Phrases as a statistical MT decoder cuts them (Logacheva and Specia 2015, section 2).

The words given to these classes have their case folded.
"""

from collections.abc import Sequence
from pathlib import Path

from qeeditor.corpus.alignment import Lexicon
from qeeditor.corpus.decoder import BackTranslator, force
from qeeditor.corpus.ngrams import NgramModel, write_model
from qeeditor.corpus.phrase_table import PhraseTable, extract
from qeeditor.phrases.cuts import Cut, project
from qeeditor.text.spans import Link, Words

TABLE, SOURCE_MODEL = "phrase-table.json.gz", "decoder.arpa"

type ParallelText = Sequence[tuple[Words, Words]]


class SourceSegmenter:
    """Forced decoding of the MT from its source.

    The paper adds a second table, trained on the text being decoded. Here each sentence adds its
    own phrase pairs as it is decoded, so that its phrases do not depend on its neighbours.
    """

    def __init__(self, folder: Path) -> None:
        self._table = PhraseTable.load(folder / TABLE)

    @staticmethod
    def train(text: ParallelText, lexicon: Lexicon, folder: Path) -> None:
        PhraseTable.train(text, lexicon, least=2).save(folder / TABLE)

    def reach(self, source: Words, mt: Words, links: Sequence[Link]) -> list[Cut] | None:
        """Return None where no sequence of phrase pairs gives the MT."""
        pairs = force(self._table, source, mt, extract(links, len(source), len(mt)))
        if pairs is None:
            return None
        return [Cut(range(*made), range(*taken)) for taken, made in pairs]

    def cut(self, source: Words, mt: Words, links: Sequence[Link]) -> list[Cut]:
        """In a sentence that is unreachable, each word is a phrase."""
        return self.reach(source, mt, links) or project(
            [range(index, index + 1) for index in range(len(mt))], links
        )


class TargetSegmenter:
    """Free decoding of the MT back into the source language."""

    def __init__(self, folder: Path) -> None:
        table, model = PhraseTable.load(folder / TABLE), NgramModel(folder / SOURCE_MODEL)
        self._translator = BackTranslator(table, model)

    @staticmethod
    def train(text: ParallelText, lexicon: Lexicon, folder: Path, *, least: int) -> None:
        PhraseTable.train(text, lexicon, least=least).save(folder / TABLE)
        write_model((source for source, _ in text), folder / SOURCE_MODEL)

    def phrases(self, mt: Words) -> list[range]:
        return [range(*span) for span in self._translator.phrases(mt)]
