"""Whatever a segment holds, each format stays aligned and reads back with the same labels."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qeeditor.formats.corpora import brat, handoff, jsonl, mlqe, wmt23, wmt_phrases
from qeeditor.formats.corpora.saving import save
from qeeditor.jobs.training_data import every_segment
from qeeditor.labels.example import Annotation, AnnotationKind, Example
from qeeditor.labels.phrases import Labelling
from qeeditor.labels.tags import Labels
from qeeditor.phrases.edit import edit_phrases
from qeeditor.text.languages import LanguagePair

PIECES = [*'ab.,\n\r\t\u00a0\u2028\x85\x0b\u0301😀我"', " ", " ", " || ", "Haus", "<b>", "&"]
texts = st.lists(st.sampled_from(PIECES), max_size=10).map(lambda parts: "".join(parts) + " Ende")
spans = st.tuples(st.integers(0, 5), st.integers(0, 9)).map(lambda span: tuple(sorted(span)))
annotations = st.builds(
    Annotation, st.sampled_from(AnnotationKind), st.lists(spans, min_size=1, max_size=2).map(tuple)
)


def corpora(tokenized):
    examples = st.builds(
        Example,
        texts,
        texts,
        texts,
        st.just(LanguagePair("en", "de")),
        tokenized,
        annotations=st.lists(annotations, max_size=2).map(tuple),
    )
    return st.lists(examples.map(Labels), min_size=1, max_size=3)


def read_back(files):
    with TemporaryDirectory() as folder:
        save(files, Path(folder, "out"))
        return [Labels(example) for example in every_segment([Path(folder, "out")])]


def tags(corpus):
    return [(labels.word_tags, labels.gap_tags) for labels in corpus]


@settings(max_examples=30)
@given(corpora(st.booleans()))
def test_mlqe_pe(corpus):
    files = mlqe.write([mlqe.Aligned(labels, [(0, 0)], [(0, 0)]) for labels in corpus])
    assert {len(text.splitlines()) for text in files.values()} == {len(corpus)}
    for kind, tag_kind, size in (("mt", "tags", (2, 1)), ("src", "source_tags", (1, 0))):
        lines = (files[f"en-de.{name}"].splitlines() for name in (kind, tag_kind))
        for text, names in zip(*lines, strict=True):
            assert len(names.split()) == size[0] * len(text.split()) + size[1]
    again = read_back(files)
    assert tags(again) == tags(corpus)
    assert [each.hter for each in again] == pytest.approx([e.hter for e in corpus], abs=1e-6)
    assert again[0].example.pair.key == "en-de"


@settings(max_examples=30)
@given(corpora(st.booleans()))
def test_phrases(corpus):
    phrased = [wmt_phrases.Phrased(each, edit_phrases(each.word_tags), [(0, 0)]) for each in corpus]
    files = wmt_phrases.write(phrased, Labelling.OPTIMISTIC)
    lines = (files[f"en-de.phrases.{kind}"].splitlines() for kind in ("mt", "tags"))
    for text, names in zip(*lines, strict=True):
        assert len(text.split("||")) == len(names.split())
    again = read_back(files)
    assert [each.word_tags for each in again] == [each.word_tags for each in corpus]
    assert [len(each.source_words) for each in again] == [len(e.source_words) for e in corpus]


@settings(max_examples=30)
@given(corpora(st.booleans()))
def test_json_lines_and_hand_off_files_lose_nothing(corpus):
    for files in (jsonl.write(corpus), handoff.write([each.example for each in corpus])):
        assert len(files[""].splitlines()) <= len(corpus) + 1
        for before, after in zip(corpus, read_back(files), strict=True):
            assert jsonl.labelled_record(after) | {"id": ""} == jsonl.labelled_record(before)


@pytest.mark.parametrize("module", [brat, wmt23])
@given(corpora(st.just(False)))
def test_span_formats(module, corpus):
    assert tags(read_back(module.write(corpus))) == tags(corpus)
