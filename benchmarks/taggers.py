"""Measure the shipped taggers and chunkers on the treebanks' test sets, or rebuild them first."""

import argparse

from measuring import DATA

from qeeditor.labels.metrics import phrase_statistics, score, strict_f1
from qeeditor.phrases.chunk import LANGUAGES, TAGGERS, Chunker, load_chunker
from qeeditor.phrases.cuts import from_starts
from qeeditor.phrases.treebank import TreebankWord, read_treebank


def sentences(language: str, *, test: bool) -> list[list[TreebankWord]]:
    """PUD has only a test file, and is used for training, with the other treebank's dev file."""
    return [
        sentence
        for path in sorted((DATA / "ud").glob(f"{language}_*.conllu.xz"))
        if ("-test" in path.name and "_pud" not in path.name) == test
        for sentence in read_treebank(path, language)
    ]


def measure(language: str) -> str:
    chunker, right, total, reference, predicted = load_chunker(language), 0, 0, [], []
    for sentence in sentences(language, test=True):
        words, tags, opens = zip(*sentence, strict=True)
        right += sum(a == b for a, b in zip(tags, chunker.parts_of_speech(words), strict=True))
        total += len(words)
        reference.append(from_starts((at for at, flag in enumerate(opens) if flag), len(words)))
        predicted.append(chunker.chunks(words))
    f1 = score(strict_f1, phrase_statistics(reference, predicted))
    length = total / sum(map(len, predicted))
    return f"| {language} | {total:,} | {100 * right / total:.1f} | {100 * f1:.1f} | {length:.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rebuild", action="store_true", help="retrain resources/taggers")
    parser.add_argument("--quick", action="store_true", help="English only")
    args = parser.parse_args()
    print(
        "| Language | Test words | Tag accuracy | Chunk F1 | Words a chunk |\n|---|--:|--:|--:|--:|"
    )
    for language in ("en",) if args.quick else LANGUAGES:
        if args.rebuild:
            Chunker.train(sentences(language, test=False)).save(TAGGERS, language)
        print(measure(language), flush=True)


if __name__ == "__main__":
    main()
