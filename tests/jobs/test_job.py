import itertools
import random

import pytest

from qeeditor.errors import UserError
from qeeditor.formats.document import State
from qeeditor.jobs.catalog import job_info
from qeeditor.jobs.examples import job_examples
from qeeditor.jobs.job import IDLE_SECONDS, Job
from qeeditor.jobs.rows import load_segments
from qeeditor.jobs.segment import Provenance
from qeeditor.labels.example import Annotation, AnnotationKind, Highlight


def unit(id_, target="MT", attributes="", inside=""):
    return (
        f'<trans-unit id="{id_}" {attributes}><source>Same</source>'
        f'<target state="needs-review-translation">{target}</target>{inside}</trans-unit>'
    )


def stored(job):
    return load_segments(job.store, job.info.version)


def type_out(job, index, text):
    for letter in text:
        job.type(index, job.segments[index].target + letter)


def test_a_confirmation_is_stored_at_once_and_editing_takes_it_back(new_job):
    job = new_job()
    job.type(0, "Öffnen Sie den Deckel.")
    job.confirm(0)
    assert stored(job)[0].confirmed_here
    assert stored(job)[0].target == "Öffnen Sie den Deckel."
    assert job_info(job.store, job.id).done == 1
    job.type(0, "Öffne den Deckel.")
    assert (job.segments[0].state, job.segments[0].confirmed_here) == (State.DRAFT, False)


def test_typing_reaches_the_store_unasked(new_job, qtbot):
    job = new_job()
    job.type(2, "Bitte warten.")
    qtbot.waitUntil(lambda: stored(job)[2].target == "Bitte warten.")


def test_propagation_spares_locked_confirmed_hand_edited_and_other_contexts(new_job):
    context = '<context-group><context context-type="x-ui">menu</context></context-group>'
    job = new_job(
        unit(0)
        + unit(1)
        + unit(2, attributes='translate="no"')
        + unit(3)
        + unit(4)
        + unit(5, inside=context)
        + unit(6)
    )
    job.confirm(3, propagate=False)
    job.type(4, "Mine")
    job.fill_from_memory(6, "Remembered")
    job.type(0, "Right")
    assert job.confirm(0).indexes == [0, 1]
    filled = job.segments[1]
    assert (filled.target, filled.state) == ("Right", State.DRAFT)
    assert filled.provenance is Provenance.PROPAGATED

    job.type(0, "Better")
    job.confirm(0)
    assert job.segments[1].target == "Better"
    job.undo()
    assert (job.segments[0].confirmed, job.segments[1].target) == (False, "Right")


def test_a_locked_segment_takes_a_comment_and_no_edit(new_job):
    job = new_job(unit(0, attributes='translate="no"') + unit(1))
    with pytest.raises(UserError, match="locked"):
        job.type(0, "x")
    assert job.set_targets({0: "x", 1: "x"}).indexes == [1]
    assert job.comment(0, "This is wrong")


def test_typing_is_undone_word_by_word(new_job):
    job = new_job([("Source", "")])
    type_out(job, 0, "Kaffee ist alle")
    for _ in range(2):
        job.type(0, job.segments[0].target[:-1])
    seen = []
    while job.undo():
        seen.append(job.segments[0].target)
    assert seen == ["Kaffee ist alle", "Kaffee ist ", "Kaffee ", ""]
    assert not job.has_undelivered_edits


def test_editing_time_leaves_out_breaks(new_job, store):
    first = new_job()
    first.close()
    now = 0.0
    with Job(store, first.id, clock=lambda: now) as job:
        for pause, text in ((5, "a"), (IDLE_SECONDS + 1, "ab"), (2, "abc")):
            now += pause
            job.type(0, text)
        job.confirm(0)
        job.visit(2)
        now += 3
        job.confirm(2)
        assert [each.seconds for each in job_examples(store, job.info).examples] == [7, 3]
    assert job_info(store, first.id).position == 2


def test_what_was_shown_before_the_first_edit_is_kept(new_job):
    job = new_job()
    shown = (Highlight(15, 18, "strong", 0.9),)
    job.note_shown(0, shown, "first")
    job.type(0, "Öffnen Sie den Deckel.")
    job.note_shown(0, (), "second")
    job.confirm(0)
    [example] = job_examples(job.store, job.info).examples
    assert (example.highlights, example.highlighted_by) == (shown, "first")


