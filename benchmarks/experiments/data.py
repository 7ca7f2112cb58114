"""The corpora of the experiments, each split once and for all."""

from typing import NamedTuple

from measuring import DATA

from qeeditor.formats.inputs import Input
from qeeditor.jobs.training_data import every_segment
from qeeditor.labels.example import Example
from qeeditor.labels.tags import Labels
from qeeditor.models.finetune.corpora import ntrex, read_lines, tico
from qeeditor.phrases.decoded import ParallelText
from qeeditor.phrases.segmentation import folded
from qeeditor.text.languages import LanguagePair
from qeeditor.text.tokens import words

EN_ES, FR_EN = LanguagePair("en", "es"), LanguagePair("fr", "en")
QUICK_SEGMENTS = 100
FOLDS = 5


class Split(NamedTuple):
    fit: list[Labels]
    dev: list[Labels]
    test: list[Labels]

    def cut_down(self, quick: bool) -> Split:
        return Split(*(part[:QUICK_SEGMENTS] for part in self)) if quick else self


def wmt14() -> list[Split]:
    """In each split another fifth of the training sources is the dev set, spread as the test's."""
    train, test = (
        [Labels(each) for each in every_segment([DATA / "wmt14-en-es" / f"EN_ES.tgt_ann.{part}"])]
        for part in ("train", "test")
    )
    sources = list(dict.fromkeys(labels.example.source for labels in train))
    return [
        Split(
            [labels for labels in train if labels.example.source not in held_out],
            [labels for labels in train if labels.example.source in held_out],
            test,
        )
        for held_out in (set(sources[fold::FOLDS]) for fold in range(FOLDS))
    ]


def mlqe(pair: str) -> Split:
    """The model chooses its threshold on its training data, so `dev` is not needed."""

    def part(name: str) -> list[Labels]:
        given = Input(DATA / "mlqe-pe" / pair / f"{name}.tags", tokenized=True)
        return [Labels(example) for example in every_segment([given])]

    return Split(part("train"), [], part("test20"))


def lig(*, shifts: bool = False) -> Split:
    """In file order: 9,000, 881 and 1,000. The MT comes lower-cased, so all the text is."""

    def column(name: str) -> list[str]:
        return read_lines(DATA / "lig-fr-en" / name)

    def like_the_mt(text: str, language: str) -> str:
        return " ".join(folded(words(text, language)))

    corpus = [
        Labels(
            Example(like_the_mt(source, "fr"), mt, like_the_mt(post_edit, "en"), FR_EN, True),
            shifts=shifts,
        )
        for source, mt, post_edit in zip(
            column("src-ref-all.fr"), column("tgt-mt-all.en"), column("tgt-pe-all.en"), strict=True
        )
    ]
    return Split(corpus[:9000], corpus[9000:-1000], corpus[-1000:])


def parallel_text(pair: LanguagePair, quick: bool) -> ParallelText:
    """NTREX and TICO-19, 5,068 sentences, where the papers had Europarl's two million."""
    foreign = pair.target if pair.source == "en" else pair.source
    text = [
        (words(english, "en"), words(other, foreign))
        for part in (ntrex(DATA, name) for name in ("train", "dev", "test"))
        for english, other in zip(part["en"], part[foreign], strict=True)
    ]
    if quick:
        text = text[:QUICK_SEGMENTS]
    else:
        text += [
            (each.source, each.target) for each in tico(DATA) if each.target_language == foreign
        ]
    return text if pair.source == "en" else [(other, english) for english, other in text]
