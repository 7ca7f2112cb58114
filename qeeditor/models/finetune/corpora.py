"""Read the public corpora that the bundled model learns from, each split in two.

The encoder trains on one part. The `held_out` part is for what follows the encoder, and for checks.
"""

import csv
import json
import math
import re
import tarfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from qeeditor.models.encoder.layout import EDIT, ERROR
from qeeditor.models.finetune.samples import UNKNOWN, Sample, Translation
from qeeditor.text.languages import primary_language
from qeeditor.text.tokens import Token, tokenize, words

MLQE_PAIRS = ("en-de", "en-zh", "et-en", "ne-en", "ro-en", "ru-en", "si-en")
NTREX_LANGUAGES = {
    "arb": "ar", "ces": "cs", "deu": "de", "est": "et", "fra": "fr", "ita": "it", "jpn": "ja",
    "kor": "ko", "lav": "lv", "nld": "nl", "pol": "pl", "por": "pt", "ron": "ro", "rus": "ru",
    "spa": "es", "tur": "tr", "ukr": "uk", "zho-CN": "zh",
}  # fmt: skip
SEVERITIES = {"Critical": 1.0, "Major": 1.0, "Minor": 0.5}
_BLOCK = 100  # Neighbouring MLQE-PE segments tend to share their post-editor.


def is_held_out_line(index: int) -> bool:
    """Choose 1,000 of the 7,000 MLQE-PE training segments, in runs of 20."""
    return index // 20 % 7 == 3


def document_part(name: str) -> str:
    """Hold out a quarter of the NTREX and Bio-MQM documents, the same in every language."""
    return {0: "dev", 4: "test"}.get(zlib.crc32(name.encode()) % 8, "train")


def read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8-sig").removesuffix("\n").split("\n")


def mlqe(data: Path, pair: str, part: str, *, held_out: bool = False) -> list[Sample]:
    def column(suffix: str) -> list[str]:
        return read_lines(data / "mlqe-pe" / pair / f"{part}.{suffix}")

    tags = [_labels(line) for line in column("tags")]
    human_scores = [float(line.split("\t")[-2]) for line in column("raw.tsv")[1:]]
    rows = zip(
        column("src"), column("mt"), tags, column("source_tags"), column("hter"),
        human_scores, column("src-mt.alignments"), _strictness(tags), strict=True,
    )  # fmt: skip
    return [
        Sample(
            words(source, tokenized=True), words(mt, tokenized=True), EDIT, labels[1::2],
            labels[0::2], _labels(source_tags), float(hter), score, _links(links), strictness,
        )
        for index, (source, mt, labels, source_tags, hter, score, links, strictness)
        in enumerate(rows)
        if part != "train" or is_held_out_line(index) == held_out
    ]  # fmt: skip


def mlqe_post_edits(data: Path, pair: str, *, held_out: bool = False) -> Iterator[Translation]:
    """Yield the post-edits as correct translations, aligned through the MT words they kept."""
    source_language, target_language = pair.split("-")
    lines = read_lines(data / "mlqe-pe" / pair / "train.pe")
    post_edits = (line for index, line in enumerate(lines) if is_held_out_line(index) == held_out)
    for sample, line in zip(mlqe(data, pair, "train", held_out=held_out), post_edits, strict=True):
        target = words(line, tokenized=True)
        links = [
            (i, target.index(sample.mt[j]))
            for i, j in sample.links
            if j < len(sample.mt) and target.count(sample.mt[j]) == 1
        ]
        yield Translation(sample.source, target, source_language, target_language, links)


def ntrex(data: Path, part: str) -> dict[str, list[str]]:
    """Return the same sentences of `train`, `dev` or `test` in each language, English included."""
    folder = data / "ntrex"
    chosen = [document_part(name) == part for name in read_lines(folder / "DOCUMENT_IDS.tsv")]
    files = {"en": "src.eng"} | {code: f"ref.{name}" for name, code in NTREX_LANGUAGES.items()}
    return {
        language: [
            line
            for line, keep in zip(
                read_lines(folder / f"newstest2019-{name}.txt"), chosen, strict=True
            )
            if keep
        ]
        for language, name in files.items()
    }


def ntrex_translations(data: Path, part: str) -> Iterator[Translation]:
    sentences = ntrex(data, part)
    english = [words(line, "en") for line in sentences.pop("en")]
    for language, lines in sentences.items():
        for source, line in zip(english, lines, strict=True):
            yield Translation(source, words(line, language), "en", language)


