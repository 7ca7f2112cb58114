"""Plant errors in correct translations, so that the encoder learns the rare, critical ones."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from qeeditor.models.encoder.layout import ERROR
from qeeditor.models.finetune.samples import UNKNOWN, Sample, Translation

ERRORS_PER_SENTENCE = (0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 3)
NEGATIONS = {
    language: frozenset(negations.split())
    for language, negations in {
        "ar": "لا لم لن ليس ليست عدم ولا ولم",
        "de": "nicht kein keine keinen keiner keinem nie niemals",
        "en": "not no never 't ’t cannot",
        "es": "no nunca jamás tampoco",
        "et": "ei mitte pole",
        "fr": "ne n' n’ pas jamais",
        "hi": "नहीं न",
        "id": "tidak bukan belum tak jangan",
        "it": "non mai",
        "ja": "ない なか ず",
        "ko": "안 못 않았다 않는다 않은 않고 않을",
        "nl": "niet geen nooit",
        "pl": "nie nigdy",
        "pt": "não nunca",
        "ro": "nu niciodată",
        "ru": "не нет никогда",
        "tr": "değil",
        "uk": "не немає ніколи",
        "zh": "不 没有 没 未 并不 无",
    }.items()
}
# Languages that negate with a prefix on the verb.
NEGATIVE_PREFIXES = {"cs": "ne", "lv": "ne", "fa": "ن"}
_CONTRACTED = {"don": "do", "doesn": "does", "didn": "did", "won": "will", "can": "can"}


@dataclass(slots=True)
class _Word:
    text: str
    label: float = 0.0
    gap_before: float = 0.0
    partners: list[_Word] = field(default_factory=list, repr=False)


@dataclass(slots=True)
class _Side:
    """A sentence being spoiled. Its last word stands for the end, and has only a gap."""

    language: str
    words: list[_Word]

    def where(self, test: Callable[[str], bool]) -> list[int]:
        return [i for i, word in enumerate(self.words[:-1]) if not word.label and test(word.text)]

    def negations(self) -> list[int]:
        return self.where(lambda text: text.lower() in NEGATIONS.get(self.language, ()))

    def content(self) -> list[int]:
        shortest = 2 if self.language in {"ja", "ko", "zh"} else 4
        return self.where(lambda text: len(text) >= shortest and text[0].isalpha())

    def drop(self, start: int, end: int) -> None:
        del self.words[start:end]
        self.words[start].gap_before = 1.0

    def drop_negation(self) -> None:
        for index in reversed(self.negations()[: 2 if self.language == "fr" else 1]):
            word = self.words[index]
            if word.text == "cannot":
                word.text, self.words[index + 1].gap_before = "can", 1.0
                continue
            if word.text in {"'t", "’t"} and index:
                verb = self.words[index - 1]
                verb.text = _CONTRACTED.get(verb.text.lower(), verb.text.removesuffix("n"))
            self.drop(index, index + 1)

    def doubt(self) -> None:
        """Withdraw the OK labels: something on this side is affected, but not known what."""
        for word in self.words:
            word.label = word.label or UNKNOWN


class Planter:
    def __init__(self, translations: Sequence[Translation], rng: random.Random) -> None:
        self._rng = rng
        self._sentences: dict[str, list[Sequence[str]]] = defaultdict(list)
        self._lookalikes: dict[tuple[str, bool, str], list[str]] = defaultdict(list)
        for translation in translations:
            language = translation.target_language
            self._sentences[language].append(translation.target)
            self._sentences[translation.source_language].append(translation.source)
            for word in translation.target:
                if len(word) > (1 if language in {"ja", "ko", "zh"} else 3):
                    self._lookalikes[_shape(word, language)].append(word)

    def plant(self, translation: Translation) -> Sample:
        """Return the translation with up to three errors, or none."""
        source = _Side(translation.source_language, [*map(_Word, (*translation.source, ""))])
        target = _Side(translation.target_language, [*map(_Word, (*translation.target, ""))])
        for i, j in translation.links:
            if i < len(translation.source):
                target.words[j].partners.append(source.words[i])
        blamed: list[_Word] = []
        for _ in range(self._rng.choice(ERRORS_PER_SENTENCE)):
            weights = {
                self._wrong_number: 6 * bool(target.where(_has_digit)),
                self._dropped_negation: 14 * bool(source.negations()),
                self._added_negation: 3 * bool(source.negations() and target.negations()),
                self._omitted_words: 3.5,
                self._omitted_clause: 0.5,
                self._added_clause: 0.5,
                self._untranslated: 2,
                self._swapped_word: 2,
            }
            (plant,) = self._rng.choices(list(weights), list(weights.values()))
            blamed += plant(source, target)
        for word in blamed:
            for partner in word.partners:
                partner.label = 1.0
        if not all(word.partners for word in blamed):
            source.doubt()
        return Sample(
            [word.text for word in source.words[:-1]],
            [word.text for word in target.words[:-1]],
            ERROR,
            [word.label for word in target.words[:-1]],
            [word.gap_before for word in target.words],
            [word.label for word in source.words[:-1]],
        )

    # Each error returns the target words whose source words are to blame.

    def _wrong_number(self, source: _Side, target: _Side) -> list[_Word]:
        word = target.words[self._rng.choice(target.where(_has_digit))]
        at = self._rng.choice([i for i, mark in enumerate(word.text) if mark.isdecimal()])
        digit = int(word.text[at])
        zero = ord(word.text[at]) - digit
        other = chr(zero + (digit + self._rng.choice((1, 9, self._rng.randint(1, 9)))) % 10)
        change = self._rng.choice((other, other, other, word.text[at] + other, ""))
        word.partners = [w for w in source.words if _digits(w.text) == _digits(word.text)]
        word.text, word.label = word.text[:at] + change + word.text[at + 1 :] or other, 1.0
        return [word]

    def _dropped_negation(self, source: _Side, target: _Side) -> list[_Word]:
        prefix = NEGATIVE_PREFIXES.get(target.language, "\0")
        verbs = target.where(lambda text: text.startswith(prefix) and len(text) > 4)
        if target.negations():
            target.drop_negation()
        elif len(verbs) == 1:
            verb = target.words[verbs[0]]
            verb.text, verb.label = verb.text.removeprefix(prefix), 1.0
        else:
            return []
        negations = source.negations()
        for index in negations:
            source.words[index].label = 1.0 if len(negations) == 1 else UNKNOWN
        return []

    def _added_negation(self, source: _Side, target: _Side) -> list[_Word]:
        negations = target.negations()
        if len(source.negations()) == 1 and len(negations) <= 1 + (target.language == "fr"):
            source.drop_negation()
            for index in negations:
                target.words[index].label = 1.0
        return []

    def _omitted_words(self, _source: _Side, target: _Side) -> list[_Word]:
        length, content = len(target.words) - 1, target.content()
        if length < 6 or not content:
            return []
        commas = target.where(lambda text: text in {",", "，", "、", "،", ";"})
        stop = length - (not target.words[length - 1].text[0].isalnum())
        style = self._rng.random()
        if commas and style < 0.35:
            start = self._rng.choice([0, *commas, *commas])
            end = next((comma + (not start) for comma in commas if comma > start), stop)
        elif style < 0.5:
            start, end = stop - self._rng.randint(2, length // 2), stop
        else:
            start = self._rng.choice(content)
            end = min(stop, start + self._rng.choice((1, 2, 2, 3, 3, 4, 5, 6)))
        omitted = target.words[start:end]
        if not 0 < len(omitted) < 0.7 * length or any(word.label for word in omitted):
            return []
        target.drop(start, end)
        return omitted

    def _omitted_clause(self, source: _Side, target: _Side) -> list[_Word]:
        """Lengthen the source, where it is known exactly which words have no translation."""
        self._append_clause(source)
        target.words[-1 - _ends_in_mark(target)].gap_before = 1.0
        return []

    def _added_clause(self, _source: _Side, target: _Side) -> list[_Word]:
        self._append_clause(target)
        return []

    def _append_clause(self, side: _Side) -> None:
        other = self._rng.choice(self._sentences[side.language])
        clause = [",", *other[-self._rng.randint(4, 9) : -1]]
        at = len(side.words) - 1 - _ends_in_mark(side)
        side.words[at:at] = [_Word(text, label=1.0) for text in clause]

    def _untranslated(self, source: _Side, target: _Side) -> list[_Word]:
        present = {word.text.lower() for word in target.words}
        originals = [
            i for i in source.content()
            if source.words[i].text.lower() not in present
            and (source.language == "de" or not source.words[i].text[0].isupper())
        ]  # fmt: skip
        if not originals or not (content := target.content()):
            return []
        index = self._rng.choice(originals)
        original = source.words[index]
        place = index / len(source.words) * len(target.words) + self._rng.gauss(0, 2)
        linked = [i for i in content if any(p is original for p in target.words[i].partners)]
        at = min(linked or content, key=lambda i: abs(i - place))
        run = source.words[
            index : min(index + self._rng.choice((1, 1, 1, 2, 3)), len(source.words) - 1)
        ]
        end = min(at + len(run), len(target.words) - 1)
        target.words[at:end] = [
            replace(target.words[at], text=word.text, label=1.0, gap_before=0.0) for word in run
        ]
        original.label = 1.0
        return [] if linked else target.words[at : at + 1]

    def _swapped_word(self, _source: _Side, target: _Side) -> list[_Word]:
        if not (content := target.content()):
            return []
        word = target.words[self._rng.choice(content)]
        other = self._rng.choice(
            self._lookalikes[_shape(word.text, target.language)] or [word.text]
        )
        if other == word.text:
            return []
        word.text, word.label = other, 1.0
        return [word]


def is_negated(translation: Translation) -> bool:
    negations = NEGATIONS.get(translation.source_language, frozenset())
    return not negations.isdisjoint(translation.source)


def _shape(word: str, language: str) -> tuple[str, bool, str]:
    """Words of one shape tend to fit the same slot, so a swap is wrong but still fluent."""
    return language, word[0].isupper(), "" if language in {"ja", "zh"} else word[-2:]


def _ends_in_mark(side: _Side) -> bool:
    return len(side.words) > 1 and not side.words[-2].text[0].isalnum()


def _digits(text: str) -> str:
    return "".join(filter(str.isdecimal, text))


def _has_digit(text: str) -> bool:
    return any(map(str.isdecimal, text))
