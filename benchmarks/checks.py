"""Alarms of the exact checks on NTREX's human translations, and planted faults caught.

The translations have slips of their own. A doubled space, a space before a comma or stop, and a
sentence with no end mark are there for anyone to see, so the segments with any other alarm are
also counted apart. Not all of those are false either: some numbers are wrong.

The rules were developed on every other document (`--dev`). The default reports on the rest.
"""

import argparse
import random
import re
import time
from collections import Counter

from measuring import DATA

from qeeditor.assist.checks.finding import CheckKind, Fault
from qeeditor.assist.checks.segment import check_segment
from qeeditor.text.languages import LanguagePair

NTREX = DATA / "ntrex"
LANGUAGES = {
    "arb": "ar", "ces": "cs", "deu": "de", "est": "et", "fra": "fr", "ita": "it", "jpn": "ja",
    "kor": "ko", "lav": "lv", "nld": "nl", "pol": "pl", "por": "pt-PT", "por-BR": "pt-BR",
    "ron": "ro", "rus": "ru", "spa": "es", "tur": "tr", "ukr": "uk", "zho-CN": "zh-CN",
}  # fmt: skip
SLIPS = {Fault.DOUBLE_SPACE, Fault.SPACE_BEFORE, Fault.MISSING_END}


def lines(name):
    return (NTREX / name).read_text(encoding="utf-8-sig").removesuffix("\n").split("\n")


def segments(code, *, dev):
    documents = lines("DOCUMENT_IDS.tsv")
    half = set(list(dict.fromkeys(documents))[not dev :: 2])
    rows = zip(
        documents,
        lines("newstest2019-src.eng.txt"),
        lines(f"newstest2019-ref.{code}.txt"),
        strict=True,
    )
    return [(source, target) for document, source, target in rows if document in half]


def plant(source, target, rng):
    """Yield (name, kind, faulty target) for each fault that fits this segment."""
    if shared := [n for n in re.finditer(r"\d+", target) if n[0] in re.findall(r"\d+", source)]:
        start, end = rng.choice(shared).span()
        digit = str((int(target[end - 1]) + rng.randint(1, 9)) % 10)
        yield "changed digit", CheckKind.NUMBER, target[: end - 1] + digit + target[end:]
        yield "dropped number", CheckKind.NUMBER, target[:start] + target[end:]
    yield "left in English", CheckKind.UNTRANSLATED, source
    if len(words := source.split()) >= 16:
        half = target[: len(target) // 2] + " " + " ".join(words[len(words) // 2 :])
        yield "half left in English", CheckKind.UNTRANSLATED, half
    if inner := list(re.finditer(r"(?<= )[^\W\d]+ ", target)):
        word = rng.choice(inner)
        head, tail = target[: word.start()], target[word.start() :]
        yield "doubled word", CheckKind.REPEATED_WORD, head + word[0] + tail
        yield "doubled space", CheckKind.SPACING, head + " " + tail
    if source.endswith(".") and target.endswith((".", "。")):
        yield "no full stop", CheckKind.END_PUNCTUATION, target[:-1]


def faults(source, target, pair):
    return {finding.fault for finding in check_segment(source, target, pair)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="plant faults in fewer segments")
    parser.add_argument("--dev", action="store_true", help="use the development documents")
    args = parser.parse_args()
    rng = random.Random(0)
    planted, caught = Counter(), Counter()
    total = alarms = others = seconds = 0
    print("| Target | Segments | With an alarm | Not for a plain slip | Commonest |")
    print("|---|--:|--:|--:|---|")
    for code, language in LANGUAGES.items():
        pair, rows = LanguagePair("en", language), segments(code, dev=args.dev)
        started = time.process_time()
        found = [faults(source, target, pair) for source, target in rows]
        seconds += time.process_time() - started
        alarmed, other = sum(map(bool, found)), sum(bool(each - SLIPS) for each in found)
        total, alarms, others = total + len(rows), alarms + alarmed, others + other
        names = Counter(fault.name.lower().replace("_", " ") for each in found for fault in each)
        commonest = sorted(names, key=lambda name: (-names[name], name))[:3]
        detail = ", ".join(f"{name} {names[name]}" for name in commonest)
        shares = f"{alarmed / len(rows):.1%} | {other / len(rows):.1%}"
        print(f"| {language} | {len(rows)} | {shares} | {detail} |")
        clean = [row for row, alarm in zip(rows, found, strict=True) if not alarm]
        for source, target in clean[:: 10 if args.quick else 1]:
            for name, kind, faulty in plant(source, target, rng):
                planted[name] += 1
                caught[name] += any(each.kind is kind for each in faults(source, faulty, pair))
    shares = f"{alarms / total:.1%} | {others / total:.1%}"
    print(f"| All | {total} | {shares} | {total / seconds:,.0f} segments a second |")
    print("\n| Planted fault | Cases | Caught |\n|---|--:|--:|")
    for name, count in planted.items():
        print(f"| {name} | {count} | {caught[name] / count:.1%} |")


if __name__ == "__main__":
    main()
