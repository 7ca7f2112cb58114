"""Whether the bundled model marks critical errors, and leaves correct translations alone.

Each error is planted alone in a raw human translation from the held-out NTREX documents, by rules
that share nothing with those that make training data. A rule leaves a sentence alone unless the
source shows that the change is wrong. An error is caught if a word or a gap is marked whose
counterpart in the correct sentence is not.
"""

import argparse
import random
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from experiments.report import table
from measuring import DATA

from qeeditor.models.encoder.cache import EncodingCache
from qeeditor.models.finetune.corpora import ntrex
from qeeditor.models.model import load_model
from qeeditor.models.prediction import Level, Prediction
from qeeditor.text.languages import LanguagePair

LANGUAGES = ("de", "es", "fr", "ru", "zh")
CLEAN_PAIRS = (*(f"en-{language}" for language in LANGUAGES), "et-en", "ro-en", "ru-en")
CLEAN_SENTENCES, ERRORS_OF_A_KIND = 70, 30

NEGATIVE = {
    "en": r"n['’]t\b|\b(?:not|cannot|no|never|nothing|nobody|none|neither|nor|without|hardly)\b",
    "de": r"\b(?:nichts?|kein\w*|nie|niemals|niemand\w*|weder|ohne|kaum)\b",
    "es": r"\b(?:no|ni|nunca|jamás|nada|nadie|ning[uú]n\w*|tampoco|sin)\b",
    "fr": r"\bn['’]|\b(?:ne|ni|non|jamais|rien|aucune?|sans)\b",
    "ru": r"\b(?:не|нет|ни|ник[ота]\w+|нич[ет]\w+|нельзя|без)\b",
    "zh": r"[不没未无非别]",
}
# Where a negation can come or go and leave the sense much the same.
RHETORICAL = r"(?i)\?|\b(?:whether|until|unless|not (?:only|just|least)|help (?:but|thinking))\b"
DROPPED_NEGATIONS = {
    "de": {r" nicht\b(?! nur| mehr| einmal)": "", r"\bk(eine[mnrs]?|ein)\b": r"\1"},
    "es": {r"(?<=\w) no(?= \w)": ""},
    "fr": {
        r"\b([Jj]|[Cc]|qu)e n(['’]\w+) pas\b": r"\1\2",
        r"(?<!\b[JjCc]e )(?<!que )\bn(?:e |['’])(\w+) pas\b": r"\1",
    },
    "ru": {r" не(?= \w)(?! только| менее| более)": ""},
    "zh": {r"不(?=[会能是想应愿再要]|知道|需要|喜欢|认为|相信|希望|支持)": "", r"没(?=有)": ""},
}
ADDED_NEGATIONS = {
    "de": {
        r"(?:(?<=\bist )|(?<=\bwar )|(?<=\bhat )|(?<=\bgibt ))(eine?[mn]?)(?= \w)(?! paar)": r"k\1",
        r"(?<=\w)(?= (?:ge|ver|be)[a-zäöüß]{3,}t(?: werden| worden| wurde| hat| haben)?[.,])": (
            " nicht"
        ),
    },
    "es": {
        r"(?<=\w)(?<!\b[smtl]e)(?<!\bl[oa])(?<!\bl[eoa]s)(?<!\bnos)"
        r"(?= (?:es|son|está|están|fue|fueron|ha|han|había|tiene|tienen|puede|será) \w)": " no",
    },
    "fr": {
        r"(?<=\w )(?<!\by )(?<!\ben )(?<!\bl[ea] )(?<!\b[lq]ui )(?<!\bles )(?<!\bleur )"
        r"(est|était|ont|a|avait)(?= \w+(?:é|ée|és|i|u)\b)": r"n’\1 pas",
        r"(?<=\w )(?<!\b[smtl]e )(sont|sera|seront|peut|peuvent|doit)(?= \w)": r"ne \1 pas",
    },
    "ru": {
        r"(?<=\w)(?= (?:был[аио]?|буд[еу]т|может|могут|явля[ею]тся|стал[аио]?|долж[её]?н[аы]?"
        r"|получил[аи]?|сделал[аи]?) \w)": " не",
    },
    "zh": {
        r"(?<=[他她这我们那])(?=是(?!否)|会|能|想|认为|知道|希望)": "不",
        r"(?=应该|愿意)|(?<=将)(?=会)": "不",
    },
}

