"""JSON lines: each example with all its labels, and where each label came from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from qeeditor.formats.corpora.lines import at_line, text_of
from qeeditor.formats.corpora.records import Record, from_record, read_records, to_record
from qeeditor.formats.document import ReadOptions
from qeeditor.formats.json_line import json_line
from qeeditor.labels.example import Example
from qeeditor.labels.tags import Labels, Tags, tag_names


def write(segments: Sequence[Labels]) -> dict[str, str]:
    return {"": text_of(json_line(labelled_record(labels)) for labels in segments)}


def labelled_record(labels: Labels) -> Record:
    example = labels.example
    record = to_record(example) | {
        "tokens": labels.mt_words,
        "offsets": [(token.start, token.end) for token in labels.mt_tokens],
        "word_tags": tag_names(labels.word_tags),
        "word_origins": _origins(labels.word_tags, example.word_tags, labels.human_words),
    }
    if labels.knows_gaps:
        record["gap_tags"] = tag_names(labels.gap_tags)
        record["gap_origins"] = _origins(labels.gap_tags, example.gap_tags, labels.human_gaps)
    if labels.knows_hter:
        record["hter"] = labels.hter
    if example.post_edit is not None:
        record["post_edit_tokens"] = labels.post_edit_words
        record["edits"] = labels.shifted.edits
        record["shifts"] = labels.shifted.shifts
    return record


def _origins(tags: Tags, given: Tags | None, human: Mapping[int, bool]) -> list[str]:
    if given is None:
        return ["human" if index in human else "derived" for index in range(len(tags))]
    return [
        "corpus" if ours == theirs else "human" for ours, theirs in zip(tags, given, strict=True)
    ]


def recognises(first_lines: Sequence[str]) -> bool:
    """Whether these are labelled records, and not just the rows of a table."""
    return any(line.lstrip().startswith("{") and '"word_tags"' in line for line in first_lines)


def read(path: Path, options: ReadOptions, tokenized: bool) -> Iterator[Example]:
    for number, record in read_records(path, options):
        with at_line(path, number):
            example = from_record({"id": number, "tokenized": tokenized} | record)
            if not example.pair.known:
                example = replace(example, pair=options.languages_or(example.pair))
            labels = Labels(replace(example, id=""))
            tags = labels.word_tags, labels.gap_tags
            # Tags that say no more than the post-edit does stay derived ones.
            bare = replace(example, word_tags=None, gap_tags=None)
            derived = Labels(bare)
            if bare.post_edit is not None and (derived.word_tags, derived.gap_tags) == tags:
                example = bare
        yield example
