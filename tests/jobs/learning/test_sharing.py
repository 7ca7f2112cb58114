import io
import json

import numpy as np
import pytest

from qeeditor.errors import UserError
from qeeditor.formats.archives import pack, unpack
from qeeditor.jobs.deletion import delete_client
from qeeditor.jobs.learning.sharing import export_model, import_model
from qeeditor.jobs.learning.shelf import Shelf
from qeeditor.jobs.scopes import ensure_client
from qeeditor.models.loading import BUNDLED_MODEL
from qeeditor.models.model import load_model
from qeeditor.text.languages import LanguagePair
from tests.models.personal.client_work import PAIR, SECRET, marked


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Modell 日本.qemodel"


@pytest.fixture
def bolt(store):
    return ensure_client(store, "Bolt")


def test_by_default_an_export_holds_only_weights(store, shelf, bolt, path):
    card = export_model(shelf.current(), path)
    assert (card.holds_text, card.clients, card.jobs) == (False, (), ())
    public = {file.read_bytes() for file in BUNDLED_MODEL.rglob("*") if file.is_file()}
    for name, content in unpack(path.name, path.read_bytes()).items():
        assert not any(word.encode() in content for word in (SECRET, "Fenster", "Acme"))
        if content not in public and not name.endswith(".json"):  # Hashes would be integers.
            assert all(each.dtype.kind == "f" for each in np.load(io.BytesIO(content)).values())
    theirs, folder = import_model(store, bolt, path, PAIR)
    assert theirs.base() == folder
    assert "Fenster" in marked(load_model(folder))


def test_the_full_form_names_its_client_and_is_deleted_with_it(store, acme, shelf, bolt, path):
    assert "Acme" in export_model(shelf.current(), path, full=True).disclosure
    theirs, folder = import_model(store, bolt, path)
    assert load_model(folder).id == load_model(shelf.current()).id
    delete_client(store, acme)
    assert not theirs.models()


def newer(card):
    return json.dumps(json.loads(card) | {"version": 99}).encode()


@pytest.mark.parametrize(
    "change, message",
    [
        (lambda files: pack(files)[:-40], "is damaged"),
        (lambda files: pack({"letter.txt": b""}), "not a personal model"),
        (lambda files: pack(files | {"../out.json": b""}), "not a personal model"),
        (lambda files: pack(files | {"C:\\out.json": b""}), "not a personal model"),
        (lambda files: pack(files | {"scorer/network.npz": b"x"}), "qemodel is damaged"),
        (lambda files: pack(files | {"card.json": b"[]"}), "damaged"),
        (lambda files: pack(files | {"card.json": newer(files["card.json"])}), "newer version"),
    ],
)
def test_a_bad_file_is_refused_and_leaves_nothing(store, shelf, bolt, path, change, message):
    export_model(shelf.current(), path)
    path.write_bytes(change(unpack(path.name, path.read_bytes())))
    with pytest.raises(UserError, match=message):
        import_model(store, bolt, path, PAIR)
    assert not list(Shelf.of(store, bolt, PAIR).folder.glob("*"))


def test_a_model_for_other_languages_is_refused(store, shelf, bolt, path):
    export_model(shelf.current(), path)
    with pytest.raises(UserError, match="for en-de, not for en-fr"):
        import_model(store, bolt, path, LanguagePair("en", "fr"))
