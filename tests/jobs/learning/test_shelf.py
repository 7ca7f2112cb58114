import shutil

import pytest

from qeeditor.errors import UserError
from qeeditor.jobs.catalog import list_jobs
from qeeditor.jobs.clients import assign_client, set_learning
from qeeditor.jobs.deletion import delete_client, delete_job
from qeeditor.jobs.learning.retraining import retrain_scope
from qeeditor.jobs.learning.shelf import KEPT_MODELS, Shelf, sound_model_folder
from qeeditor.jobs.scopes import ensure_client
from qeeditor.models.model import load_model
from qeeditor.models.personal.outcome import Verdict
from qeeditor.text.languages import LanguagePair
from tests.models.personal.client_work import PAIR, SECRET, marked


def holding_the_secret(folder):
    return [f for f in folder.rglob("*") if f.is_file() and SECRET.encode() in f.read_bytes()]


def retrain(store, scope, post=lambda news: None):
    return retrain_scope(post, store, scope, PAIR)


def test_a_model_serves_one_client_and_pair_whatever_the_regions(store, acme, shelf):
    assert "Fenster" in marked(load_model(shelf.current()))
    assert Shelf.of(store, acme, LanguagePair("en-us", "de-DE")).current() == shelf.current()
    assert Shelf.of(store, acme, LanguagePair("en", "fr")).current() is None
    other = ensure_client(store, "Bolt")
    assert Shelf.of(store, other, PAIR).current() is None
    assert retrain(store, other)[0].segments == 0


def test_a_files_languages_cannot_lead_off_the_shelf(store, acme, shelf):
    assert Shelf.of(store, acme, LanguagePair("../..", "a/b")).folder.parent == shelf.folder.parent


def test_going_back_and_forth(shelf):
    model = shelf.current()
    shelf.use(None)
    assert shelf.current() is None
    shelf.use(model)
    assert shelf.current() == model


def test_deleting_a_job_purges_its_models_and_what_a_crash_left(store, shelf, home):
    shutil.copytree(shelf.current() / "scorer", shelf.folder / ".killed.partial")
    assert holding_the_secret(shelf.current())
    delete_job(store, list_jobs(store)[0].id)
    assert shelf.current() is None
    assert not holding_the_secret(home)


def test_a_job_that_moves_takes_its_text_out_of_the_old_clients_models(store, shelf):
    assign_client(store, list_jobs(store)[0].id, "Bolt")
    assert not shelf.models()


def test_a_job_kept_out_is_unlearned_and_counted(store, acme, shelf):
    set_learning(store, list_jobs(store)[0].id, learn=False)
    assert not shelf.models()
    assert "Left out: 60 in jobs kept out of learning." in retrain(store, acme)[0].details


def test_a_client_deleted_during_retraining_leaves_no_model(store, acme, shelf, home):
    def delete_once(news):
        if news[0].startswith("Reading"):
            delete_client(store, acme)

    shelf.use(None)
    with pytest.raises(UserError, match="meanwhile"):
        retrain(store, acme, delete_once)
    assert not holding_the_secret(home)


def test_a_damaged_model_is_reported_and_retraining_replaces_it(store, acme, shelf):
    damaged = shelf.current()
    (damaged / "scorer" / "network.npz").write_bytes(b"")
    outcome, better = retrain(store, acme)
    assert outcome.verdict is Verdict.BETTER
    assert "is damaged" in outcome.details[-1]
    assert shelf.current() == damaged != better


def test_a_client_named_with_a_damaged_model_gets_a_message_and_the_bundled_one(shelf):
    told = []
    assert sound_model_folder("acme", PAIR, told.append) == shelf.current() and not told
    (shelf.current() / "scorer" / "network.npz").write_bytes(b"")
    assert sound_model_folder("acme", PAIR, told.append) is None
    assert "is damaged" in told[0] and "bundled model" in told[0]


def test_only_one_retraining_runs_and_old_models_make_room(store, acme, shelf):
    current = shelf.current()
    for number in range(KEPT_MODELS + 2):
        (shelf.folder / f"9{number:02}").mkdir()
    with shelf.adding(store), pytest.raises(UserError, match="being retrained"):
        retrain(store, acme)
    assert len(shelf.models()) == KEPT_MODELS + 1
    assert shelf.current() == current
