"""Replay jobs in order, and count the suggestions that the post-editor then made.

The gate's weights were fitted on wmt19-en-de `dev` (`--fit`). The report is on `test`.
"""

import argparse
import random
from collections import Counter

from measuring import DATA

from qeeditor.assist.suggestions import gate
from qeeditor.assist.suggestions.edits import read_edit
from qeeditor.assist.suggestions.habits import Habits
from qeeditor.models.model import load_model
from qeeditor.text.languages import LanguagePair

WMT19 = DATA / "wmt19-en-de"
PAIR = LanguagePair("en", "de")
PLANTED_TERMS = 30


def triples(part):
    sides = (WMT19 / f"{part}.{side}" for side in ("src", "mt", "pe"))
    texts = (side.read_text(encoding="utf-8").rstrip("\n").split("\n") for side in sides)
    return list(zip(*texts, strict=True))


def replay(earlier, job):
    """Yield, for each segment of the job, the habits that applied and what was then done."""
    habits = Habits(PAIR.target)
    for key, (_, mt, post_edit) in enumerate(earlier):
        habits.learn(key, mt, post_edit)
    for key, (_, mt, post_edit) in enumerate(job, len(earlier)):
        yield habits.find(mt), read_edit(mt, post_edit, PAIR.target)
        habits.learn(key, mt, post_edit)


def plant(job, *, over_real_edits):
    """Return the job with some of its nouns always changed to other words, and those changes."""
    counts = Counter(word for _, mt, _ in job for word in mt.split()[1:])
    nouns = [w for w, n in counts.items() if n >= 5 and len(w) > 4 and w.isalpha() and w.istitle()]
    chosen = random.Random(0).sample(nouns, min(PLANTED_TERMS, len(nouns)))
    terms = {old: "Neu " * (n % 4 == 0) + old[::-1].title() for n, old in enumerate(chosen)}
    edited = [
        (source, mt, " ".join(terms.get(w, w) for w in (pe if over_real_edits else mt).split()))
        for source, mt, pe in job
    ]
    return edited, terms


def planted_row(job, predictions, *, over_real_edits):
    job, terms = plant(job, over_real_edits=over_real_edits)
    confirmed = Counter()
    due = suggested = shown = right = 0
    for (found, edit), prediction, (*_, post_edit) in zip(
        replay([], job), predictions, job, strict=True
    ):
        chosen = gate.choose(found, prediction)
        changed = [
            (place, word)
            for place, word in enumerate(edit.words)
            if word in terms and terms[word] in post_edit
        ]
        for place, word in changed:
            if confirmed[word] >= 2:
                due += 1
                suggested += any(
                    place in range(*habit.run) and terms[word] in habit.rewrite.new
                    for habit in chosen
                )
        confirmed.update({word for _, word in changed})
        if over_real_edits:
            chosen = [habit for habit in chosen if terms.keys() & habit.old.split()]
        shown += len(chosen)
        right += sum(habit.was_made(edit) for habit in chosen)
    name = "among real edits" if over_real_edits else "alone"
    return f"| Planted terms, {name} | {shown} | {right / shown:.1%} | {suggested / due:.1%} |"


def real_rows(earlier, job, predictions):
    steps = list(zip(replay(earlier, job), predictions, strict=True))
    changed = sum(len(edit.changed) for (_, edit), _ in steps)
    ways = {
        "counts alone (over half the time)": lambda found, _: [
            habit for habit in found if 2 * habit.overall.made > habit.overall.seen
        ],
        "gated, without the model": lambda found, _: gate.choose(found, None),
        "gated, as shipped": gate.choose,
    }
    for name, choose in ways.items():
        shown = right = covered = 0
        for (found, edit), prediction in steps:
            chosen = choose(found, prediction)
            made = [habit for habit in chosen if habit.was_made(edit)]
            shown, right = shown + len(chosen), right + len(made)
            covered += len({place for h in made for place in range(*h.run)} & edit.changed.keys())
        yield (
            f"| Real edits after {len(earlier):,}: {name} | {shown} | {right / max(shown, 1):.1%}"
            f" | {covered / changed:.1%} |"
        )


def fit(earlier, job, predictions):
    from sklearn.linear_model import LogisticRegression

    cases = [
        (gate.evidence(habit, prediction), habit.was_made(edit))
        for (found, edit), prediction in zip(replay(earlier, job), predictions, strict=True)
        for habit in found
    ]
    weights = LogisticRegression(fit_intercept=False).fit(*zip(*cases, strict=True)).coef_[0]
    print(f"WEIGHTS = {tuple(weights.round(2).tolist())}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="less history and a shorter job")
    parser.add_argument("--fit", action="store_true", help="print the gate's weights, from dev")
    args = parser.parse_args()
    earlier = triples("train")[: 3000 if args.quick else None]
    job = triples("dev" if args.fit else "test")[: 400 if args.quick else None]
    predictions = list(load_model().predict(((source, mt) for source, mt, _ in job), PAIR))
    if args.fit:
        fit(earlier, job, predictions)
        return
    print("| Job | Suggestions | Precision | Coverage |\n|---|--:|--:|--:|")
    for over_real_edits in False, True:
        print(planted_row(job, predictions, over_real_edits=over_real_edits))
    print(*real_rows(earlier, job, predictions), sep="\n")
    print(
        "\nCoverage is of a planted term's occurrences after its second confirmation, or of all"
        " the MT words that the post-editor changed."
    )


if __name__ == "__main__":
    main()
