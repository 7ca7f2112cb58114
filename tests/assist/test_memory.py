import random

import pytest

from qeeditor.assist.advice import Entry
from qeeditor.assist.memory import imports, index
from qeeditor.assist.memory.concordance import concordance
from qeeditor.assist.memory.matching import Memory
from qeeditor.errors import UserError
from qeeditor.jobs.scopes import ensure_client
from qeeditor.text.languages import LanguagePair
from qeeditor.text.markup import TagKind, placeholder


@pytest.fixture
def wall(store):
    return store, ensure_client(store, "Acme"), LanguagePair("en", "de")


def memory_of(wall, pairs):
    list(imports.add_memory(*wall, "old.tmx", "digest", pairs))
    memory = Memory(*wall)
    list(memory.load())
    return memory


@pytest.mark.parametrize(
    ("stored", "query", "low", "high"),
    [
        ("Close the lid.", "Close the lid.", 100, 100),
        ("Close the lid.", "close the lid!", 99, 99),
        (
            "Close the lid before you start the machine.",
            "Close the door before you start the machine.",
            85,
            94,
        ),
        ("Delete file", "Delete files", 60, 84),
        ("启动机器之前请关闭盖子。", "启动机器之前请关闭门。", 75, 94),
        (
            "マシンを起動する前に蓋を閉めてください。",
            "マシンを起動する前に扉を閉めてください。",
            85,
            99,
        ),
    ],
)
def test_a_match_scores_by_how_much_differs(wall, stored, query, low, high):
    [match] = memory_of(wall, [(stored, "Ziel"), ("Something else", "Anderes")]).matches(query)
    assert match.target == "Ziel" and low <= match.score <= high


def test_the_changed_entry_is_found_among_many_that_share_its_words(wall, monkeypatch):
    monkeypatch.setattr(index, "POSTINGS_READ", 500)
    rng, words = random.Random(0), [f"w{n}" for n in range(200)]
    sources = [rng.choices(words, k=12) for _ in range(1500)]
    memory = memory_of(wall, [(" ".join(source), str(n)) for n, source in enumerate(sources)])
    for n in rng.sample(range(len(sources)), 40):
        query = sources[n].copy()
        query[rng.randrange(12)], query[rng.randrange(12)] = "new", rng.choice(words)
        assert memory.matches(" ".join(query))[0].target == str(n)


def test_a_match_takes_the_tags_of_the_present_source_or_none(wall):
    one, two = placeholder(1, TagKind.EMPTY), placeholder(2, TagKind.EMPTY)
    memory = Memory(*wall)
    memory.put([(0, Entry(f"Press {one} now", f"Jetzt {one} drücken", "job"))])
    assert memory.matches(f"Press {two} now")[0].target == f"Jetzt {two} drücken"
    assert memory.matches("Press now")[0].target == "Jetzt  drücken"


def test_confirmed_work_serves_the_clients_next_job_until_it_is_unconfirmed(assisted):
    first, own = assisted([("Close the lid.", "Deckel zu."), ("Close the lid!", "x")])
    first.confirm(0)
    assert not own.matches(0) and own.matches(1)[0].target == "Deckel zu."
    _, later = assisted([("Close the lid.", "y")])
    assert [(match.score, match.origin) for match in later.matches(0)] == [(100, first.name)]
    _, french = assisted([("Close the lid.", "z")], langs="en-fr")
    first.unconfirm(0)
    assert not french.matches(0) and not own.matches(1)


@pytest.mark.parametrize("phrase", ["FLÄCHE", "big  button", "按钮", "ボタン", "КНОПК", "5%_"])
def test_concordance_finds_parts_of_words_in_any_case_and_script(wall, phrase):
    pair = "The big button 按钮 5%_", "Die Schaltfläche, このボタンを, кнопка"
    memory_of(wall, [pair, ("The big lid 55 x", "Der Deckel")])
    assert [(e.source, e.target) for step in concordance(*wall, phrase) for e in step] == [pair]


def test_an_import_that_fails_or_is_stopped_leaves_nothing(wall):
    def pairs():
        yield from ((f"a {n}", "b") for n in range(600))
        raise UserError("Broken at line 601.")

    with pytest.raises(UserError, match="601"):
        memory_of(wall, pairs())
    steps = imports.add_memory(*wall, "old.tmx", "digest", pairs())
    next(steps)
    steps.close()
    assert wall[0].query("SELECT count(*) FROM memory_entries") == [(0,)]


def test_a_memory_is_imported_once_and_can_be_removed(wall):
    memory = memory_of(wall, [("Close it.", "Zu."), ("Close it.", "Zu."), ("Empty", "")])
    with pytest.raises(UserError, match="already"):
        memory_of(wall, [("Close it.", "Zu.")])
    [(number, _, size)] = imports.imported_memories(*wall)
    list(imports.remove_memory(wall[0], number))
    assert size == 1 and not memory.matches("Close it.")
