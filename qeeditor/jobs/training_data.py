"""Turn whatever the user gives as finished work into examples. The store is not involved.

That is line files with post-edits or tags, a labelled corpus, hand-off files, a table or an MXLIFF
job that keeps its raw MT, an MT file with its post-edited twin, or folders of any of these.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from qeeditor.errors import UserError
from qeeditor.formats.corpora import mlqe
from qeeditor.formats.corpora.finding import Corpus, find_corpus, refuse_mixed_parts
from qeeditor.formats.corpora.pooling import Pool
from qeeditor.formats.document import Document, State
from qeeditor.formats.inputs import Input, LineFiles
from qeeditor.formats.limits import check_members
from qeeditor.formats.originals import Original
from qeeditor.formats.registry import format_of
from qeeditor.jobs import twins
from qeeditor.jobs.examples import LeftOut, to_example, why_left_out
from qeeditor.jobs.segment import Segment
from qeeditor.jobs.twins import Opened
from qeeditor.labels.example import Example, fingerprint
from qeeditor.labels.tags import Labels
from qeeditor.labels.ter import MAX_WORDS

UNFINISHED = "not finished"
TOO_LONG = f"of over {MAX_WORDS:,} words"


class NoExamples(UserError):
    """The inputs could be read, and hold no finished work."""


def read_examples(inputs: Iterable[Input | Path]) -> Pool:
    """Return the examples in all the inputs, each once, or raise `NoExamples`.

    Where inputs disagree on a segment the later one wins, and the pool lists the conflict.
    """
    pool, files = Pool(), list[Opened]()
    found: list[tuple[int, Path, list[Example]]] = []
    for number, given in enumerate(map(_as_input, inputs)):
        corpora, opened = _gather(given, number, pool)
        found += [(number, path, list(examples)) for path, examples in corpora]
        files += opened
    for versions in twins.versions_of_each_file(files):
        for file, segments in _finished_versions(versions, pool):
            found.append((file.given_as, file.path, list(_by_the_rule(file, segments, pool))))
    for _, path, examples in sorted(found, key=lambda each: each[0]):
        pool.add(str(path), _usable(examples, pool))
    if not pool.examples:
        raise NoExamples(
            " ".join(["There is no finished work to take labels from.", *pool.notes()])
        )
    return pool


def every_segment(inputs: Sequence[Input | Path]) -> Iterator[Example]:
    """Stream one input, or an MT file and its twin, with nothing left out and the file's own ids.

    A segment that has not been post-edited has neither a post-edit nor tags.
    """
    pool, files, read = Pool(), list[Opened](), set[Path]()
    for number, given in enumerate(map(_as_input, inputs)):
        corpora, opened = _gather(given, number, pool)
        files += opened
        for path, examples in corpora:
            if path not in read:  # Each file of a corpus stands for all of it.
                read.add(path)
                yield from examples
    found = bool(read)
    for versions in twins.versions_of_each_file(files):
        for file, segments in _finished_versions(versions, pool):
            found = True
            for segment, finished in segments:
                example = _example(file, segment)
                has_mt = segment.mt or segment.unit.mt == ""
                worked_on = has_mt and (finished or (segment.edited and segment.target))
                post_edit = example.post_edit if worked_on else None
                yield replace(example, id=segment.id, post_edit=post_edit)
    if pool.skipped and not found:
        raise UserError(pool.skipped[0])


def has_labels(example: Example) -> bool:
    return example.post_edit is not None or example.word_tags is not None


def _as_input(given: Input | Path) -> Input:
    return given if isinstance(given, Input) else Input(given)


def _gather(
    given: Input, number: int, pool: Pool
) -> tuple[list[tuple[Path, Iterator[Example]]], list[Opened]]:
    """Return the corpora in one input, and its clients' files, which may still need a twin."""
    if isinstance(given.files, LineFiles):
        return [(given.path, _read_lines(given.files, given))], []
    in_folder = given.files.is_dir()
    corpora: dict[Corpus, None] = {}
    opened = []
    for path in _files_in(given.files) if in_folder else [given.files]:
        if corpus := find_corpus(path, given.options):
            corpora[corpus] = None
        elif not in_folder or format_of(Original(path.name, b"")):
            try:
                document = replace(given, files=path).open()
            except UserError as error:
                if not in_folder:
                    raise
                pool.skipped.append(str(error))
            else:
                opened.append(Opened(path, document, number, given.tokenized))
    refuse_mixed_parts(given.files, list(corpora))
    if not (corpora or opened):
        pool.skipped.append(f"{given.files} holds no corpus and no bilingual file.")
    return [(each.path, each.read(given.options, given.tokenized)) for each in corpora], opened


