"""A job in figures: how much was edited, in what time, and how often the highlights were right."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from qeeditor.errors import UserError
from qeeditor.jobs.catalog import JobInfo, job_info
from qeeditor.jobs.examples import to_example, why_left_out
from qeeditor.jobs.rows import load_segments, to_highlights
from qeeditor.jobs.segment import Segment
from qeeditor.jobs.store import Store
from qeeditor.jobs.word_count import count_words
from qeeditor.labels.diff import Piece, PieceKind, diff
from qeeditor.labels.example import Highlight
from qeeditor.labels.phrases import bad_runs
from qeeditor.labels.tags import Labels
from qeeditor.text.languages import LanguagePair

MOST_CORRECTIONS = 20
_LONGEST_CORRECTION = 60


@dataclass(slots=True)
class Share:
    part: int = 0
    whole: int = 0

    def add(self, part: int, whole: int = 1) -> None:
        self.part += part
        self.whole += whole

    @property
    def value(self) -> float | None:
        return self.part / self.whole if self.whole else None


@dataclass(frozen=True, slots=True)
class Row:
    """Texts hold no inline tags."""

    number: int
    id: str
    source: str
    pieces: Sequence[Piece]
    """From the MT to the target."""
    status: str
    words: int
    hter: float | None
    seconds: float
    comment: str

    @property
    def mt(self) -> str:
        return "".join(piece.before for piece in self.pieces)

    @property
    def target(self) -> str:
        return "".join(piece.after for piece in self.pieces)

    @property
    def edited(self) -> bool:
        return any(piece.kind is not PieceKind.SAME for piece in self.pieces)


@dataclass(slots=True)
class Report:
    """Whatever compares with the MT counts examples only: MT that was confirmed here."""

    job: JobInfo
    rows: list[Row] = field(default_factory=list)
    words: Share = field(default_factory=Share)
    """Source words: those confirmed here, of all that are not locked."""
    edited: Share = field(default_factory=Share)
    hter: Share = field(default_factory=Share)
    """Edits, of the words of the post-edits."""
    right: dict[str, Share] = field(default_factory=lambda: {"strong": Share(), "weak": Share()})
    """Highlights in which a word was edited, of those shown, by level."""
    found: Share = field(default_factory=Share)
    """Edited phrases that a highlight touched, in the segments where highlights were on."""
    changes: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def seconds(self) -> float:
        return sum(row.seconds for row in self.rows)

    @property
    def corrections(self) -> list[tuple[str, str, int]]:
        """The most frequent changes: from what, to what, how often."""
        return [(*change, count) for change, count in self.changes.most_common(MOST_CORRECTIONS)]


def make_report(progress: Callable[[float], object], store: Store, job_id: int) -> Report:
    """Report on a job as it is in the store. `progress` hears the share that is done."""
    job = job_info(store, job_id)
    report = Report(job)
    observed = store.query(
        # No model is named where the highlights were hidden, or had not arrived yet.
        "SELECT seconds, iif(highlighted_by = '', NULL, highlights) FROM segments"
        " WHERE version = ? ORDER BY position",
        (job.version,),
    )
    for segment, (seconds, shown) in zip(load_segments(store, job.version), observed, strict=True):
        if segment.index % 500 == 0:
            progress(segment.index / job.segments)
        highlights = None if shown is None else to_highlights(shown)
        report.rows.append(_add(report, segment, job.pair, seconds, highlights))
    return report


def _add(
    report: Report,
    segment: Segment,
    pair: LanguagePair,
    seconds: float,
    shown: Sequence[Highlight] | None,
) -> Row:
    example = to_example(segment, pair, "")
    pieces = diff(example.mt, example.post_edit or "", pair.target)
    words = count_words(example.source)
    if not segment.locked:
        report.words.add(words * segment.confirmed_here, words)
    reason = why_left_out(segment)
    status = str(reason or "post-edited")
    comment = segment.marks.comment
    row = Row(
        segment.index + 1, segment.id, example.source, pieces, status, words, None, seconds, comment
    )
    if reason:
        return row
    report.edited.add(row.edited)
    changes = ((p.before.strip(), p.after.strip()) for p in pieces if p.kind is PieceKind.CHANGED)
    report.changes.update(each for each in changes if max(map(len, each)) <= _LONGEST_CORRECTION)
    labels = Labels(example)
    try:
        report.hter.add(labels.shifted.cost, len(labels.post_edit_words))
    except UserError:  # Too long to align.
        return row
    if shown is not None:
        _judge_highlights(report, labels, shown)
    return replace(row, hter=labels.hter)


def _judge_highlights(report: Report, labels: Labels, shown: Sequence[Highlight]) -> None:
    marked: set[int] = set()
    for highlight in shown:
        if words := labels.words_in(highlight.start, highlight.end):
            level = report.right.setdefault(highlight.level, Share())
            level.add(any(labels.word_tags[word] for word in words))
            marked.update(words)
    for phrase in bad_runs(labels.word_tags):
        report.found.add(not marked.isdisjoint(phrase))
