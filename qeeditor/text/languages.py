"""Language codes and pairs."""

import re
from dataclasses import dataclass
from typing import Self

from qeeditor.errors import UserError

_CODE = re.compile(r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{1,8})*")
_RIGHT_TO_LEFT = frozenset(
    {"ar", "arb", "ckb", "dv", "fa", "he", "iw", "ks", "prs", "ps", "sd", "syr", "ug", "ur", "yi"}
)


def primary_language(code: str) -> str:
    """Return `pt` for `pt-BR`, `PT_br` or `pt`."""
    return code.replace("_", "-").partition("-")[0].strip().lower()


def is_locale(first: str, second: str) -> bool:
    """Tell `fr-CA`, one language with its region, from the pairs `fr-ca` and `FR-CA`."""
    return first.islower() and second.isupper()


def is_right_to_left(code: str) -> bool:
    subtags = code.replace("_", "-").lower().split("-")
    if scripts := {subtag for subtag in subtags[1:] if len(subtag) == 4}:
        return bool(scripts & {"arab", "hebr"})
    return subtags[0] in _RIGHT_TO_LEFT


@dataclass(frozen=True, slots=True)
class LanguagePair:
    """Two codes as the user or the file wrote them. An unknown language is the empty string."""

    source: str = ""
    target: str = ""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `en-de`, or `en-US:pt-BR` where there are regions."""
        codes = [code.strip() for code in text.split(":" if ":" in text else "-")]
        is_two = len(codes) == 2 and (":" in text or not is_locale(*codes))
        if not is_two or not all(_CODE.fullmatch(code) for code in codes):
            raise UserError(
                f"“{text}” is not a language pair. Write en-de, or en-US:pt-BR with regions."
            )
        return cls(*codes)

    @property
    def known(self) -> bool:
        return bool(self.source and self.target)

    @property
    def key(self) -> str:
        """What models and memories are filed under: `en-us:de` and `en-US:de-DE` give `en-de`."""
        return f"{primary_language(self.source)}-{primary_language(self.target)}"

    def __str__(self) -> str:
        plain = self.source.isalpha() and self.target.isalpha()
        plain = plain and not is_locale(self.source, self.target)
        return f"{self.source}{'-' if plain else ':'}{self.target}"