def _files_in(folder: Path) -> list[Path]:
    def is_visible(path: Path) -> bool:
        return not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)

    files = sorted(path for path in folder.rglob("*") if is_visible(path) and path.is_file())
    check_members(folder.name, len(files))
    return files


def _read_lines(files: LineFiles, given: Input) -> Iterator[Example]:
    if not (files.post_edits or files.tags):
        raise UserError("Labels need post-edits (--pe) or tags (--tags).")
    paths = {".src": files.source, ".mt": files.mt, ".pe": files.post_edits, ".tags": files.tags}
    named = {suffix: path for suffix, path in paths.items() if path}
    return mlqe.read_lines(named, given.options, given.tokenized)


def _finished_versions(
    versions: Sequence[Opened], pool: Pool
) -> Iterator[tuple[Opened, Iterable[tuple[Segment, bool]]]]:
    """Yield the post-edited versions of one file, each segment with whether it is finished."""
    plain = [file for file in versions if not file.has_both]
    sent = twins.sent_version(plain) if plain else None
    if sent is None and len(plain) == len(versions):
        pool.skipped.append(
            f"{plain[0].path.name} does not hold both raw MT and finished post-edits. Give the MT "
            "file and its post-edited twin together, or name a table's post-edits with --pe-column."
        )
    for file in versions:
        if file.has_both:
            yield file, _self_contained(file.document)
        elif sent and not twins.is_copy(sent, file):
            yield file, twins.joined(sent.document, file.document)


def _self_contained(document: Document) -> Iterator[tuple[Segment, bool]]:
    for index, unit in enumerate(document.units):
        segment = Segment.untouched(index, unit)
        # Without its raw MT a finished target would pass for MT that needed no edit.
        finished = unit.state is State.CONFIRMED
        yield replace(segment, mt=unit.mt or "") if finished else segment, finished


def _by_the_rule(
    file: Opened, segments: Iterable[tuple[Segment, bool]], pool: Pool
) -> Iterator[Example]:
    for segment, finished in segments:
        if reason := why_left_out(segment, finished=finished):
            pool.left_out[UNFINISHED if reason is LeftOut.UNCONFIRMED else reason] += 1
        else:
            yield _example(file, segment)


def _example(file: Opened, segment: Segment) -> Example:
    return replace(to_example(segment, file.document.languages, ""), tokenized=file.tokenized)


def _usable(examples: Sequence[Example], pool: Pool) -> Iterator[Example]:
    """Yield what can be learned from. Unless they say otherwise, one file's are one job's."""
    job = fingerprint(*(example.source for example in examples))
    for example in examples:
        if not example.mt.strip():
            pool.left_out[LeftOut.NO_MT] += 1
        elif example.word_tags is None and not example.post_edit:
            pool.left_out[UNFINISHED] += 1
        elif _is_too_long(example):
            pool.left_out[TOO_LONG] += 1
        else:
            yield example if example.job else replace(example, job=job)


def _is_too_long(example: Example) -> bool:
    if max(len(example.mt), len(example.post_edit or "")) <= MAX_WORDS:
        return False
    labels = Labels(example)
    return max(len(labels.mt_tokens), len(labels.post_edit_tokens)) > MAX_WORDS