def tico(data: Path) -> Iterator[Translation]:
    for path in sorted((data / "tico-19").glob("*.zip")):
        language = primary_language(path.name.removeprefix("en-").removesuffix(".tmx.zip"))
        with zipfile.ZipFile(path) as archive:
            root = etree.fromstring(archive.read(archive.namelist()[0]))
        for unit in root.iter("tu"):
            source, target = (segment.text or "" for segment in unit.iter("seg"))
            yield Translation(words(source, "en"), words(target, language), "en", language)


@dataclass(frozen=True, slots=True)
class ErrorSpan:
    start: int
    end: int
    severity: float
    omission: bool


@dataclass(frozen=True, slots=True)
class Reviewed:
    """A translation with the errors that an expert marked in it."""

    source: str
    mt: str
    pair: str
    source_errors: Sequence[ErrorSpan]
    mt_errors: Sequence[ErrorSpan]
    system: str = ""

    def sample(self) -> Sample:
        source_language, target_language = self.pair.split("-")
        source, mt = tokenize(self.source, source_language), tokenize(self.mt, target_language)
        # Reviewers mark an omission on either side, and never say in which gap it lies.
        omission = any(span.omission for span in (*self.source_errors, *self.mt_errors))
        omitted = [span for span in self.source_errors if span.omission]
        unmarked = UNKNOWN if self.mt_errors else 0.0
        return Sample(
            [token.text for token in source],
            [token.text for token in mt],
            ERROR,
            _severities(mt, [span for span in self.mt_errors if not span.omission], 0.0),
            [UNKNOWN if omission else 0.0] * (len(mt) + 1),
            _severities(source, omitted, unmarked),
        )


def bio_mqm(data: Path, *, held_out: bool = False) -> Iterator[Reviewed]:
    with tarfile.open(data / "bio-mqm" / "bio-mqm.tar.xz") as archive:
        for member in archive:
            found = re.search(r"/(\w\w)2(\w\w)/.*\.json$", member.name)
            lost_its_accents = member.name.endswith("en2es/TMT_run1.json")
            if not found or lost_its_accents or not (file := archive.extractfile(member)):
                continue
            for row in json.load(file):
                if (document_part(row["DOC_ID"]) != "train") == held_out:
                    yield Reviewed(
                        row["source"], row["target"], "-".join(found.groups()),
                        _bio_spans(row["source_errors"]), _bio_spans(row["target_errors"]),
                        row["MT_Engine"],
                    )  # fmt: skip


def ted_mqm(data: Path) -> Iterator[Reviewed]:
    for name, pair in (("ende", "en-de"), ("zhen", "zh-en")):
        errors: dict[tuple[str, ...], dict[str, list[ErrorSpan]]] = {}
        lines = read_lines(data / "ted-mqm" / f"mqm_ted_{name}.tsv")
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            texts = tuple(re.sub("</?v>", "", row[side]) for side in ("source", "target"))
            spans = errors.setdefault(texts, defaultdict(list))
            for side in ("source", "target"):
                if (found := re.search("<v>(.*)</v>", row[side])) and row["severity"] in SEVERITIES:
                    start, severity = found.start(), SEVERITIES[row["severity"]]
                    omission = "Omission" in row["category"]
                    spans[side].append(ErrorSpan(start, start + len(found[1]), severity, omission))
        for (source, mt), spans in errors.items():
            yield Reviewed(source, mt, pair, spans["source"], spans["target"])


def _bio_spans(errors: Iterable[dict[str, str]]) -> list[ErrorSpan]:
    # The corpus's `endIndex` is unreliable.
    return [
        ErrorSpan(
            start := int(error["startIndex"]),
            start + len(error["term"]),
            SEVERITIES[error["severity"]],
            error["error_subcategory"] == "Omission",
        )
        for error in errors
        if error["severity"] in SEVERITIES
    ]


def _severities(tokens: Sequence[Token], spans: Sequence[ErrorSpan], default: float) -> list[float]:
    return [
        max((s.severity for s in spans if s.start < t.end and t.start < s.end), default=default)
        for t in tokens
    ]


def _labels(line: str) -> list[float]:
    return [float(tag == "BAD") for tag in line.split()]


def _links(line: str) -> list[tuple[int, int]]:
    return [(int(i), int(j)) for i, j in re.findall(r"(\d+)-(\d+)", line)]


def _strictness(tags: Sequence[Sequence[float]]) -> list[float]:
    def bad_share(lines: Sequence[Sequence[float]]) -> float:
        labels = [label for line in lines for label in line[1::2]]
        return sum(labels) / len(labels)

    overall = bad_share(tags)
    strictness: list[float] = []
    for start in range(0, len(tags), _BLOCK):
        block = tags[start : start + _BLOCK]
        share = 0.75 * bad_share(block) + 0.25 * overall
        strictness += [math.log(share / (1 - share) * (1 - overall) / overall)] * len(block)
    return strictness
