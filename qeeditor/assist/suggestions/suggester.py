"""Suggestions for a job's segments, and what the translator makes of them."""

from collections import Counter
from collections.abc import Iterator
from itertools import batched

from qeeditor.assist.advice import History, Suggestion
from qeeditor.assist.suggestions.edits import read_edit
from qeeditor.assist.suggestions.gate import choose
from qeeditor.assist.suggestions.habits import Habit, Habits, has_been_made
from qeeditor.assist.words import digest
from qeeditor.jobs.catalog import JobInfo
from qeeditor.jobs.examples import scope_examples, why_left_out
from qeeditor.jobs.highlights import Follower
from qeeditor.jobs.segment import Segment
from qeeditor.jobs.store import Store
from qeeditor.models.prediction import Prediction
from qeeditor.text.markup import TagOffsets, strip_tags, tags_in
from qeeditor.text.spans import Span

MOST_EXAMPLES = 30_000
LOAD_STEP = 40


class Suggester:
    def __init__(self, store: Store, job: JobInfo) -> None:
        self._store, self._job = store, job
        self._language = job.pair.target
        self._habits = Habits(self._language)
        scope = (job.scope.id,)
        bans = store.query("SELECT key FROM banned_suggestions WHERE scope = ?", scope)
        self._banned = {key for (key,) in bans}
        balances = store.query(
            "SELECT verdicts.key, sum(2 * taken - 1) FROM suggestion_verdicts AS verdicts"
            " JOIN jobs ON jobs.id = job WHERE scope = ? GROUP BY verdicts.key",
            scope,
        )
        self._balance = Counter[str](dict(balances))
        """How much more often each was taken than declined."""

    def load(self) -> Iterator[None]:
        """Learn from the client's other work, in steps. The job's own comes through `follow`."""
        job = self._job
        examples = scope_examples(self._store, job.scope, job.pair, for_learning=True).examples
        others = [each for each in examples if each.job != job.key and each.post_edit]
        for batch in batched(others[-MOST_EXAMPLES:], LOAD_STEP, strict=False):
            for each in batch:
                self._habits.learn((each.job, each.source, each.mt), each.mt, each.post_edit or "")
            yield

    def follow(self, segment: Segment) -> None:
        """Learn from a segment that was confirmed, or unlearn one that no longer is."""
        self._habits.forget(segment.index)
        if self._job.learn and not why_left_out(segment) and segment.target.strip():
            self._habits.learn(segment.index, strip_tags(segment.mt), strip_tags(segment.target))

    def suggest(self, segment: Segment, prediction: Prediction | None) -> list[Suggestion]:
        """Return suggestions for the words of the MT that are still in the target."""
        if segment.done:
            return []
        mt, plain = strip_tags(segment.mt), strip_tags(segment.target)
        follower, offsets = Follower(mt, plain), TagOffsets(segment.target)
        suggestions = []
        for habit in self._shown(self._habits.find(mt), prediction):
            key, new = self._key(habit), habit.rewrite.new
            span = follower.follow((habit.start, habit.end))
            if not span or key in segment.marks.ignored_checks:
                continue
            if has_been_made(new, plain, span):
                continue
            start, end = offsets.to_tagged(*span)
            if not tags_in(segment.target[start:end]):
                start -= habit.rewrite.space_before and segment.target[start - 1 : start].isspace()
                end += habit.rewrite.space_after and segment.target[end : end + 1].isspace()
                suggestions.append(
                    Suggestion(start, end, new, habit.old, new.strip(), *habit.overall, key)
                )
        return suggestions

    def histories(self, segment: Segment, prediction: Prediction | None) -> dict[Span, History]:
        follower = Follower(strip_tags(segment.mt), strip_tags(segment.target))
        offsets = TagOffsets(segment.target)
        return {
            offsets.to_tagged(*span): history
            for phrase in (prediction.phrases if prediction else ())
            if (span := follower.follow((phrase.start, phrase.end)))
            and (history := self._habits.history(phrase.text))
        }

    def judge(self, segment: Segment, prediction: Prediction | None) -> None:
        """Note which suggestions a newly confirmed segment took or declined. Call before `follow`.

        Making the change by hand counts as taking it, which can bring a declined one back.
        """
        self._habits.forget(segment.index)
        mt = strip_tags(segment.mt)
        if why_left_out(segment) or not (habits := self._habits.find(mt)):
            return
        edit = read_edit(mt, strip_tags(segment.target), self._language)
        verdicts = {self._key(habit): False for habit in self._shown(habits, prediction)}
        verdicts |= {self._key(habit): True for habit in habits if habit.was_made(edit)}
        here = self._job.id, segment.id
        with self._store.transaction() as db:
            earlier = db.execute(
                "DELETE FROM suggestion_verdicts WHERE job = ? AND segment_id = ?"
                " RETURNING key, taken",
                here,
            ).fetchall()
            db.executemany(
                "INSERT INTO suggestion_verdicts VALUES (?, ?, ?, ?)",
                ((*here, *verdict) for verdict in verdicts.items()),
            )
        self._balance.subtract({key: 2 * taken - 1 for key, taken in earlier})
        self._balance.update({key: 2 * taken - 1 for key, taken in verdicts.items()})

    def ban(self, key: str) -> None:
        sql = "INSERT OR IGNORE INTO banned_suggestions VALUES (?, ?)"
        self._store.execute(sql, (self._job.scope.id, key))
        self._banned.add(key)

    def lift_bans(self) -> int:
        sql = "DELETE FROM banned_suggestions WHERE scope = ?"
        self._banned.clear()
        return self._store.execute(sql, (self._job.scope.id,)).rowcount

    def _shown(self, habits: list[Habit], prediction: Prediction | None) -> list[Habit]:
        def welcome(habit: Habit) -> bool:
            return (key := self._key(habit)) not in self._banned and self._balance[key] >= 0

        return choose(filter(welcome, habits), prediction)

    def _key(self, habit: Habit) -> str:
        return digest(self._job.pair.key, habit.old.lower(), habit.rewrite.new.strip().lower())
