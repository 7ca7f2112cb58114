"""A post-edited or labelled segment: what labels, corpora and training are made from."""

from dataclasses import dataclass, field
from enum import StrEnum

from qeeditor.text.languages import LanguagePair


class AnnotationKind(StrEnum):
    BAD = "bad"
    OK = "ok"
    OMISSION = "omission"
    REORDERING = "reordering"


@dataclass(frozen=True, slots=True)
class Annotation:
    """A person's judgement, which overrides the labels derived from the post-edit."""

    kind: AnnotationKind
    spans: tuple[tuple[int, int], ...]
    """Code points into the MT without its tags. An omission has one empty span."""
    missing: str = ""


@dataclass(frozen=True, slots=True)
class Highlight:
    """A mark that the translator was shown, in code points into the MT without its tags."""

    start: int
    end: int
    level: str
    p_bad: float


@dataclass(frozen=True, slots=True)
class Example:
    """Texts hold no inline tags. Labels come from `post_edit` unless a corpus gives them."""

    source: str
    mt: str
    post_edit: str | None = None
    pair: LanguagePair = field(default_factory=LanguagePair)
    tokenized: bool = False
    id: str = ""
    job: str = ""
    """Examples with the same value come from one job, and are held out together."""
    word_tags: tuple[bool, ...] | None = None
    """True is BAD, here and everywhere."""
    gap_tags: tuple[bool, ...] | None = None
    source_tags: tuple[bool, ...] | None = None
    hter: float | None = None
    annotations: tuple[Annotation, ...] = ()
    highlights: tuple[Highlight, ...] = ()
    highlighted_by: str = ""
    seconds: float | None = None
