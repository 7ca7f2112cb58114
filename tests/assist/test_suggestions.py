import pytest

from qeeditor.assist.suggestions.gate import choose
from qeeditor.assist.suggestions.habits import Habits
from qeeditor.jobs.clients import set_learning
from qeeditor.models.prediction import Level, Phrase, Prediction, Thresholds

ROWS = [(f"Sentence {n}.", f"Satz {n} hat die Schaltfläche hier.") for n in range(9)]


def edit(job, index, new="Taste"):
    job.type(index, job.segments[index].mt.replace("Schaltfläche", new))
    job.confirm(index)


def offered(assistant, index):
    return [(each.old, each.new) for each in assistant.advise(index).suggestions]


@pytest.mark.parametrize(
    ("langs", "edits", "mt", "result"),
    [
        (
            "de-en",
            [("a folder", "a directory"), ("my folder is", "my directory is")],
            "Folder 1",
            "Directory 1",
        ),
        (
            "en-de",
            [("die Fläche da", "den Knopf da"), ("eine Fläche", "ein Knopf")],
            "zur Fläche",
            "zur Knopf",
        ),
        (
            "en-de",
            [("die Taste", "die grüne Taste"), ("eine Taste da", "eine grüne Taste da")],
            "zur Taste",
            "zur grüne Taste",
        ),
        (
            "en-de",
            [("a Hard Disk b", "a Festplatte b"), ("Hard Disk c", "Festplatte c")],
            "x Hard Disk",
            "x Festplatte",
        ),
        (
            "de-en",
            [("the internet", "the Internet"), ("by internet", "by Internet")],
            "no internet",
            "no Internet",
        ),
        (
            "en-zh",
            [("打开文件。", "打开档案。"), ("删除文件", "删除档案")],
            "保存文件吗",
            "保存档案吗",
        ),
    ],
)
def test_a_change_confirmed_twice_is_suggested(assisted, langs, edits, mt, result):
    job, assistant = assisted(
        [*((f"s{n}", old) for n, (old, _) in enumerate(edits)), ("s", mt)], langs=langs
    )
    for index, (_, new) in enumerate(edits):
        assert not assistant.advise(2).suggestions
        job.type(index, new)
        job.confirm(index)
    [each] = assistant.advise(2).suggestions
    job.type(2, mt[: each.start] + each.replacement + mt[each.end :])
    assert job.segments[2].target == result and (each.made, each.seen) == (2, 2)
    assert not assistant.advise(2).suggestions


def test_undoing_a_confirmation_unlearns_it_and_confirming_again_counts_once(assisted):
    job, assistant = assisted(ROWS)
    edit(job, 0)
    job.unconfirm(0)
    job.confirm(0)
    assert not offered(assistant, 8)
    edit(job, 1)
    assert offered(assistant, 8) == [("Schaltfläche", "Taste")]
    job.undo()
    assert not offered(assistant, 8)


def test_one_declined_more_often_than_taken_stops_showing_until_it_is_made_again(assisted):
    job, assistant = assisted(ROWS)
    for index in range(3):
        edit(job, index)
    job.confirm(3)
    assert offered(assistant, 8)
    for index in 4, 5:
        edit(job, index, "Knopf")
    assert ("Schaltfläche", "Taste") not in offered(assistant, 8)
    _, later = assisted([("Other.", "Eine Schaltfläche.")])
    assert ("Schaltfläche", "Taste") not in offered(later, 0)


def test_suggestions_and_bans_carry_over_to_the_clients_next_job(assisted):
    job, _ = assisted(ROWS)
    edit(job, 0)
    edit(job, 1)
    _, second = assisted([("Two.", "Eine Schaltfläche.")])
    second.ban(second.advise(0).suggestions[0].key)
    _, third = assisted([("Three.", "Keine Schaltfläche.")])
    assert not offered(third, 0)
    assert third.lift_bans() == 1 and offered(third, 0)


def test_a_job_kept_out_of_learning_teaches_nothing(assisted, store):
    job, _ = assisted(ROWS)
    edit(job, 0)
    edit(job, 1)
    set_learning(store, job.id, learn=False)
    assert not offered(assisted([("Two.", "Eine Schaltfläche.")])[1], 0)


def test_a_doubtful_habit_is_suggested_only_where_the_model_doubts_the_words():
    habits = Habits("de")
    for n in range(10):
        habits.learn(n, f"a{n} Datei b{n}", f"a{n} {'Datei' if n % 2 and n > 1 else 'Akte'} b{n}")

    def suggested(p_bad):
        phrases = (Phrase(2, 7, "Datei", p_bad, Level.OK),)
        return choose(habits.find("x Datei y"), Prediction((), phrases, (), 0, Thresholds(1, 1)))

    assert suggested(0.97) and not suggested(0.1)
    history = habits.history("Datei")
    assert (history.changed, history.seen, history.usually) == (6, 10, "Akte")