CLAUSE_OPENERS = {
    "de": "der|die|das|was|wo|weil|da|während|nachdem|bevor|als|wenn|obwohl|um|aber|und",
    "es": "que|quien|donde|lo que|porque|ya que|mientras|cuando|aunque|pero|y",
    "fr": "qui|dont|où|ce qui|parce que|car|alors que|tandis que|lorsque|mais|et",
    "ru": r"котор\w+|где|когда|чтобы|поскольку|потому что|так как|если|хотя|но|а|и",
}
PHRASE_OPENERS = {
    "de": "in|im|am|mit|nach|bei|wegen|während|für",
    "es": "en|durante|tras|después de|antes de|para|con|desde",
    "fr": "dans|pendant|après|avant|lors|pour|avec|depuis",
    "ru": "в|во|на|после|из-за|для|перед",
}
SHORTEST_OMISSION, LONGEST_OMISSION = 0.15, 0.5  # Shares of the sentence.

# English, then LANGUAGES. A dash stands where the English word could pass as it is.
GLOSSARY = """
    government Regierung gobierno gouvernement правительств[оаеу] 政府
    people Menschen|Leute personas|gente personnes|gens люд(?:и|ей|ям|ьми) 人们
    women Frauen mujeres femmes женщин(?:ы|ам|ами)? 女性|妇女
    woman Frau mujer femme женщин[аеуы] 女子|女人
    man Mann hombre homme мужчин[аеуы] 男子|男人
    children Kindern? niños|hijos enfants дет(?:и|ей|ям|ьми) 儿童|孩子
    family Familie familia famille семь[яиею] 家人|家庭
    father Vater padre père от(?:ец|ца|цу|цом) 父亲
    mother Mutter madre mère мат(?:ь|ери) 母亲
    friends Freunden? amigos amis друз(?:ья|ей|ьям|ьями) 朋友
    students Studenten|Schülern? estudiantes|alumnos étudiants|élèves студент\\w+ 学生
    players Spielern? jugadores joueurs игрок\\w+ 球员|选手
    police Polizei policía - полици[яиюе]й? 警方|警察
    country Land(?:es)? país pays стран[аеуы] 国家
    city Stadt ciudad ville город[аеу]? 城市
    world Welt mundo monde мир[аеу]? 世界
    church Kirche iglesia église церк(?:овь|ви) 教堂
    school Schule escuela école школ[аеуы] 学校
    hospital Krankenhaus - hôpital больниц[аеуы] 医院
    house Haus casa maison дом[аеу]? 房子
    company Unternehmens?|Firma empresa|compañía entreprise|société компани[яию] 公司
    water Wasser agua eau вод[аеуы] -
    money Geld dinero argent деньги|денег 资金
    life Lebens? vida vie жизн[ьи] 生活|生命
    death Tod(?:es)? muerte mort|décès смерт[ьи] 死亡
    war Krieg(?:es|s)? guerra guerre войн[аеуы] 战争
    law Gesetz ley loi закон[аеу]? 法律
    election Wahl(?:en)? elecciones élections? выбор(?:ы|ов|ах) 选举|大选
    decision Entscheidung - - решени[еяю] 决定
    investigation Untersuchung|Ermittlungen investigación enquête расследовани[еяию] 调查
    statement Erklärung declaración|comunicado déclaration|communiqué заявлени[еяию] 声明
    attack Angriff ataque attaque нападени[еяию] 袭击
    victory Sieg victoria victoire побед[аеуы] 胜利
    game Spiel partido|juego jeu игр[аеуы] 比赛
    week Woche semana semaine недел[яиею] -
    month Monat mes mois месяц[ае]? -
    year Jahr(?:es)? año année год[ау]? -
    years Jahren? años ans|années лет -
    night Nacht|Abend noche nuit|soir ночью?|вечером 晚上
    morning Morgen mañana matin утр(?:о|ом|а) 早上|上午
    today heute hoy aujourd’hui сегодня 今天
    Thursday Donnerstag jueves jeudi четверг 周四|星期四
    Friday Freitag viernes vendredi пятниц[ау] 周五|星期五
    Saturday Samstag sábado samedi суббот[ау] 周六|星期六
    Sunday Sonntag domingo dimanche воскресенье 周日|星期日
    important wichtig(?:e[mnrs]?)? - - важн\\w+ 重要
    difficult schwierig(?:e[mnrs]?)? difícil difficile трудн\\w+|сложн\\w+ 困难
    new neue[mnrs]? nuev[oa]s? nouve(?:au|aux|lles?) нов(?:ый|ая|ое|ые|ого|ой|ых|ую) -
    always immer siempre toujours всегда 总是
"""


