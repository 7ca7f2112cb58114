"""Export examples as a corpus. The window, the command line and scripts all come through here."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import batched
from pathlib import Path
from typing import TYPE_CHECKING

from qeeditor.errors import UserError
from qeeditor.formats.corpora import brat, handoff, jsonl, mlqe, tmx, wmt23, wmt_phrases
from qeeditor.formats.corpora.kinds import CorpusFormat
from qeeditor.formats.corpora.pooling import Pool
from qeeditor.formats.corpora.saving import save
from qeeditor.formats.inputs import Input
from qeeditor.jobs.catalog import JobInfo, list_jobs
from qeeditor.jobs.examples import job_examples, scope_examples
from qeeditor.jobs.opening import find_owner
from qeeditor.jobs.scopes import Scope, require_client
from qeeditor.jobs.store import FILE_NAME, Store
from qeeditor.jobs.training_data import NoExamples, read_examples
from qeeditor.labels.example import Example
from qeeditor.labels.phrases import Labelling
from qeeditor.labels.tags import Labels
from qeeditor.paths import data_folder
from qeeditor.phrases.kinds import Segmentation
from qeeditor.reporting import Report
from qeeditor.text.languages import LanguagePair
from qeeditor.text.spans import Link

# The models are imported late: most formats need none, and the window imports this module.
if TYPE_CHECKING:
    from qeeditor.models.encoder.cache import EncodingCache


@dataclass(frozen=True, slots=True)
class ExportOptions:
    format: CorpusFormat = CorpusFormat.JSONL
    segmentation: Segmentation = Segmentation.EDIT
    labelling: Labelling = Labelling.SUPER_PESSIMISTIC
    shifts: bool = False
    """Take word and gap tags from the alignment with shifts."""
    editing_time: bool = False
    model: Path | None = None
    """The one whose scores cut the phrases, if not the bundled one."""


def export(
    examples: Iterable[Example],
    path: Path,
    options: ExportOptions,
    *,
    cache: EncodingCache | None = None,
    report: Report = lambda step, share: None,
) -> None:
    """Write a corpus to `path`: a file, or a folder for the formats that have several."""
    save(corpus_files(examples, options, cache=cache, report=report), path)


def corpus_files(
    examples: Iterable[Example],
    options: ExportOptions,
    *,
    cache: EncodingCache | None = None,
    report: Report = lambda step, share: None,
) -> dict[str, str]:
    """Return the text of each file by its name. A format's main file, if it has one, has none."""
    examples = [each if options.editing_time else replace(each, seconds=None) for each in examples]
    if options.format is CorpusFormat.HANDOFF:
        return handoff.write(examples)
    corpus = [Labels(example, shifts=options.shifts) for example in examples]
    match options.format:
        case CorpusFormat.JSONL:
            return jsonl.write(corpus)
        case CorpusFormat.SPANS:
            return wmt23.write(corpus)
        case CorpusFormat.BRAT:
            return brat.write(corpus)
        case CorpusFormat.TMX:
            return tmx.write(corpus)
        case CorpusFormat.MLQE_PE:
            links = _links(corpus, cache, report, post_edits=True)
            return mlqe.write([mlqe.Aligned(*each) for each in links])
        case CorpusFormat.PHRASES:
            from qeeditor.models.cutting import cut_corpus

            cuts = cut_corpus(corpus, options.segmentation, options.model)
            links = _links(corpus, cache, report, post_edits=False)
            phrased = [
                wmt_phrases.Phrased(labels, phrases, mt_links)
                for (labels, mt_links, _), phrases in zip(links, cuts, strict=True)
            ]
            return wmt_phrases.write(phrased, options.labelling)


def stored_examples(store: Store, owner: JobInfo | Scope, pair: LanguagePair | None = None) -> Pool:
    """Return the examples of a job, or of a client in one language pair or all."""
    if isinstance(owner, Scope):
        name, selection = owner.client, scope_examples(store, owner, pair)
    else:
        name, selection = owner.name, job_examples(store, owner)
    pool = Pool(selection.examples)
    pool.left_out.update(selection.left_out)
    if not pool.examples:
        raise UserError(
            " ".join([f"{name} has nothing to export: confirm some segments first.", *pool.notes()])
        )
    return pool


