"""What the line-based corpus formats share: safe lines, tag names, and languages in file names."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from qeeditor.errors import UserError
from qeeditor.formats.document import ReadOptions
from qeeditor.formats.tables.languagenames import ENGLISH_NAMES
from qeeditor.labels.tags import Tags, tag_names
from qeeditor.text.languages import LanguagePair, is_locale

UNKNOWN_PAIR = "corpus"

_TAGS = {"OK": False, "GOOD": False, "0": False, "BAD": True, "1": True}
_BLANK = re.compile(r"[\s\x00-\x1f\ufeff]")
_BREAK = re.compile(r"[\x00-\x1f\x85\u2028\u2029\ufeff]")
_PAIR_IN_NAME = re.compile(r"(?:^|[-_])([a-z]{2,3})([-_])([a-z]{2,3})(?:-[0-9]+)?$", re.IGNORECASE)


def word_line(words: Iterable[str]) -> str:
    """Join tokens so that any split at white space gives as many back."""
    return " ".join(_BLANK.sub("␣", word) for word in words)


def tag_line(tags: Iterable[bool]) -> str:
    return " ".join(tag_names(tags))


def one_line(text: str) -> str:
    """Turn tabs and all that some reader takes for a line end into spaces. Offsets still hold."""
    return _BREAK.sub(" ", text)


def text_of(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def parse_tags(names: Iterable[str]) -> Tags:
    try:
        return tuple(_TAGS[name.upper()] for name in names)
    except KeyError as error:
        raise UserError(f"“{error.args[0][:40]}” is not a tag. Write OK or BAD.") from None


@contextmanager
def at_line(path: Path, number: int) -> Iterator[None]:
    """Say where an error was met."""
    try:
        yield
    except UserError as error:
        raise UserError(f"{path.name}, line {number}: {error}") from None


def by_pair[T](items: Iterable[T], pair_of: Callable[[T], LanguagePair]) -> dict[str, list[T]]:
    """Group items under the name that the files of their language pair get."""
    groups: dict[str, list[T]] = {}
    for item in items:
        pair = pair_of(item)
        named = re.fullmatch(r"[a-z]{2,8}-[a-z]{2,8}", pair.key)
        groups.setdefault(pair.key if named else UNKNOWN_PAIR, []).append(item)
    return groups


def pair_for(path: Path, options: ReadOptions) -> LanguagePair:
    """Return the user's languages, or those in a name such as `en-de.mt` or `en-de/dev.mt`."""
    for name in (*path.name.split("."), path.absolute().parent.name):
        if (found := _PAIR_IN_NAME.search(name)) and _is_pair(*found.groups()):
            return options.languages_or(LanguagePair(found[1].lower(), found[3].lower()))
    return options.languages


def _is_pair(source: str, joint: str, target: str) -> bool:
    """`en-lb` is one, though only English has a name here. `my_qe` and `fr-CA` are not."""
    known = sum(code.lower() in ENGLISH_NAMES for code in (source, target))
    is_plain = joint == "-" and len(source) == len(target) == 2
    return known >= 2 - is_plain and not is_locale(source, target)


def beside(path: Path, old_suffix: str, new_suffix: str) -> Path:
    return path.with_name(path.name[: len(path.name) - len(old_suffix)] + new_suffix)
