"""Keep edits from a model, so that it can be judged on them."""

from collections.abc import Hashable, Sequence
from math import ceil

from qeeditor.models.personal.lessons import Lesson

BLOCKS = 4
ENOUGH_SEGMENTS = 500
LARGEST_BLOCK = 1_500


def source_folds(sources: Sequence[Hashable], count: int) -> list[int]:
    """Give each segment a fold: a run, as new work comes in runs. A source has only one."""
    ranks: dict[Hashable, int] = {}
    order = [ranks.setdefault(source, len(ranks)) for source in sources]
    return [rank * count // len(ranks) for rank in order]


def held_out_blocks(fresh: Sequence[Lesson]) -> list[list[Lesson]]:
    """Return blocks of the latest lessons, each to be scored by a model trained on all the rest.

    One block of a small job could not tell a gain from noise, so earlier ones follow until there
    is enough. A job that fits into a block stays whole.
    """
    # One for each source, or a block could share a source with everything else.
    distinct = {lesson.source_key: lesson for lesson in fresh}
    size = min(ceil(len(distinct) / BLOCKS), LARGEST_BLOCK)
    jobs: dict[str, list[Lesson]] = {}
    for lesson in reversed(distinct.values()):
        jobs.setdefault(lesson.job, []).append(lesson)
    blocks: list[list[Lesson]] = [[]]
    for job in jobs.values():
        for piece in [job] if len(job) <= size else [[lesson] for lesson in job]:
            if len(blocks[-1]) >= size:
                if sum(map(len, blocks)) >= ENOUGH_SEGMENTS:
                    return blocks
                blocks.append([])
            blocks[-1] += piece
    return blocks


def apart_from(block: Sequence[Lesson], lessons: Sequence[Lesson]) -> list[Lesson]:
    """Return the lessons that share no source with the block."""
    sources = {lesson.source_key for lesson in block}
    return [lesson for lesson in lessons if lesson.source_key not in sources]
