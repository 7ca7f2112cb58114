"""An example's errors as whole phrases, which span formats write and phrase scores count."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from qeeditor.labels.example import Annotation, AnnotationKind, Example
from qeeditor.labels.phrases import bad_runs
from qeeditor.labels.tags import Labels


def bad_phrases(labels: Labels) -> list[list[int]]:
    """Return the token indexes of each error: what a person marked as one, or else a BAD run."""
    return list(_grouped(labels).values())


def error_spans(labels: Labels) -> list[Annotation]:
    """Return annotations, in the MT's order, that give exactly the example's word and gap tags."""
    annotations = labels.example.annotations
    open_gaps = {gap for gap, bad in enumerate(labels.gap_tags) if bad}
    errors = []
    for owner, words in _grouped(labels).items():
        spans = [labels.span_of(stretch) for stretch in _stretches(words)]
        if owner >= 0 and annotations[owner].kind is AnnotationKind.REORDERING:
            places = _gaps_of(annotations[owner], labels) & open_gaps
            open_gaps -= places
            spans += [(labels.offset_of(gap),) * 2 for gap in places]
        kind = AnnotationKind.BAD if len(spans) == 1 else AnnotationKind.REORDERING
        errors.append(Annotation(kind, tuple(sorted(spans))))
    missing = _missing_texts(labels) if open_gaps else {}
    for gap in open_gaps:
        at = labels.offset_of(gap)
        errors.append(Annotation(AnnotationKind.OMISSION, ((at, at),), missing.get(gap, "")))
    return sorted(errors, key=lambda error: error.spans)


def labelled_by(example: Example, annotations: Iterable[Annotation]) -> Example:
    """Return the example with these errors and no others, whatever its post-edit says."""
    annotated = replace(example, annotations=tuple(annotations))
    labels = Labels(replace(annotated, post_edit=None))
    return replace(annotated, word_tags=labels.word_tags, gap_tags=labels.gap_tags)


def _grouped(labels: Labels) -> dict[int, list[int]]:
    """Group the BAD words by the index of their annotation, or by a negative number."""
    owners = {
        word: index
        for index, annotation in enumerate(labels.example.annotations)
        for span in annotation.spans
        for word in labels.words_in(*span)
    }
    derived = [bad and word not in owners for word, bad in enumerate(labels.word_tags)]
    for run in bad_runs(derived):
        owners |= dict.fromkeys(run, -1 - run.start)
    groups: dict[int, list[int]] = {}
    for word, bad in enumerate(labels.word_tags):
        if bad:
            groups.setdefault(owners[word], []).append(word)
    return groups


def _stretches(words: list[int]) -> list[range]:
    groups = (list(group) for _, group in groupby(enumerate(words), lambda at: at[1] - at[0]))
    return [range(group[0][1], group[-1][1] + 1) for group in groups]


def _gaps_of(annotation: Annotation, labels: Labels) -> set[int]:
    return {labels.gap_at(span[0]) for span in annotation.spans if not labels.words_in(*span)}


def _missing_texts(labels: Labels) -> dict[int, str]:
    derived = {} if labels.example.post_edit is None else labels.missing_words()
    return {gap: " ".join(words) for gap, words in derived.items()} | {
        gap: annotation.missing
        for annotation in labels.example.annotations
        if annotation.missing
        for gap in _gaps_of(annotation, labels)
    }
