"""False alarms of the exact checks on NTREX's human translations, and planted faults caught.

The rules were developed on every other document (`--dev`). The default reports on the rest.
"""

import argparse
import os
import random
import re
import time
from collections import Counter
from pathlib import Path

from qeeditor.assist.checks.finding import CheckKind
from qeeditor.assist.checks.segment import check_segment
from qeeditor.text.languages import LanguagePair

NTREX = Path(os.environ.get("QEEDITOR_SHARED", "../shared")) / "data" / "ntrex"
LANGUAGES = {
    "arb": "ar", "ces": "cs", "deu": "de", "est": "et", "fra": "fr", "ita": "it", "jpn": "ja",
    "kor": "ko", "lav": "lv", "nld": "nl", "pol": "pl", "por": "pt-PT", "por-BR": "pt-BR",
    "ron": "ro", "rus": "ru", "spa": "es", "tur": "tr", "ukr": "uk", "zho-CN": "zh-CN",
}  # fmt: skip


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


def kinds(source, target, pair):
    return {finding.fault.kind for finding in check_segment(source, target, pair)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="plant faults in fewer segments")
    parser.add_argument("--dev", action="store_true", help="use the development documents")
    args = parser.parse_args()
    rng = random.Random(0)
    planted, caught = Counter(), Counter()
    total = alarms = seconds = 0
    print("| Target | Segments | With an alarm | Commonest kinds |\n|---|--:|--:|---|")
    for code, language in LANGUAGES.items():
        pair, rows = LanguagePair("en", language), segments(code, dev=args.dev)
        started = time.process_time()
        found = [kinds(source, target, pair) for source, target in rows]
        seconds += time.process_time() - started
        alarmed = sum(map(bool, found))
        total, alarms = total + len(rows), alarms + alarmed
        commonest = Counter(kind for segment in found for kind in segment).most_common(3)
        detail = ", ".join(f"{kind} {count}" for kind, count in commonest)
        print(f"| {language} | {len(rows)} | {alarmed / len(rows):.1%} | {detail} |")
        clean = [row for row, alarm in zip(rows, found, strict=True) if not alarm]
        for source, target in clean[:: 10 if args.quick else 1]:
            for name, kind, faulty in plant(source, target, rng):
                planted[name] += 1
                caught[name] += kind in kinds(source, faulty, pair)
    print(f"| All | {total} | {alarms / total:.1%} | {total / seconds:,.0f} segments a second |")
    print("\n| Planted fault | Cases | Caught |\n|---|--:|--:|")
    for name, count in planted.items():
        print(f"| {name} | {count} | {caught[name] / count:.1%} |")


if __name__ == "__main__":
    main()
