"""Mark the window's own strings for translation, and keep users' text from being read as markup.

Write `tr("Open {name}").format(name=name)`: the argument is always a literal, never an f-string.
"""

import gettext
import html

from PySide6.QtCore import QLocale

from qeeditor.paths import RESOURCES
from qeeditor.text.markup import readable

_CATALOGUE = gettext.translation(
    "qeeditor",
    RESOURCES / "locale",
    [language.replace("-", "_") for language in QLocale.system().uiLanguages()],
    fallback=True,
)


def tr(text: str) -> str:
    return _CATALOGUE.gettext(text)


def trn(one: str, many: str, n: int) -> str:
    """Return the right form with `{n}` filled in: `trn("{n} word", "{n} words", 3)`."""
    return _CATALOGUE.ngettext(one, many, n).replace("{n}", number(n))


def number(n: int) -> str:
    """Return `n` with the user's thousands separator."""
    return QLocale().toString(n)


def escaped(text: str) -> str:
    """Return `text` as a piece of rich text, with its inline tags as `<1>`."""
    return html.escape(readable(text)).replace("\n", "<br>")


def tooltip(*lines: str) -> str:
    """Return a tooltip that shows these lines as they are. Qt would otherwise guess at HTML."""
    shown = "<br>".join(escaped(line) for line in lines if line)
    return f"<p style='white-space:pre-wrap'>{shown}</p>" if shown else ""


def menu_text(text: str) -> str:
    """Return `text` for a menu entry, button or tab, where `&` would become a mnemonic."""
    return " ".join(readable(text).split()).replace("&", "&&")


def shortened(name: str, length: int = 60) -> str:
    """Return a file's or a client's name without its middle, if it is too long for one line."""
    half = length // 2
    return name if len(name) <= length else f"{name[:half]}…{name[1 - half :]}"
