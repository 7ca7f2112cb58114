import random

from qeeditor.models.finetune.planting import Planter
from qeeditor.models.finetune.samples import Translation
from qeeditor.text.tokens import words

TRANSLATION = Translation(
    words("The shop does not sell 12 kinds of bread, but it sells cheese."),
    words("Der Laden verkauft nicht 12 Sorten Brot, aber er verkauft Käse."),
    "en",
    "de",
)


def test_a_sample_is_labelled_bad_if_and_only_if_it_was_changed():
    planter = Planter([TRANSLATION], random.Random(0))
    samples = [planter.plant(TRANSLATION) for _ in range(300)]
    for sample in samples:
        assert len(sample.mt) == len(sample.mt_labels) == len(sample.gap_labels) - 1
        assert len(sample.source) == len(sample.source_labels)
        changed = (sample.source, sample.mt) != (TRANSLATION.source, TRANSLATION.target)
        assert changed == (1 in [*sample.mt_labels, *sample.gap_labels, *sample.source_labels])
    assert any("nicht" not in sample.mt for sample in samples)
    assert any(sample.mt == TRANSLATION.target for sample in samples)
