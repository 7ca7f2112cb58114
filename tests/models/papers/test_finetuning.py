"""These need PyTorch: `uv run --extra finetune pytest -k finetuning`."""

from dataclasses import replace

import pytest

from qeeditor.labels.metrics import mcc, score, word_statistics
from qeeditor.labels.tags import Labels
from qeeditor.models.model import load_model

pytest.importorskip("torch")


def test_a_tuned_model_has_its_own_encoder_and_finds_the_errors(corpus, tmp_path):
    from qeeditor.models.finetune.run import finetune

    numbered = [
        replace(e, source=f"{n} {e.source}", mt=f"{n} {e.mt}", post_edit=f"{n} {e.post_edit}")
        for n, e in enumerate(corpus + corpus[:20])
    ]
    finetune(numbered[:140], tmp_path, passes=1, seed=1)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["encoder", "model"]
    model, rest = load_model(tmp_path / "model"), numbered[140:]
    assert model.encoder.id != load_model().encoder.id
    predictions = model.predict(((e.source, e.mt) for e in rest), rest[0].pair)
    tags = (prediction.word_tags for prediction in predictions)
    assert score(mcc, word_statistics([Labels(e).word_tags for e in rest], tags)) > 0.6
