"""Words as translators count them."""

import regex

from qeeditor.text.markup import strip_tags

_IDEOGRAPH = r"[[\p{Han}\p{Hiragana}\p{Katakana}ー]&&\p{L}]"
_WORD = regex.compile(rf"{_IDEOGRAPH}|[\p{{L}}\p{{N}}][^\s\u200b{_IDEOGRAPH}]*", regex.V1)


def count_words(text: str) -> int:
    """Count what lies between spaces, and in Chinese and Japanese each character."""
    return len(_WORD.findall(strip_tags(text)))
