import json

import pytest

from qeeditor.errors import UserError
from qeeditor.models.folders import MANIFEST, new_model_folder, save_model
from qeeditor.models.model import load_model
from qeeditor.text.languages import LanguagePair


def save(out):
    with new_model_folder(out) as folder:
        save_model(load_model(), folder)
    return out


def test_a_saved_model_predicts_the_same(tmp_path):
    save(out := tmp_path / "new" / "модель 1")
    segments, pair = [("Good morning.", "Guten Abend.")], LanguagePair("en", "de")
    saved = load_model(save(out))
    assert list(saved.predict(segments, pair)) == list(load_model().predict(segments, pair))


@pytest.mark.parametrize("name", ["learner/phrases.crf", "scorer/weights.npz", MANIFEST])
def test_a_truncated_file_is_reported(tmp_path, name):
    path = save(tmp_path / "model") / name
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(UserError, match="damaged"):
        load_model(tmp_path / "model")


@pytest.mark.parametrize(
    ("change", "message"), [({"format": 2}, "newer version"), ({"encoder": "x"}, "another encoder")]
)
def test_a_model_that_this_version_cannot_run_is_refused(tmp_path, change, message):
    path = save(tmp_path / "model") / MANIFEST
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(UserError, match=message):
        load_model(tmp_path / "model")


def test_a_folder_of_other_files_is_never_replaced(tmp_path):
    (notes := save(tmp_path / "model") / "notes.txt").write_text("mine")
    with pytest.raises(UserError, match="not a model's"):
        save(tmp_path / "model")
    assert notes.read_text() == "mine"