def examples_of_client(name: str, pair: LanguagePair | None = None) -> Pool:
    with Store() as store:
        return stored_examples(store, require_client(store, name), pair)


def examples_of_files(inputs: Sequence[Input]) -> tuple[Pool, bool]:
    """Return the examples of the files' jobs, and True; or else those in the files themselves."""
    if (data_folder() / FILE_NAME).is_file():
        with Store() as store:
            jobs = [_job_of(store, given) for given in inputs]
            if known := {job.id: job for job in jobs if job and all(jobs)}:
                pools = [stored_examples(store, job) for job in known.values()]
                examples = [example for pool in pools for example in pool.examples]
                return Pool(examples, sum((pool.left_out for pool in pools), Counter())), True
    try:
        return read_examples(inputs), False
    except NoExamples as error:
        raise UserError(f"{inputs[0].path.name} belongs to no job of the editor. {error}") from None


def _job_of(store: Store, given: Input) -> JobInfo | None:
    exists = given.path.exists()  # A corpus may be named without its suffixes.
    return find_owner(store, given.load(), given.options) if exists else None


def export_stored(
    post: Callable[[tuple[str, float]], None],
    store: Store,
    owner: JobInfo | Scope,
    path: Path,
    options: ExportOptions,
) -> tuple[int, list[str]]:
    """Export a job or a client, as work for a child process. Return how many, and the notes."""
    from qeeditor.models.encoder.cache import EncodingCache

    _refuse_clients_file(store, path)
    pool = stored_examples(store, owner)
    export(pool.examples, path, options, cache=EncodingCache(), report=lambda *news: post(news))
    return len(pool.examples), pool.notes()


def _refuse_clients_file(store: Store, path: Path) -> None:
    """A corpus must not take the place of a job's original or its delivery."""
    for job in list_jobs(store):
        if path.resolve() in {each.resolve() for each in (job.path, job.delivered_to) if each}:
            raise UserError(f"{path} is a file of the job “{job.name}”. Choose another name.")


def suggested_name(job: JobInfo, corpus_format: CorpusFormat, whole_client: bool) -> str:
    name = re.sub(r"[^\w -]+", "_", job.scope.client or "") if whole_client else job.path.stem
    ending = f"labels{corpus_format.suffix}" if corpus_format.suffix else corpus_format
    return f"{name}.{ending}"


def _links(
    corpus: Sequence[Labels], cache: EncodingCache | None, report: Report, *, post_edits: bool
) -> Iterator[tuple[Labels, list[Link], list[Link]]]:
    """Align each source with its MT and, where that decides a source tag, with its post-edit."""
    from qeeditor.models.encoder.runtime import load_encoder
    from qeeditor.models.model import SEGMENTS_AT_ONCE

    encoder = load_encoder()
    for number, batch in enumerate(batched(corpus, SEGMENTS_AT_ONCE, strict=False)):
        report("Aligning words", number * SEGMENTS_AT_ONCE / len(corpus))
        edited = [labels for labels in batch if post_edits and _needs_post_edit_links(labels)]
        texts = [(labels.source_words, labels.mt_words) for labels in batch]
        texts += [(labels.source_words, labels.post_edit_words) for labels in edited]
        links = [encoding.links for encoding in encoder.encode_all(texts, cache)]
        with_post_edit = dict(zip(edited, links[len(batch) :], strict=True))
        for labels, with_mt in zip(batch, links, strict=False):
            yield labels, with_mt, with_post_edit.get(labels, [])


def _needs_post_edit_links(labels: Labels) -> bool:
    has_errors = any(labels.word_tags) or any(labels.gap_tags)
    return has_errors and bool(labels.post_edit_words) and labels.example.source_tags is None
