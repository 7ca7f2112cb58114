"""The papers' segmentations, as a part of a model."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from qeeditor.models.parts import Bitext, WordScores
from qeeditor.phrases.cuts import Cut
from qeeditor.phrases.segmentation import Segmenter


@dataclass(frozen=True, slots=True)
class PaperSegmenter:
    segmenter: Segmenter

    @property
    def kind(self) -> str:
        return self.segmenter.segmentation.value

    def cut(self, bitext: Bitext, scores: WordScores | None) -> list[Cut]:
        return self.segmenter.cut(bitext.source, bitext.mt, bitext.pair.target)

    def save(self, folder: Path) -> None:
        shutil.copytree(self.segmenter.folder, folder, dirs_exist_ok=True)