def test_everything_survives_reopening(new_job):
    job = new_job(
        '<trans-unit id="a" maxwidth="20" size-unit="char"><source>A <g id="1">b</g></source>'
        '<target state-qualifier="fuzzy-match">C <g id="1">d</g></target><note>Short!</note>'
        "</trans-unit>"
    )
    job.type(0, "tab\t nul\0 \u2028 😀 \ud83d ")
    job.comment(0, "'; DROP TABLE jobs \ud83d")
    job.annotate(0, [Annotation(AnnotationKind.REORDERING, ((0, 1), (2, 3)))])
    job.dismiss(0, (0, 1))
    job.ignore_check(0, "spacing")
    job.close()
    with Job(job.store, job.id) as again:
        assert again.segments == job.segments
        assert again.segments[0].unit.notes == ("Short!",)
        assert again.has_undelivered_edits


class SimpleJob:
    """Each segment is a dict, and undo keeps a whole copy of them for every step."""

    def __init__(self, rows):
        self.rows = rows
        self.now = [
            {"target": mt, "confirmed": False, "hand": False, "comment": ""} for _, mt in rows
        ]
        self.past, self.future = [], []

    def step(self, changes):
        new = [each | changes.get(index, {}) for index, each in enumerate(self.now)]
        if new != self.now:
            self.past.append(self.now)
            self.now, self.future = new, []

    def retarget(self, targets, hand=None):
        return {
            index: {"target": text, "confirmed": False, "hand": hand or text != self.rows[index][1]}
            for index, text in targets.items()
            if text != self.now[index]["target"]
        }

    def type(self, index, text):
        self.set_targets({index: text})

    def set_targets(self, targets):
        self.step(self.retarget(targets))

    def fill_from_memory(self, index, text):
        self.step(self.retarget({index: text}, hand=True))

    def copy_source(self, index):
        self.type(index, self.rows[index][0])

    def restore_mt(self, index):
        self.type(index, self.rows[index][1])

    def comment(self, index, text):
        self.step({index: {"comment": text}})

    def unconfirm(self, index):
        self.step({index: {"confirmed": False}})

    def confirm(self, index):
        text = self.now[index]["target"]
        filled = {
            other: {"target": text}
            for other, each in enumerate(self.now)
            if text and self.rows[other][0] == self.rows[index][0]
            if not each["confirmed"] and not each["hand"]
        }
        self.step(filled | {index: {"confirmed": True}})

    def undo(self):
        if self.past:
            self.future.append(self.now)
            self.now = self.past.pop()

    def redo(self):
        if self.future:
            self.past.append(self.now)
            self.now = self.future.pop()


@pytest.mark.parametrize("seed", range(4))
def test_a_random_walk_agrees_with_a_simple_model(new_job, store, seed):
    chance = random.Random(seed)
    rows = [(source, f"MT {source}") for source in chance.choices("abc", k=8)]
    model, job = SimpleJob(rows), new_job(rows)
    slow = itertools.count(step=10).__next__  # Every key press is then a step of its own.

    def text():
        return chance.choice(["", "x", "y z", "😀", "MT a", "MT b"])

    for step in range(600):
        if step % 200 == 0:
            job.close()
            job, model.past, model.future = Job(store, job.id, clock=slow), [], []
        index = chance.randrange(len(rows))
        name, *arguments = chance.choice(
            [
                *[("type", index, text()), ("confirm", index), ("undo",), ("redo",)] * 2,
                ("set_targets", {each: text() for each in chance.sample(range(len(rows)), 3)}),
                ("fill_from_memory", index, text()),
                ("comment", index, text()),
                *[(name, index) for name in ("copy_source", "restore_mt", "unconfirm")],
            ]
        )
        getattr(job, name)(*arguments)
        getattr(model, name)(*arguments)
        expected = [(each["target"], each["confirmed"], each["comment"]) for each in model.now]
        assert [(s.target, s.confirmed, s.marks.comment) for s in job.segments] == expected
        assert (job.can_undo, job.can_redo) == (bool(model.past), bool(model.future))
        assert job.done == sum(each["confirmed"] for each in model.now)
        untouched = [each[:2] for each in expected] == [(mt, False) for _, mt in rows]
        assert job.has_undelivered_edits is not untouched
    job.close()
    assert stored(job) == job.segments
