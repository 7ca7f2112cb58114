import pytest

from qeeditor.errors import UserError
from qeeditor.formats.document import ReadOptions
from qeeditor.formats.inputs import Input, LineFiles
from qeeditor.formats.originals import Original
from qeeditor.formats.registry import open_document
from qeeditor.jobs import delivery
from qeeditor.jobs.carry_over import carry_over, leftovers, settle
from qeeditor.jobs.catalog import list_jobs
from qeeditor.jobs.examples import job_examples
from qeeditor.jobs.job import Job
from qeeditor.jobs.opening import find_earlier, job_of
from qeeditor.jobs.scopes import ensure_client
from qeeditor.text.languages import LanguagePair

EN_DE = ReadOptions(LanguagePair("en", "de"))


def read(path, options=EN_DE):
    return open_document(Original.load(path), options)


def continued(job, path):
    job.close()
    carry_over(job.store, job.id, Original.load(path), read(path), path)
    return Job(job.store, job.id)


def xliff(**targets):
    return "".join(
        f'<trans-unit id="{id_}"><source>Source {id_}</source><target>{text}</target></trans-unit>'
        for id_, text in targets.items()
    )


def test_a_file_belongs_to_a_job_by_its_bytes_and_not_its_path(new_job, client_file, tmp_path):
    path = client_file()
    job = new_job(path)
    job.type(0, "Mine")
    job.close()
    moved = path.rename(tmp_path / "renamed.csv")
    resumed = new_job(moved)
    assert (resumed.id, resumed.segments[0].target, resumed.info.path) == (job.id, "Mine", moved)
    assert new_job(client_file([("Other", "Anders")], moved.name)).id != job.id


def test_a_delivered_file_resumes_with_the_raw_mt(new_job, tmp_path):
    job = new_job(xliff(a="Roh"))
    job.type(0, "Gar")
    delivery.deliver(job, delivery.prepare(job), out := tmp_path / "out.xlf")
    job.close()
    [segment] = new_job(out).segments
    assert (segment.mt, segment.target) == ("Roh", "Gar")


def test_line_files_are_found_under_any_name_and_by_their_delivery(new_job, store, tmp_path):
    source, mt, out = (tmp_path / name for name in ("a.en", "a.de", "out.de"))
    source.write_text("One\nTwo\n")
    mt.write_text("Ein\nZwo\n")
    job = new_job(Input(LineFiles(source, mt), EN_DE))
    job.type(1, "Zwei")
    delivery.deliver(job, delivery.prepare(job), out)
    source = source.rename(tmp_path / "b.en")
    for files in (mt, out, LineFiles(source, out), LineFiles(source, mt, out)):
        assert job_of(store, Input(files)).id == job.id
    with pytest.raises(UserError, match="belongs to no job"):
        job_of(store, source)


def test_each_language_column_of_one_table_is_a_job_of_its_own(new_job, tmp_path):
    path = tmp_path / "all.csv"
    path.write_text("en,de,fr\nYes,Ja,Oui\n")
    german = new_job(path)
    french = new_job(Input(path, ReadOptions(LanguagePair("en", "fr"))))
    assert (german.segments[0].target, french.segments[0].target) == ("Ja", "Oui")


def test_another_clients_job_is_neither_resumed_nor_offered(new_job, client_file, store):
    path = client_file()
    first = new_job(path, client="A")
    first.type(0, "For A only")
    assert find_earlier(store, read(path), ensure_client(store, "B")) is None
    assert new_job(path, client="B").segments[0].target != "For A only"


def test_a_changed_file_is_recognised_and_an_unrelated_one_is_not(new_job, client_file, store):
    rows = [(f"Sentence {n}", f"Satz {n}") for n in range(500)]
    job = new_job(rows)
    assert find_earlier(store, read(client_file([("New", "Neu"), *rows[100:]]))).id == job.id
    assert find_earlier(store, read(client_file(rows[:3]))) is None
    french = ReadOptions(LanguagePair("en", "fr"))
    assert find_earlier(store, read(client_file(rows), french)) is None


def test_edits_carry_over_and_the_rest_stay_listed(new_job, client_file, store):
    job = new_job(xliff(kept="MT", both="MT", gone="MT", theirs="MT", agreed="MT"))
    for index, text in ((0, "Mine"), (1, "Mine too"), (2, "Orphan"), (4, "Same")):
        job.type(index, text)
        job.confirm(index)
    changed = client_file(xliff(new="MT", theirs="Theirs", both="Theirs", kept="MT", agreed="Same"))
    with continued(job, changed) as job:
        assert [(each.mt, each.target, each.confirmed_here) for each in job.segments] == [
            ("MT", "MT", False),
            ("Theirs", "Theirs", False),
            ("MT", "Mine too", False),
            ("MT", "Mine", True),
            ("MT", "Same", True),
        ]
        listed = leftovers(store, job.id)
        sides = [(each.index, each.mine, each.theirs) for each in listed.values()]
        assert sides == [(2, "Mine too", "Theirs"), (None, "Orphan", "")]
        settle(job, {2: "Theirs"}, [next(iter(listed))])
        delivery.deliver(job, delivery.prepare(job), out := changed.with_stem("out"))
    assert [unit.target for unit in read(out).units] == ["MT", "Theirs", "Theirs", "Mine", "Same"]
    assert [info.id for info in list_jobs(store)] == [job_of(store, changed).id]

    with continued(job, client_file(xliff(kept="MT"))) as job:
        assert "Orphan" in {each.mine for each in leftovers(store, job.id).values()}
        assert [each.post_edit for each in job_examples(store, job.info).examples] == ["Mine"]


def test_edits_follow_their_rows_when_row_numbers_shift(new_job, client_file):
    rows = [("Yes", "Ja"), ("Yes", "Ja"), ("No", "Nein")]
    job = new_job(rows)
    job.set_targets({0: "first", 1: "second", 2: "third"})
    with continued(job, client_file([("Title", "Titel"), *rows])) as job:
        assert [each.target for each in job.segments] == ["Titel", "first", "second", "third"]


def test_a_reviewers_change_to_a_delivered_edit_is_shown_beside_it(new_job, client_file, tmp_path):
    job = new_job(xliff(a="MT", b="MT"))
    job.set_targets({0: "Sent", 1: "Sent"})
    delivery.deliver(job, delivery.prepare(job), tmp_path / "out.xlf")
    job.type(1, "Improved since")
    with continued(job, client_file(xliff(a="Reviewed", b="Sent"))) as job:
        assert [each.target for each in job.segments] == ["Reviewed", "Improved since"]
        assert [each.mine for each in leftovers(job.store, job.id).values()] == ["Sent"]
