"""Decide which habits are worth suggesting, from their counts and the model's doubt."""

import math
from collections.abc import Iterable

from qeeditor.assist.suggestions.habits import Habit, Tally
from qeeditor.models.prediction import Prediction

LEAST_CHANCE = 0.5
SETTLED_SHARE, SETTLED_STREAK = 0.75, 3
# A logistic regression on `evidence`. `benchmarks/suggestions.py --fit` prints them.
WEIGHTS = (-0.37, -0.55, 0.86, 0.95, 0.15)
_PRIOR, _PRIOR_WEIGHT = 0.2, 2
_NO_OPINION = 0.2


def choose(habits: Iterable[Habit], prediction: Prediction | None) -> list[Habit]:
    """Return the habits to show, from left to right. Of two that overlap, the likelier wins."""
    rated = [(chance(habit, prediction), habit) for habit in habits]
    shown = [each for each in rated if each[0] >= LEAST_CHANCE or is_settled_term(each[1])]
    chosen: list[Habit] = []
    for _, habit in sorted(shown, key=_rank, reverse=True):
        if all(habit.end <= other.start or other.end <= habit.start for other in chosen):
            chosen.append(habit)
    return sorted(chosen, key=lambda habit: habit.start)


def is_settled_term(habit: Habit) -> bool:
    """Whether a wording is nearly always replaced, or has been lately.

    That needs no doubt from the model, which cannot know which of two good terms a client wants.
    """
    made, seen = habit.overall
    letters = sum(map(str.isalpha, habit.old))
    lately = habit.streak >= SETTLED_STREAK and letters >= 4
    return bool(letters and habit.rewrite.new.strip()) and (lately or made >= SETTLED_SHARE * seen)


def chance(habit: Habit, prediction: Prediction | None) -> float:
    """Return the probability that the translator makes exactly this change here."""
    return 1 / (1 + math.exp(-math.sumprod(WEIGHTS, evidence(habit, prediction))))


def evidence(habit: Habit, prediction: Prediction | None) -> tuple[float, ...]:
    phrases = prediction.phrases if prediction else ()
    doubts = (each.p_bad for each in phrases if each.start < habit.end and habit.start < each.end)
    rate = _smoothed(habit.overall, _PRIOR)
    return (
        1.0,
        _logit(rate),
        _logit(_smoothed(habit.after_same_word, rate)),
        _logit(_smoothed(habit.before_same_word, rate)),
        _logit(max(doubts, default=_NO_OPINION)),
    )


def _rank(rated: tuple[float, Habit]) -> tuple[bool, int, float]:
    """A settled phrase comes before its own words, so that one key makes the whole change."""
    probability, habit = rated
    settled = is_settled_term(habit)
    return settled, (habit.end - habit.start) * settled, probability


def _smoothed(tally: Tally, prior: float) -> float:
    return (tally.made + prior * _PRIOR_WEIGHT) / (tally.seen + _PRIOR_WEIGHT)


def _logit(p: float) -> float:
    p = min(max(p, 0.01), 0.99)
    return math.log(p / (1 - p))
