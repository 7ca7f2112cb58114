import errno
import shutil
from pathlib import Path

import openpyxl
import pytest

from qeeditor.errors import UserError
from qeeditor.formats.registry import open_path
from qeeditor.jobs.delivery import ProblemKind, deliver, prepare, save_original, suggested_path
from qeeditor.jobs.job import Job
from qeeditor.jobs.opening import open_job
from qeeditor.jobs.queries import write_query_sheet

UNITS = "".join(
    f'<trans-unit id="{n}"><source>Source <x id="1"/>{n}</source><target>MT <x id="1"/></target>'
    "</trans-unit>"
    for n in range(5)
)


@pytest.fixture
def job(new_job):
    made = new_job(UNITS)
    made.type(0, made.segments[0].target + "edited")
    made.confirm(0)
    return made


def send(job, path=None, **options):
    prepared = prepare(job)
    path = path or suggested_path(job, prepared.original, job.store.folder)
    deliver(job, prepared, path, **options)
    return path


def holds_the_edit(path):
    return open_path(path).units[0].target.endswith("edited")


def test_problems_are_listed_and_a_refused_edit_stays_undelivered(job):
    job.set_targets({1: "", 2: "no tag", 3: job.segments[3].target + "\x01"})
    assert [(each.kind, each.index) for each in prepare(job).problems] == [
        (ProblemKind.REFUSED, 3),
        (ProblemKind.TAGS, 2),
        (ProblemKind.EMPTY, 1),
        (ProblemKind.UNCONFIRMED, 4),
    ]
    assert holds_the_edit(send(job))
    assert job.has_undelivered_edits
    assert job.segments[3].target.endswith("\x01")


def test_a_doubled_tag_is_listed_but_not_one_that_only_the_files_target_has(new_job):
    own = '<trans-unit id="9"><source>Go</source><target>Los<x id="7"/></target></trans-unit>'
    job = new_job(UNITS + own)
    job.set_targets({0: 2 * job.segments[0].target, 5: job.segments[5].target + "!"})
    broken = [each for each in prepare(job).problems if each.kind is not ProblemKind.UNCONFIRMED]
    assert [(each.kind, each.index, each.detail) for each in broken] == [
        (ProblemKind.TAGS, 0, "<1/>")
    ]


def test_undelivered_edits_are_those_that_the_last_delivery_lacks(job):
    assert job.has_undelivered_edits
    send(job)
    assert not job.has_undelivered_edits
    job.undo()
    assert job.has_undelivered_edits
    job.redo()
    job.close()
    with Job(job.store, job.id) as again:
        assert not again.has_undelivered_edits
        again.restore_mt(0)
        assert again.has_undelivered_edits
        assert not holds_the_edit(send(again))
        assert not again.has_undelivered_edits


def test_only_the_jobs_own_delivery_is_replaced_unasked(job):
    first = send(job)
    assert first.parent == job.info.path.parent and first != job.info.path
    assert send(job) == first
    first.write_text("Someone else's work")
    assert send(job) != first
    for path in (first, job.info.path):
        with pytest.raises(UserError, match="already exists"):
            send(job, path)
    assert first.read_text() == "Someone else's work"


def test_an_overwritten_input_can_be_recovered(job, tmp_path):
    before = job.info.path.read_bytes()
    assert holds_the_edit(send(job, job.info.path, overwrite=True))
    save_original(job, recovered := tmp_path / "recovered.xlf")
    assert recovered.read_bytes() == before


def test_the_input_and_its_folder_may_be_gone(job):
    shutil.rmtree(job.info.path.parent)
    assert holds_the_edit(send(job))


@pytest.mark.parametrize(
    ("step", "code", "cause"),
    [
        ("write_bytes", errno.ENOSPC, "No space left on device"),
        ("write_bytes", errno.EROFS, "Read-only file system"),
        ("replace", errno.EACCES, "The file is being used by another process"),
    ],
)
def test_a_failed_write_names_its_cause_and_loses_nothing(job, monkeypatch, step, code, cause):
    def fail(path, _):
        path.write_text("half a fi")
        raise OSError(code, cause)

    path = send(job)
    job.type(1, "later")
    files = {file: file.read_bytes() for file in path.parent.iterdir()}
    with monkeypatch.context() as patch, pytest.raises(UserError, match=cause):
        patch.setattr(Path, step, fail)
        send(job)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == files
    assert job.has_undelivered_edits
    assert open_path(send(job)).units[1].target == "later"


def test_comments_leave_only_on_request(job, tmp_path):
    job.comment(2, "=SUM(A1) is meant?")
    assert b"is meant" not in prepare(job).written.data
    assert b"is meant" in prepare(job, comments=True).written.data
    write_query_sheet(job.segments, sheet := tmp_path / "queries.xlsx")
    _, cells = openpyxl.load_workbook(sheet).active
    assert [cell.value for cell in cells[2:5]] == ["Source <1/>2", "MT <1/>", "=SUM(A1) is meant?"]
    assert cells[4].data_type == "s"


def test_real_files_come_back_from_the_store_as_they_went_in(shared, store):
    kinds = {
        path.suffix: path for path in sorted((shared / "formats").rglob("*.*")) if path.is_file()
    }
    opened = 0
    for path in kinds.values():
        try:
            units = open_path(path).units
        except UserError:
            continue
        with open_job(store, path) as job:
            assert [segment.unit for segment in job.segments] == list(units)
            assert prepare(job).written.data == path.read_bytes()
        opened += 1
    assert opened >= 5
