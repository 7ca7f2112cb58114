"""Count what the translator did with some words when the MT had them before."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from qeeditor.assist.advice import History
from qeeditor.assist.suggestions.edits import LONGEST_RULE, Edit, Rewrite, Run, read_edit
from qeeditor.text.tokens import Token, tokenize
from qeeditor.text.tokens import words as words_of

CONFIRMATIONS = 2
RAREST = 0.1
# Only a word's latest segments count. That bounds the work, and lets a habit change.
REMEMBERED = 200


class Tally(NamedTuple):
    made: int
    seen: int


@dataclass(frozen=True, slots=True)
class Habit:
    """A change that was confirmed often enough, at one place in a new MT."""

    start: int
    end: int
    old: str
    rewrite: Rewrite
    overall: Tally
    after_same_word: Tally
    before_same_word: Tally
    streak: int
    """How many of the latest times in a row it was made."""
    run: Run
    new_words: str

    def was_made(self, edit: Edit) -> bool:
        """Whether a post-edit of this same MT makes the change."""
        return _makes(self.rewrite, self.new_words, edit.rewrites.get(self.run, []), edit, self.run)


class _Sighting(NamedTuple):
    edit: Edit
    run: Run


class Habits:
    def __init__(self, language: str) -> None:
        self._language = language
        self._with_word = defaultdict[str, deque[Edit]](lambda: deque(maxlen=REMEMBERED))
        self._rewritten = Counter[tuple[str, ...]]()
        self._by_key: dict[Hashable, Edit] = {}

    def learn(self, key: Hashable, mt: str, post_edit: str) -> None:
        """Take in a confirmed segment, in place of the last one with this key. No tags."""
        self.forget(key)
        edit = self._by_key[key] = read_edit(mt, post_edit, self._language)
        for word in set(edit.keys):
            self._with_word[word].append(edit)
        self._rewritten.update(edit.keys[start:end] for start, end in edit.rewrites)

    def forget(self, key: Hashable) -> None:
        if edit := self._by_key.pop(key, None):
            edit.withdrawn = True

    def find(self, mt: str) -> list[Habit]:
        """Return every habit that applies to the MT. They may overlap."""
        tokens = tokenize(mt, self._language)
        keys = tuple(token.text.lower() for token in tokens)
        return [
            habit
            for start in range(len(keys))
            for end in range(start + 1, min(start + LONGEST_RULE, len(keys)) + 1)
            if keys[start:end] in self._rewritten
            and (habit := self._habit(mt, tokens, keys, (start, end)))
        ]

    def history(self, text: str) -> History | None:
        """Return the history of a phrase or, if it is new, of its most often changed word."""
        words = words_of(text, self._language)
        if whole := self._history(text, words):
            return whole
        parts = (self._history(word, [word]) for word in words if word[0].isalnum())
        changed = [part for part in parts if part and part.changed]
        return max(changed, key=lambda part: part.changed / (part.seen + 1), default=None)

    def _history(self, text: str, words: Sequence[str]) -> History | None:
        if not words or not (seen := list(self._sightings(tuple(map(str.lower, words))))):
            return None
        changed = sum(not edit.changed.keys().isdisjoint(range(*run)) for edit, run in seen)
        became = Counter(
            edit.rewrites[run][0].new.strip()
            for edit, run in seen
            if run in edit.rewrites and run[0] in edit.changed
        )
        usually = next((new for new, count in became.items() if 2 * count > changed), None)
        return History(text, changed, len(seen), usually)

    def _habit(self, mt: str, tokens: list[Token], keys: tuple[str, ...], run: Run) -> Habit | None:
        start, end = run
        first, span = tokens[start].text, (tokens[start].start, tokens[end - 1].end)
        old = mt[slice(*span)]
        seen = list(self._sightings(keys[start:end]))
        touched = sum(at in edit.rewrites or at[0] in edit.changed for edit, at in seen)
        if touched < CONFIRMATIONS:
            return None
        became = [
            [_recased(each, edit.words[at[0]], first) for each in edit.rewrites.get(at, ())]
            for edit, at in seen
        ]
        counts = Counter(each for rewrites in became for each in rewrites if each.new != old)
        if not counts:
            return None
        rewrite = max(counts, key=counts.__getitem__)
        if has_been_made(rewrite.new, mt, span):
            return None
        new_words = f" {' '.join(words_of(rewrite.new, self._language))} "
        outcomes = [
            (edit, at, _makes(rewrite, new_words, rewrites, edit, at))
            for (edit, at), rewrites in zip(seen, became, strict=True)
            if edit.words[at[0]] != rewrite.new
        ]
        makers = {edit for edit, _, made in outcomes if made}
        if len(makers) < max(CONFIRMATIONS, RAREST * len(outcomes)):
            return None
        before, after = keys[start - 1 : start], keys[end : end + 1]
        return Habit(
            *span,
            old,
            rewrite,
            _tally([made for _, _, made in outcomes]),
            _tally([made for edit, (i, _), made in outcomes if edit.keys[i - 1 : i] == before]),
            _tally([made for edit, (_, j), made in outcomes if edit.keys[j : j + 1] == after]),
            next((n for n, (*_, made) in enumerate(outcomes) if not made), len(outcomes)),
            run,
            new_words,
        )

    def _sightings(self, keys: tuple[str, ...]) -> Iterator[_Sighting]:
        """Yield the places where earlier MT had these words, the latest first."""
        for edit in reversed(min((self._with_word.get(key, ()) for key in keys), key=len)):
            start = -1
            for _ in range(0 if edit.withdrawn else edit.keys.count(keys[0])):
                start = edit.keys.index(keys[0], start + 1)
                if edit.keys[start : start + len(keys)] == keys:
                    yield _Sighting(edit, (start, start + len(keys)))


def has_been_made(new: str, text: str, span: tuple[int, int]) -> bool:
    """Whether `new` only adds to the words at `span`, and the text has those additions."""
    old = text[slice(*span)]
    return (new.startswith(old) and text.startswith(new, span[0])) or (
        new.endswith(old) and text.endswith(new, 0, span[1])
    )


def _makes(rewrite: Rewrite, new_words: str, became: list[Rewrite], edit: Edit, run: Run) -> bool:
    """A change also counts where it was part of a larger one."""
    if any(rewrite.new.strip() == each.new.strip() for each in became):
        return True
    return all(new_words in edit.changed.get(place, "") for place in range(*run))


def _tally(made: list[bool]) -> Tally:
    return Tally(sum(made), len(made))


def _recased(rewrite: Rewrite, then: str, now: str) -> Rewrite:
    """Follow the capital that a word gains or loses at the start of a sentence."""
    if then[0].isupper() == now[0].isupper():
        return rewrite
    new = rewrite.new
    return rewrite._replace(
        new=(new[:1].upper() if now[0].isupper() else new[:1].lower()) + new[1:]
    )
