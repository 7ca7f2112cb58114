"""Finding one language pair in files that may hold several."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from qeeditor.errors import UserError
from qeeditor.text.languages import LanguagePair, primary_language


def choose_parts(
    stated: Sequence[LanguagePair], wanted: LanguagePair
) -> tuple[LanguagePair, list[bool]]:
    """Return the languages of the parts that are in the job, and for each part whether it is.

    A language on which the parts disagree is unknown, so that the user is asked. If the user's
    pair is that of some parts, then those in other pairs are left out.
    """
    targets = {_normal(pair.target) for pair in stated if _fits(pair.source, wanted.source)}
    chosen = [
        _fits(pair.source, wanted.source)
        and _fits(pair.target, wanted.target)
        and not _is_other_variant(pair.target, wanted.target, targets)
        for pair in stated
    ]
    if not any(chosen):
        chosen = [True] * len(stated)
    pairs = [pair for pair, is_chosen in zip(stated, chosen, strict=True) if is_chosen]
    agreed = LanguagePair(
        agreed_language(pair.source for pair in pairs),
        agreed_language(pair.target for pair in pairs),
    )
    return agreed, chosen


def agreed_language(codes: Iterable[str]) -> str:
    """Return the first code if all that are known are of its language, and else nothing."""
    known = [code for code in codes if code]
    return known[0] if len(set(map(primary_language, known))) == 1 else ""


def closest_language(wanted: str, codes: Sequence[str]) -> int | None:
    """Return the index of `wanted`, else of its bare language, else of another region of it."""
    wanted = _normal(wanted)
    primary = primary_language(wanted)
    normal = [_normal(code) for code in codes]
    for code in (wanted, primary):
        if code in normal:
            return normal.index(code)
    return next((i for i, code in enumerate(normal) if primary_language(code) == primary), None)


@lru_cache(maxsize=1024)
def find_sides(codes: tuple[str, ...], languages: LanguagePair) -> tuple[int | None, int | None]:
    """Return where the source and the target are among an entry's languages."""
    source = closest_language(languages.source, codes)
    target = closest_language(languages.target, codes)
    if source is None or source != target:
        return source, target
    # Two variants of one language, of which this entry has one or has them under other names.
    if _normal(codes[source]) == _normal(languages.target) != _normal(languages.source):
        return closest_language(languages.source, _without(codes, source)), target
    return source, closest_language(languages.target, _without(codes, source))


def rival_variants(wanted: str, entries: Iterable[tuple[str, ...]]) -> set[str]:
    """Return the codes that some entry has beside `wanted`, and so cannot be spellings of it."""
    wanted = _normal(wanted)
    beside = (codes for codes in set(entries) if wanted in map(_normal, codes))
    return {code for codes in beside for code in codes if _normal(code) != wanted}


def nothing_in(name: str, languages: LanguagePair, codes: Iterable[str]) -> UserError:
    listed = ", ".join(sorted({_normal(code) for code in codes if code})) or "none"
    return UserError(f"{name} has no entries in {languages}. Its languages are: {listed}.")


def _without(codes: tuple[str, ...], index: int) -> list[str]:
    return [*codes[:index], "*", *codes[index + 1 :]]


def _normal(code: str) -> str:
    return code.strip().lower().replace("_", "-")


def _fits(stated: str, wanted: str) -> bool:
    return not stated or not wanted or primary_language(stated) == primary_language(wanted)


def _is_other_variant(stated: str, wanted: str, codes: Collection[str]) -> bool:
    """`zh-TW` is not `zh-CN` where there are both, while a bare `zh` may be either."""
    stated, wanted = _normal(stated), _normal(wanted)
    return "-" in stated and "-" in wanted and wanted in codes and stated != wanted
