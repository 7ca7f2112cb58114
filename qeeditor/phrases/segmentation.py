"""The segmentations that are learned from text: chunks and decoder phrases."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from qeeditor.corpus.alignment import Lexicon
from qeeditor.labels.tags import Labels
from qeeditor.phrases.chunk import load_chunker
from qeeditor.phrases.cuts import Cut, project, split_at_labels
from qeeditor.phrases.decoded import ParallelText, SourceSegmenter, TargetSegmenter
from qeeditor.phrases.kinds import Segmentation
from qeeditor.text.spans import Link, Words

LEXICON = "alignment.npz"


def segment(
    corpus: Sequence[Labels], segmentation: Segmentation, *, parallel: ParallelText = ()
) -> list[list[Cut]]:
    """Cut each MT into chunks or decoder phrases, each with its source phrase.

    Alignment and phrase tables are learned from the corpus itself and from any `parallel` text.
    """
    with TemporaryDirectory() as folder:
        segmenter = Segmenter.train(segmentation, corpus, parallel, Path(folder))
    return [segmenter.cut_labelled(labels) for labels in corpus]


def folded(words: Words) -> list[str]:
    return [word.lower() for word in words]


class Segmenter:
    """Cuts chunks or decoder phrases. What it has learned is saved in a folder."""

    def __init__(self, segmentation: Segmentation, folder: Path) -> None:
        self.segmentation = segmentation
        self.folder = folder
        self._lexicon = Lexicon.load(folder / LEXICON)
        match segmentation:
            case Segmentation.SOURCE:
                self._forced = SourceSegmenter(folder)
            case Segmentation.TARGET | Segmentation.TARGET_DATA:
                self._free = TargetSegmenter(folder)

    @classmethod
    def train(
        cls,
        segmentation: Segmentation,
        corpus: Iterable[Labels],
        parallel: ParallelText,
        folder: Path,
    ) -> Self:
        """Learn from the corpus's sources and MT, never from its labels or post-edits."""
        own = [(folded(labels.source_words), folded(labels.mt_words)) for labels in corpus]
        other = [(folded(source), folded(target)) for source, target in parallel]
        lexicon = Lexicon.train(other + own)
        lexicon.save(folder / LEXICON)
        match segmentation:
            case Segmentation.SOURCE:
                SourceSegmenter.train(other + own, lexicon, folder)
            case Segmentation.TARGET | Segmentation.TARGET_DATA:
                # A pair that only the sentence itself holds would cut it unlike any new sentence.
                TargetSegmenter.train(other or own, lexicon, folder, least=1 if other else 2)
        return cls(segmentation, folder)

    def links(self, source: Words, mt: Words) -> list[Link]:
        return self._lexicon.align(folded(source), folded(mt)).links

    def cut(self, source: Words, mt: Words, language: str) -> list[Cut]:
        """Cut MT in `language` that nobody has edited."""
        links = self.links(source, mt)
        match self.segmentation:
            case Segmentation.CHUNK:
                return project(load_chunker(language).chunks(mt), links)
            case Segmentation.SOURCE:
                return self._forced.cut(folded(source), folded(mt), links)
            case Segmentation.TARGET | Segmentation.TARGET_DATA:
                return project(self._free.phrases(folded(mt)), links)
        raise ValueError(f"{self.segmentation} phrases need labels or scores.")

    def cut_labelled(self, labels: Labels) -> list[Cut]:
        cuts = self.cut(labels.source_words, labels.mt_words, labels.example.pair.target)
        joint = self.segmentation is Segmentation.TARGET_DATA
        return self.split_at_labels(labels, cuts) if joint else cuts

    def split_at_labels(self, labels: Labels, cuts: Iterable[Cut]) -> list[Cut]:
        phrases = split_at_labels((cut.mt for cut in cuts), labels.word_tags)
        return project(phrases, self.links(labels.source_words, labels.mt_words))

    def reaches(self, source: Words, mt: Words) -> bool:
        """Tell whether `SOURCE` cuts this MT by forced decoding, and not into single words."""
        return self._forced.reach(folded(source), folded(mt), self.links(source, mt)) is not None
