from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from qeeditor.models.personal.holdout import apart_from, held_out_blocks, source_folds


def lessons(*job_sizes):
    jobs = [str(job) for job, size in enumerate(job_sizes) for _ in range(size)]
    return [SimpleNamespace(job=job, source_key=key) for key, job in enumerate(jobs)]


def test_a_large_job_gives_its_latest_block():
    [block] = held_out_blocks(lessons(4000))
    assert sorted(lesson.source_key for lesson in block) == list(range(3000, 4000))


@given(st.lists(st.integers(1, 40), min_size=2, max_size=10).filter(lambda sizes: sum(sizes) >= 50))
def test_small_work_is_all_held_out_in_turn_and_small_jobs_stay_whole(sizes):
    blocks = held_out_blocks(lessons(*sizes))
    assert sorted(e.source_key for block in blocks for e in block) == list(range(sum(sizes)))
    assert max(map(len, blocks)) <= sum(sizes) / 2 + 1
    for job, size in enumerate(sizes):
        if size <= sum(sizes) / 4:
            assert sum(any(e.job == str(job) for e in block) for block in blocks) == 1


def test_several_translations_of_each_source_leave_something_to_train_on():
    work = lessons(60) * 4
    assert [len(apart_from(block, work)) for block in held_out_blocks(work)] == [180] * 4


def test_a_source_is_never_on_both_sides():
    work = lessons(4)
    work[0].source_key = work[3].source_key
    assert apart_from(work[3:], work) == work[1:3]
    assert source_folds("abcda", 2) == [0, 0, 1, 1, 0]
