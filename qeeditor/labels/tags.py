"""Word, gap and source tags and HTER for an example, by the rules of the WMT shared tasks."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import attrgetter

from qeeditor.errors import UserError
from qeeditor.labels.example import AnnotationKind, Example
from qeeditor.labels.spacing import cut_alike
from qeeditor.labels.ter import Alignment, align
from qeeditor.text.spans import Link
from qeeditor.text.tokens import Token, tokenize
from qeeditor.text.tokens import words as words_of

type Tags = tuple[bool, ...]


class Labels:
    """Everything that follows from one example. Each part is worked out when first asked for.

    A person's annotations override a corpus's tags, which override those from the post-edit.
    Only `hter` and `shifted` pay for the search for shifts, unless `shifts` asks that the word
    and gap tags come from it too, as in the 2016 paper.
    """

    def __init__(self, example: Example, *, shifts: bool = False) -> None:
        self.example = example
        self._shifts = shifts

    @cached_property
    def source_tokens(self) -> list[Token]:
        example = self.example
        return tokenize(example.source, example.pair.source, tokenized=example.tokenized)

    @cached_property
    def mt_tokens(self) -> list[Token]:
        example = self.example
        return tokenize(example.mt, example.pair.target, tokenized=example.tokenized)

    @cached_property
    def post_edit_tokens(self) -> list[Token]:
        """Empty without a post-edit. Where only the spacing changed, they are cut as the MT is."""
        example = self.example
        if example.post_edit == example.mt:
            return self.mt_tokens
        tokens = tokenize(example.post_edit or "", example.pair.target, tokenized=example.tokenized)
        return tokens if example.tokenized else cut_alike(self.mt_tokens, tokens)

    @cached_property
    def source_words(self) -> list[str]:
        return [token.text for token in self.source_tokens]

    @cached_property
    def mt_words(self) -> list[str]:
        if self.example.tokenized:
            return words_of(self.example.mt, tokenized=True)
        return [token.text for token in self.mt_tokens]

    @cached_property
    def post_edit_words(self) -> list[str]:
        if self.example.tokenized:
            return words_of(self.example.post_edit or "", tokenized=True)
        return [token.text for token in self.post_edit_tokens]

    @cached_property
    def alignment(self) -> Alignment:
        """The edits without shifts, which the tags come from."""
        return self._align(shifts=False)

    @cached_property
    def shifted(self) -> Alignment:
        """The edits with shifts, which HTER comes from."""
        return self._align(shifts=True)

    @cached_property
    def word_tags(self) -> Tags:
        """A tag for each MT token."""
        return _overridden(self._derived[0], self.human_words)

    @cached_property
    def gap_tags(self) -> Tags:
        """A tag before each MT token and one after the last. All OK unless `knows_gaps`."""
        return _overridden(self._derived[1], self.human_gaps)

    @property
    def knows_gaps(self) -> bool:
        """False for a corpus that labels words only."""
        example = self.example
        return any(
            (example.gap_tags is not None, example.post_edit is not None, example.word_tags is None)
        )

    @cached_property
    def hter(self) -> float:
        """Unless `knows_hter`, the number of BAD tags over the MT's length stands in."""
        if self.example.hter is not None:
            return self.example.hter
        if self.example.post_edit is not None:
            return self.shifted.hter
        return min(1.0, (sum(self.word_tags) + sum(self.gap_tags)) / max(1, len(self.word_tags)))

    @property
    def knows_hter(self) -> bool:
        return self.example.hter is not None or self.example.post_edit is not None

    @property
    def human_words(self) -> dict[int, bool]:
        """The word tags that a person set, by index."""
        return self._human[0]

    @property
    def human_gaps(self) -> dict[int, bool]:
        return self._human[1]

    def source_tags(self, links: Iterable[Link]) -> Tags:
        """Tag as BAD each source word whose translation was substituted or missing.

        `links` align the source with the post-edit or, where there is none, with the MT.
        """
        if self.example.source_tags is not None:
            return self._checked(self.example.source_tags, len(self.source_tokens), "source")
        tags = self.word_tags if self.example.post_edit is None else self._post_edit_tags()
        bad = {source for source, target in links if tags[target]}
        return tuple(index in bad for index in range(len(self.source_tokens)))

    def words_in(self, start: int, end: int) -> range:
        """Return the indexes of the MT tokens that a span of characters touches."""
        return tokens_in(self.mt_tokens, start, end)

    def gap_at(self, offset: int) -> int:
        """Return the index of the gap at a character offset, or just after the word there."""
        return gap_at(self.mt_tokens, offset)

    def span_of(self, words: range) -> tuple[int, int]:
        """Return the characters of some adjacent MT tokens."""
        return self.mt_tokens[words[0]].start, self.mt_tokens[words[-1]].end

    def offset_of(self, gap: int) -> int:
        """Return the character offset of a gap: the end of the word before it."""
        return self.mt_tokens[gap - 1].end if gap else 0

    def missing_words(self) -> dict[int, list[str]]:
        """Return the post-edit's words that belong in each gap, by its index."""
        missing: dict[int, list[str]] = {}
        gap = 0
        for _, mt, post_edit in self.alignment.edits:
            if mt is not None:
                gap = mt + 1
            elif post_edit is not None:
                missing.setdefault(gap, []).append(self.post_edit_words[post_edit])
        return missing

    def _align(self, *, shifts: bool) -> Alignment:
        if self.example.post_edit is None:
            raise self._error("There is no post-edit to align the MT with.")
        try:
            return align(self.mt_words, self.post_edit_words, shifts=shifts)
        except UserError as error:
            raise self._error(str(error)) from None

    @cached_property
    def _derived(self) -> tuple[Sequence[bool], Sequence[bool]]:
        example, length = self.example, len(self.mt_words)
        words, gaps = [False] * length, [False] * (length + 1)
        given = example.word_tags is not None and example.gap_tags is not None
        if not given and example.post_edit not in (None, example.mt):
            alignment = self.shifted if self._shifts else self.alignment
            before, after, gap = self.mt_words, self.post_edit_words, 0
            for _, mt, post_edit in alignment.edits:
                if mt is None:
                    gaps[gap] = True
                else:
                    words[mt] = post_edit is None or before[mt] != after[post_edit]
                    gap = mt + 1
            for shift in alignment.shifts:
                for mt in shift:
                    words[mt] = True
        return (
            words if example.word_tags is None else self._checked(example.word_tags, length, "MT"),
            gaps
            if example.gap_tags is None
            else self._checked(example.gap_tags, length + 1, "gap"),
        )

    @cached_property
    def _human(self) -> tuple[dict[int, bool], dict[int, bool]]:
        """Apply the annotations in order: spans judge words, and empty spans judge gaps."""
        words: dict[int, bool] = {}
        gaps: dict[int, bool] = {}
        for annotation in self.example.annotations:
            bad = annotation.kind is not AnnotationKind.OK
            for start, end in annotation.spans:
                touched = self.words_in(start, end)
                words |= dict.fromkeys(touched, bad)
                if not touched:
                    gaps[self.gap_at(start)] = bad
                elif not bad:
                    gaps |= dict.fromkeys(touched[1:], False)
        return words, gaps

    def _post_edit_tags(self) -> list[bool]:
        """Give each post-edit word the tag of the MT word or the gap that it took the place of."""
        tags, gap = [], 0
        for _, mt, post_edit in self.alignment.edits:
            if post_edit is not None:
                tags.append(self.gap_tags[gap] if mt is None else self.word_tags[mt])
            if mt is not None:
                gap = mt + 1
        return tags

    def _checked(self, tags: Tags, expected: int, kind: str) -> Tags:
        if len(tags) != expected:
            raise self._error(f"There are {len(tags)} {kind} tags where the text needs {expected}.")
        return tags

    def _error(self, message: str) -> UserError:
        return UserError(f"Segment {self.example.id}: {message}" if self.example.id else message)


def _overridden(tags: Sequence[bool], human: dict[int, bool]) -> Tags:
    return tuple(human.get(index, tag) for index, tag in enumerate(tags)) if human else tuple(tags)


def tokens_in(tokens: Sequence[Token], start: int, end: int) -> range:
    first = bisect_right(tokens, start, key=attrgetter("end"))
    return range(first, gap_at(tokens, end) if end > start else first)


def gap_at(tokens: Sequence[Token], offset: int) -> int:
    return bisect_left(tokens, offset, key=attrgetter("start"))


def tag_names(tags: Iterable[bool]) -> list[str]:
    return ["BAD" if tag else "OK" for tag in tags]


def with_gaps(word_tags: Sequence[bool], gap_tags: Sequence[bool]) -> list[bool]:
    """Return `gap word gap … gap`, as in a `.tags` line."""
    tags = [False] * (2 * len(word_tags) + 1)
    tags[::2], tags[1::2] = gap_tags, word_tags
    return tags
