"""A post-edited or labelled segment: what labels, corpora and training are made from."""

import hashlib
import re
from dataclasses import dataclass, field
from enum import StrEnum

from qeeditor.text.languages import LanguagePair
from qeeditor.text.spans import Span

_STABLE_ID = re.compile(r"qe-[0-9a-f]{32}(?:-[0-9]+)*")


class AnnotationKind(StrEnum):
    BAD = "bad"
    OK = "ok"
    OMISSION = "omission"
    REORDERING = "reordering"


@dataclass(frozen=True, slots=True)
class Annotation:
    """A person's judgement, which overrides the labels derived from the post-edit."""

    kind: AnnotationKind
    spans: tuple[Span, ...]
    """Code points into the MT without its tags. A span judges the words that it touches, and an
    empty one its gap: an omission has one, and so has a reordering, where its words belong."""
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


def example_id(segment_id: str, source: str, mt: str) -> str:
    """Return an id that holds no text, and is the same wherever the segment is post-edited.

    An id that came from here is returned as it is.
    """
    if _STABLE_ID.fullmatch(segment_id):
        return segment_id
    return f"qe-{fingerprint(segment_id, source, mt)}"


def fingerprint(*texts: str) -> str:
    data = "\0".join(texts).encode(errors="surrogatepass")
    return hashlib.blake2b(data, digest_size=16).hexdigest()
