import errno
import random
import sys
from dataclasses import replace

import numpy as np
import pytest

from qeeditor.errors import UserError
from qeeditor.labels.example import Annotation, AnnotationKind, Example
from qeeditor.models.encoder.cache import EncodingCache
from qeeditor.models.encoder.layout import ERROR
from qeeditor.models.model import load_model, read
from qeeditor.models.personal.lessons import usable
from qeeditor.models.personal.outcome import Verdict
from qeeditor.models.personal.retraining import Work, retrain
from qeeditor.models.personal.saved import SavedModel
from qeeditor.text.languages import LanguagePair
from tests.models.personal.client_work import LATER_WORK, PAIR, SECRET, WORK, examples, marked


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return EncodingCache(tmp_path_factory.mktemp("cache") / "encodings.sqlite")


@pytest.fixture(scope="module")
def trained(tmp_path_factory, cache):
    out = tmp_path_factory.mktemp("Modelle 日本") / "model"
    memory = [("Other.", "Aus dem Speicher."), (WORK[0][0].upper(), "Verraten.")]
    steps = []
    work = Work(examples(), PAIR, memory, ("Acme",))
    outcome = retrain(work, out, cache=cache, report=lambda _, share: steps.append(share))
    assert steps == sorted(steps)
    return outcome, SavedModel.load(out)


def test_it_learns_the_clients_terms(trained):
    outcome, saved = trained
    assert outcome.verdict is Verdict.BETTER
    assert outcome.trial.after.mcc > max(0.7, outcome.trial.before.mcc)
    assert "Of 10 highlighted words you edited" in outcome.finding
    assert "Fenster" in marked(saved.model)
    assert not marked(saved.model, "Open the folder now.", "Öffnen Sie den Ordner jetzt.")
    assert (saved.card.segments, saved.card.clients, saved.card.jobs) == (60, ("Acme",), ("first",))
    assert [path.name for path in saved.folder.parent.iterdir()] == ["model"]


def test_the_memory_is_learned_without_the_segments_that_are_tested_on(trained):
    text = (trained[1].folder / "scorer" / "memory.arpa").read_text(encoding="utf-8")
    assert "Speicher" in text
    assert "Verraten" not in text


def test_a_sure_error_stays_marked_unless_this_very_translation_was_accepted(trained):
    model = trained[1].model

    def score_of_sure_error(source_word):
        source = ["Open", "the", source_word, "now", "."]
        words = source, ["Öffnen", "Sie", "den", "Ordner", "jetzt", "."]
        [bitext] = read([words], PAIR, model.encoder)
        logits = bitext.encoded.mt.copy()
        logits[3, ERROR] = 2.5
        [judged] = model.judge([replace(bitext, encoding=replace(bitext.encoded, mt=logits))])
        return judged.scores.mt[3], judged.word_tags[3]

    wrong, is_marked = score_of_sure_error("list")
    assert is_marked
    assert score_of_sure_error("folder")[0] < wrong


@pytest.mark.parametrize("source, mt", [("", "Wort"), ("Word", "\ud800 <s> \x00"), ("a", "")])
def test_it_predicts_for_any_text(trained, source, mt):
    [prediction] = trained[1].model.predict([(source, mt)], PAIR)
    assert np.isfinite([prediction.hter, *(each.p_bad for each in prediction.phrases)]).all()


def test_it_predicts_the_same_without_kenlm(trained, monkeypatch):
    segment = [LATER_WORK[0][:2]]
    [expected] = trained[1].model.predict(segment, PAIR)
    monkeypatch.setitem(sys.modules, "kenlm", None)
    [found] = load_model(trained[1].folder).predict(segment, PAIR)
    assert found.hter == pytest.approx(expected.hter, abs=1e-4)
    assert found.word_tags == expected.word_tags


def test_edits_that_cannot_be_learned_leave_the_current_model(trained, cache, tmp_path):
    chance, rows = random.Random(1), []
    for source, mt, _ in WORK:
        words = [word if chance.random() < 0.8 else "anders" for word in mt[:-1].split()]
        rows.append((source, mt, " ".join(words) + mt[-1].replace(".", chance.choice("....!"))))
    outcome = retrain(Work(examples(rows), PAIR), tmp_path / "model", cache=cache)
    assert outcome.verdict is Verdict.NO_CLEAR_GAIN
    assert "the current one stays" in outcome.finding
    assert not list(tmp_path.iterdir())


def test_it_says_how_many_more_are_needed(tmp_path):
    outcome = retrain(Work(examples(WORK[:20]) * 5, PAIR), tmp_path / "model")
    assert (outcome.verdict, outcome.more_segments) == (Verdict.TOO_FEW, 30)
    assert outcome.finding.startswith("Confirm 30 more segments")
    assert "Left out: 80 repeated." in outcome.details
    unedited = examples([(source, mt, mt) for source, mt, _ in WORK])
    assert "at least 10 of them edited" in retrain(Work(unedited, PAIR), tmp_path / "model").finding


def test_what_the_current_model_has_seen_is_no_test(trained, tmp_path):
    work = Work(examples(WORK + LATER_WORK[:45]), PAIR)
    outcome = retrain(work, tmp_path / "model", current=trained[1])
    assert (outcome.segments, outcome.more_segments) == (105, 5)


def test_it_builds_on_another_model_and_shares_the_text_of_neither(trained, cache, tmp_path):
    rows = [(s, mt, mt.replace("Bild", "Foto")) for s, mt, _ in LATER_WORK]
    base, work = trained[1], Work(examples(WORK) + examples(rows, "second"), PAIR, (), ("Bolt",))
    outcome = retrain(work, tmp_path / "model", current=base, base=base, cache=cache)
    assert outcome.left_out == {"already in the model that is built on": 60}
    saved = SavedModel.load(tmp_path / "model")
    assert (saved.card.clients, saved.card.jobs) == (("Acme", "Bolt"), ("first", "second"))
    assert saved.model.scorer.base.evidence
    wordless = saved.wordless().scorer
    assert (wordless.evidence, wordless.base.evidence) == (None, None)
    assert "Bild" in marked(saved.model, "Save the image now.", "Speichern Sie das Bild jetzt.")


def test_a_full_disk_leaves_the_old_model_and_no_text(trained, cache, tmp_path, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    SavedModel.load().copy_to(tmp_path / "model")
    monkeypatch.setattr(np, "savez_compressed", full)
    with pytest.raises(UserError, match="No space left"):
        retrain(Work(examples(), PAIR), tmp_path / "model", cache=cache)
    assert load_model(tmp_path / "model").id == load_model().id
    assert not any(SECRET.encode() in f.read_bytes() for f in tmp_path.rglob("*") if f.is_file())


def test_unusable_examples_are_counted_and_a_repeat_counts_as_last_finished():
    annotated = Example(
        "b", "c d", None, PAIR, annotations=(Annotation(AnnotationKind.BAD, ((0, 1),)),)
    )
    kept, left_out = usable(
        [
            Example("a", "x", "first", PAIR),
            Example("a ", "x", "last", LanguagePair("en-US", "de-DE")),
            Example("a", "x", "x", LanguagePair("en", "fr")),
            Example("a", " ", "x", PAIR),
            Example("a", "y", None, PAIR),
            Example("a", "y " * 10_001, "z " * 10_001, PAIR),
            annotated,
        ],
        PAIR,
    )
    assert [labels.example.post_edit for labels in kept] == ["last", None]
    assert kept[1].word_tags == (True, False)
    assert sorted(left_out.values()) == [1] * 5
