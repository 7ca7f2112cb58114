"""Find Hunspell dictionaries where other programs keep them, and install dropped ones."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from qeeditor.atomic import write_atomically
from qeeditor.errors import UserError
from qeeditor.formats.archives import unpack
from qeeditor.formats.originals import read_bytes
from qeeditor.paths import data_folder
from qeeditor.text.languages import primary_language

SUFFIXES = ".dic", ".aff", ".oxt"
# Where a language's usual region does not repeat its code, as de_DE and fr_FR do.
_USUAL_REGION = {"en": "us", "sv": "se", "ca": "es", "nb": "no"}
_NAMES = {"no": "nb", "arb": "ar", "iw": "he"}
_OF_A_PROFILE = "4/user/uno_packages/cache/uno_packages/*/*"


def own_folder() -> Path:
    return data_folder() / "dictionaries"


def has_spelling(language: str) -> bool:
    """Whether a dictionary is worth looking for. Hunspell has none for Chinese or Japanese."""
    return primary_language(language) not in {"zh", "ja"}


def find_dictionary(language: str, chosen: Sequence[Path] = ()) -> Path | None:
    """Return the best `.dic` file for a language: its own region's, then the usual region's."""
    primary = primary_language(language)
    primary = _NAMES.get(primary, primary)
    regions = [*_subtags(language)[1:], _USUAL_REGION.get(primary, primary)]

    def misfit(path: Path) -> list[bool]:
        subtags = _subtags(path.stem)[1:] or regions[-1:]
        return [region not in subtags for region in regions]

    own = (path for path in _all(chosen) if _subtags(path.stem)[0] == primary)
    return min(
        (path for path in own if path.with_suffix(".aff").is_file()), key=misfit, default=None
    )


def install_dictionary(path: Path) -> list[str]:
    """Copy a `.dic` and `.aff` pair, or those in a LibreOffice extension. Return their names."""
    if path.suffix.lower() == ".oxt":
        members = unpack(path.name, read_bytes(path))
    else:
        beside = (other for other in path.parent.iterdir() if other.stem == path.stem)
        members = {
            file.name: read_bytes(file) for file in beside if file.suffix.lower() in SUFFIXES
        }
    files = {
        (member.stem, member.suffix.lower()): data
        for name, data in members.items()
        if (member := PurePosixPath(name.replace("\\", "/")))
    }
    names = sorted(name for name, suffix in files if suffix == ".dic" and (name, ".aff") in files)
    if not names:
        raise UserError(
            f"{path.name} gives no spelling dictionary. One is a .dic file and an .aff file of"
            " the same name, in one folder or in a LibreOffice extension (.oxt)."
        )
    for name in names:
        if not re.fullmatch(r"[A-Za-z]{2,3}(?:[-_][\w .()-]*)?", name):
            raise UserError(
                f"{name}.dic does not say which language it is for. Name the two files after it,"
                " as in de_DE.dic and de_DE.aff."
            )
        if not re.match(rb"(?:\xef\xbb\xbf)?\s*\d", files[name, ".dic"]):
            raise UserError(f"{name}.dic is not a Hunspell dictionary: it has no word count.")
    own_folder().mkdir(parents=True, exist_ok=True)
    for name in names:
        for suffix in ".dic", ".aff":
            write_atomically(own_folder() / f"{name}{suffix}", files[name, suffix])
    return names


def _subtags(name: str) -> list[str]:
    return re.split(r"[-_ ]", name.lower())


def _all(chosen: Sequence[Path]) -> Iterator[Path]:
    """Yield dictionaries, the user's own before the system's."""
    places = [(folder, inside) for folder in (own_folder(), *chosen) for inside in (".", "*")]
    for folder, inside in (*places, *_system_places()):
        yield from sorted(folder.glob(f"{inside}/*.dic"))


def _system_places() -> Iterator[tuple[Path, str]]:
    home = Path.home()
    for folder in filter(None, os.environ.get("DICPATH", "").split(os.pathsep)):
        yield Path(folder), "."
    if sys.platform == "win32":
        programs = [os.environ.get(name) for name in ("PROGRAMFILES", "PROGRAMFILES(X86)")]
        for folder in filter(None, programs):
            yield Path(folder), "LibreOffice*/share/extensions/dict-*"
        profile = Path(os.environ.get("APPDATA", home)) / "LibreOffice"
    elif sys.platform == "darwin":
        yield home / "Library/Spelling", "."
        yield Path("/Library/Spelling"), "."
        yield Path("/Applications/LibreOffice.app/Contents/Resources/extensions"), "dict-*"
        profile = home / "Library/Application Support/LibreOffice"
    else:
        for share in home / ".local/share", Path("/usr/local/share"), Path("/usr/share"):
            yield from ((share, name) for name in ("hunspell", "myspell", "myspell/dicts"))
        yield Path("/opt"), "libreoffice*/share/extensions/dict-*"
        yield Path("/usr"), "lib*/libreoffice/share/extensions/dict-*"
        profile = home / ".config/libreoffice"
    yield profile, _OF_A_PROFILE
    yield profile, f"{_OF_A_PROFILE}/*"
