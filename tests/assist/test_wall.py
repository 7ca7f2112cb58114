"""One client's text reaches no other, and is gone with its job."""

import pytest

from qeeditor.formats.tbx import Term
from qeeditor.jobs.deletion import delete_client, delete_job

SECRET = "Zyxwvutsq"
ROWS = [(f"Press button {n} now.", f"Drücken Sie Taste {n} jetzt.") for n in range(4)]


def plant(job, assistant, tmp_path):
    for index in range(3):
        job.type(index, job.segments[index].mt.replace("Taste", SECRET))
        job.confirm(index)
    (tmp_path / "dict").mkdir()
    (tmp_path / "dict" / "de.aff").write_text("SET UTF-8\nTRY abcdefghijklmnopqrstuvwxyz\n")
    (tmp_path / "dict" / "de.dic").write_text("1\nTaste\n")
    assistant.load_dictionary([tmp_path / "dict"])
    assistant.toggle_word(SECRET)
    assistant.ban(assistant.advise(3).suggestions[0].key)


def add_resources(assistant, tmp_path):
    assistant.add_term(Term("button", SECRET))
    (tmp_path / "old.tmx").write_text(
        '<tmx><body><tu><tuv xml:lang="en"><seg>Press button 9 now.</seg></tuv>'
        f'<tuv xml:lang="de"><seg>{SECRET} 9</seg></tuv></tu></body></tmx>'
    )
    list(assistant.import_memory(tmp_path / "old.tmx"))


def all_that_is_shown(assistant, tmp_path):
    assistant.load_dictionary([tmp_path / "dict"])
    return [
        repr(each)
        for each in (
            [assistant.advise(index) for index in range(len(ROWS))],
            [assistant.matches(index) for index in range(len(ROWS))],
            list(assistant.check()),
            list(assistant.concordance("button")),
            assistant.corrections(SECRET[:-1]),
        )
    ]


def holders(home):
    files = filter(lambda path: path.is_file(), home.rglob("*"))
    return [path.name for path in files if SECRET.lower().encode() in path.read_bytes().lower()]


@pytest.mark.parametrize(("one", "other"), [("Acme", "Globex"), ("Acme", None), (None, None)])
def test_nothing_planted_for_one_client_is_shown_for_another(assisted, tmp_path, one, other):
    job, assistant = assisted(ROWS, one)
    plant(job, assistant, tmp_path)
    add_resources(assistant, tmp_path)
    assistant.lift_bans()
    assert [SECRET in each for each in all_that_is_shown(assistant, tmp_path)][:4] == [True] * 4
    _, stranger = assisted([(source, mt + " ") for source, mt in ROWS], other)
    assert SECRET not in "".join(all_that_is_shown(stranger, tmp_path))
    assert not stranger.memories() and not stranger.glossaries()


def test_verdicts_bans_and_the_word_list_keep_no_text_of_a_deleted_job(
    assisted, store, tmp_path, home
):
    job, assistant = assisted(ROWS)
    plant(job, assistant, tmp_path)
    job.close()
    assert holders(home)
    delete_job(store, job.id)
    assert not holders(home)


def test_a_deleted_clients_memory_and_glossary_are_gone(assisted, store, tmp_path, home):
    job, assistant = assisted(ROWS)
    add_resources(assistant, tmp_path)
    job.close()
    assert holders(home)
    delete_client(store, job.scope)
    assert not holders(home)