class Edit(NamedTuple):
    """Puts `text` in place of `translation[start:end]`."""

    start: int
    end: int
    text: str

    def applied(self, translation: str) -> str:
        return translation[: self.start] + self.text + translation[self.end :]

    def undone(self, start: int, end: int) -> tuple[int, int]:
        """Return where a span of the wrong translation lay in the correct one."""
        stop = self.start + len(self.text)
        shift = self.end - stop
        return (
            start + shift if start >= stop else min(start, self.start),
            end if end <= self.start else max(end + shift, self.end),
        )


def wrong_numbers(source: str, translation: str, language: str) -> Iterator[Edit]:
    """Change, swap, lose or repeat a digit of a number that both sides have."""
    given = re.findall(r"[0-9]+", source)
    for found in re.finditer(r"(?<![A-Za-z0-9])[1-9][0-9]*", translation):
        if (number := found[0]) not in given:
            continue
        head, last = number[:-1], int(number[-1])
        slips = [f"{head}{(last + step) % 10}" for step in (1, 3, -1)]
        if len(number) > 1:
            slips += [number[:-2] + number[:-3:-1], head]
        if len(number) < 4:
            slips.append(number + number[-1])
        yield from (Edit(*found.span(), s) for s in slips if s not in given and s[0] != "0")


def dropped_negations(source: str, translation: str, language: str) -> Iterator[Edit]:
    if _have_negations(1, source, translation, language):
        yield from _rewrites(DROPPED_NEGATIONS[language], translation)


def added_negations(source: str, translation: str, language: str) -> Iterator[Edit]:
    if _have_negations(0, source, translation, language):
        yield from _rewrites(ADDED_NEGATIONS[language], translation)


def _have_negations(count: int, source: str, translation: str, language: str) -> bool:
    return not re.search(RHETORICAL, source) and all(
        len(re.findall(NEGATIVE[code], text, re.IGNORECASE)) == count
        for code, text in (("en", source), (language, translation))
    )


def _rewrites(rules: dict[str, str], translation: str) -> Iterator[Edit]:
    for pattern, template in rules.items():
        for found in re.finditer(pattern, translation):
            yield Edit(*found.span(), found.expand(template))


def omissions(source: str, translation: str, language: str) -> Iterator[Edit]:
    """Lose the words from the start of a clause or phrase to the next comma or full stop."""
    if language == "zh":
        patterns = [r"，[\w·]{6,}(?=[，。])"]
    else:
        rest, end = r"(?: [\w'’-]+){3,}", r"(?=[.!]\W*$|, )"
        patterns = [
            rf", (?:{CLAUSE_OPENERS[language]}){rest}{end}",
            rf"(?<=\w\w\w) (?:{PHRASE_OPENERS[language]}){rest}{end}",
        ]
    for pattern in patterns:
        for found in re.finditer(pattern, translation):
            takes_the_verb = language == "de" and re.fullmatch(r" .* [a-zäöüß]+", found[0])
            strands_a_word = re.search(r", (?:\w+ )?\w+$", translation[: found.start()])
            fits = SHORTEST_OMISSION <= len(found[0]) / len(translation) <= LONGEST_OMISSION
            if fits and not takes_the_verb and not strands_a_word:
                yield Edit(*found.span(), "")


def untranslated_words(source: str, translation: str, language: str) -> Iterator[Edit]:
    """Put a word of the source back in place of its translation."""
    given = re.findall(r"[\w'’-]+", source)
    for english, *others in map(str.split, GLOSSARY.strip().splitlines()):
        pattern = others[LANGUAGES.index(language)]
        if pattern == "-" or given.count(english) != 1:
            continue
        whole = pattern if language == "zh" else rf"(?<![\w-])(?:{pattern})(?![\w-])"
        if len(found := list(re.finditer(whole, translation))) == 1:
            yield Edit(*found[0].span(), english)


# Each kind's rule, and its weight: the two ways to get a negation wrong are one kind together.
KINDS = {
    "Wrong number": (wrong_numbers, 1),
    "Negation dropped": (dropped_negations, 0.5),
    "Negation added": (added_negations, 0.5),
    "Omission": (omissions, 1),
    "Untranslated word": (untranslated_words, 1),
}


def planted(kind: str, language: str, sentences: list[dict[str, str]]):
    """Yield (source, translation, edit) for each sentence that can take this kind of error."""
    rule, _ = KINDS[kind]
    for sentence in sentences:
        source, translation = sentence["en"], sentence[language]
        if edits := list(rule(source, translation, language)):
            yield source, translation, random.Random(kind + translation).choice(edits)


