"""Fuzzy matches and concordance in a large memory, beside a RapidFuzz scan of every entry.

No public memory is this large, so each entry joins parts of two real sentences. Every part thus
recurs in dozens of entries, which makes it harder than a real one to tell the best match.
"""

import argparse
import random
import statistics
import tempfile
import time
from pathlib import Path

from measuring import DATA
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from qeeditor.assist.memory.concordance import concordance
from qeeditor.assist.memory.imports import add_memory
from qeeditor.assist.memory.matching import Memory
from qeeditor.jobs.scopes import ensure_client
from qeeditor.jobs.store import Store
from qeeditor.text.languages import LanguagePair

CORPORA = {"en": ("wmt19-en-de/train.src", " "), "zh": ("mlqe-pe/en-zh/train.pe", "")}
QUERIES, SCANS = 300, 5


def timed(work, *arguments):
    started = time.perf_counter()
    result = work(*arguments)
    return result, 1000 * (time.perf_counter() - started)


def spliced(sentences, rng):
    one, other = rng.choices(sentences, k=2)
    return one[: rng.randint(3, len(one))] + other[rng.randrange(len(other) - 2) :]


def changed(words, sentences, rng):
    """Replace up to a fifth of the words."""
    words = words.copy()
    for _ in range(rng.randint(1, max(1, len(words) // 5))):
        words[rng.randrange(len(words))] = rng.choice(rng.choice(sentences))
    return words


def scan(query, sources):
    return process.extract(
        query, sources, scorer=Levenshtein.normalized_similarity, score_cutoff=0.6
    )


def measure(language, size, store):
    name, space = CORPORA[language]
    lines = (DATA / name).read_text(encoding="utf-8").split("\n")
    sentences = [words for line in lines if len(words := line.split()) > 5]
    rng = random.Random(0)
    entries = [spliced(sentences, rng) for _ in range(size)]
    sources = [space.join(words) for words in entries]
    wall = store, ensure_client(store, "Benchmark"), LanguagePair(language, "de")
    pairs = ((source, f"{source} {number}") for number, source in enumerate(sources))
    _, importing = timed(list, add_memory(*wall, "memory.tmx", language, pairs))
    memory = Memory(*wall)
    _, loading = timed(list, memory.load())

    chosen = rng.sample(range(size), QUERIES)
    queries = [space.join(changed(entries[number], sentences, rng)) for number in chosen]
    results, times = zip(*(timed(memory.matches, query) for query in queries), strict=True)
    found = sum(
        any(match.source == sources[number] for match in matches)
        for number, matches in zip(chosen, results, strict=True)
    )
    scanning = statistics.median(timed(scan, query, sources)[1] for query in queries[:SCANS])
    _, absent = timed(list, concordance(*wall, "no such phrase"))
    print(
        f"| {language} | {size:,} | {statistics.median(times):.1f} ms"
        f" | {statistics.quantiles(times, n=100)[-1]:.1f} ms | {found / QUERIES:.1%}"
        f" | {scanning:.0f} ms | {absent:.0f} ms | {importing / 1000:.1f} s | {loading:.0f} ms |"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a tenth of the size")
    args = parser.parse_args()
    print(
        "| Source | Entries | Match, median | 99th percentile | Changed entry found"
        " | RapidFuzz scan | Concordance, worst case | Indexing | Opening |"
    )
    print("|---" + "|--:" * 8 + "|")
    for language in CORPORA:
        with tempfile.TemporaryDirectory() as folder, Store(Path(folder)) as store:
            measure(language, 50_000 if args.quick else 500_000, store)


if __name__ == "__main__":
    main()