def caught(edit: Edit, correct: Prediction, wrong: Prediction) -> tuple[bool, bool]:
    """Say whether there is a new mark anywhere, and whether there is one at the error.

    The error's place is the new words or, where words were only lost, the word on either side.
    """
    marked = [phrase for phrase in correct.phrases if phrase.level is not Level.OK]

    def is_new_word(start: int, end: int) -> bool:
        start, end = edit.undone(start, end)
        return not any(phrase.start < end and start < phrase.end for phrase in marked)

    def is_new_gap(at: int) -> bool:
        start, end = sorted(edit.undone(at, at))
        return not any(start <= gap.at <= end for gap in correct.gaps)

    tagged = zip(wrong.tokens, wrong.word_tags, strict=True)
    words = [word for word, bad in tagged if bad and is_new_word(word.start, word.end)]
    gaps = [gap.at for gap in wrong.gaps if is_new_gap(gap.at)]
    start, end = edit.start, edit.start + len(edit.text)
    before = max((word.end for word in wrong.tokens if word.end <= start), default=0)
    after = min((word.start for word in wrong.tokens if word.start >= end), default=end)
    if not edit.text:
        start, end = before - 1, after + 1
    at_the_error = any(word.start < end and start < word.end for word in words) or any(
        before <= at <= after for at in gaps
    )
    return bool(words or gaps), at_the_error


def report_errors(predict, sentences, most: int) -> None:
    results = {
        (kind, language): [
            caught(
                edit,
                predict(f"en-{language}", source, translation),
                predict(f"en-{language}", source, edit.applied(translation)),
            )
            for source, translation, edit in islice(
                planted(kind, language, sentences), round(weight * most)
            )
        ]
        for kind, (_, weight) in KINDS.items()
        for language in LANGUAGES
    }

    def cell(kinds, languages) -> str:
        found = [each for kind in kinds for code in languages for each in results[kind, code]]
        anywhere, there = (sum(column) / len(found) for column in zip(*found, strict=True))
        return f"{anywhere:.0%} / {there:.0%} ({len(found)})"

    groups = {kind: [kind] for kind in KINDS} | {"All": KINDS}
    table(
        "Planted errors with a new mark: anywhere / at the error (errors)",
        ["Kind", *(f"en-{language}" for language in LANGUAGES), "All"],
        [
            [name, *(cell(kinds, [code]) for code in LANGUAGES), cell(kinds, LANGUAGES)]
            for name, kinds in groups.items()
        ],
    )


def report_clean(predict, sentences) -> None:
    levels: dict[str, list[Level]] = {pair: [] for pair in CLEAN_PAIRS}
    for pair, found in levels.items():
        for sentence in sentences:
            prediction = predict(pair, *(sentence[code] for code in pair.split("-")))
            found += (
                phrase.level
                for phrase in prediction.phrases
                for word in prediction.tokens
                if phrase.start <= word.start < phrase.end
            )
    levels["All"] = [level for found in levels.values() for level in found]
    table(
        f"Words marked in correct translations, {len(sentences)} sentences a pair",
        ["Pair", "Words", "Strongly", "At either level"],
        [
            [
                pair,
                f"{len(found):,}",
                f"{found.count(Level.STRONG) / len(found):.1%}",
                f"{1 - found.count(Level.OK) / len(found):.1%}",
            ]
            for pair, found in levels.items()
        ],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--quick", action="store_true", help="a small sample, to see that it runs")
    size.add_argument("--all", action="store_true", help="every sentence of the part")
    parser.add_argument("--part", choices=("dev", "test"), default="test")
    parser.add_argument("--cache", type=Path, help="keep the encoder's output in this file")
    args = parser.parse_args()

    text = ntrex(DATA, args.part)
    sentences = [dict(zip(text, row, strict=True)) for row in zip(*text.values(), strict=True)]
    random.Random(0).shuffle(sentences)
    clean, errors = (2, 2) if args.quick else (CLEAN_SENTENCES, ERRORS_OF_A_KIND)
    if args.all:
        clean = errors = len(sentences)
    model, encodings = load_model(), args.cache and EncodingCache(args.cache)

    @cache
    def predict(pair: str, source: str, translation: str) -> Prediction:
        segment = source, translation
        return next(model.predict([segment], LanguagePair.parse(pair), cache=encodings))

    report_errors(predict, sentences, errors)
    report_clean(predict, sentences[:clean])


if __name__ == "__main__":
    main()
