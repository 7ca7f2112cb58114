"""The icon, and "Open with" entries that leave each file type's default program as it is."""

import sys
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from qeeditor.formats.registry import FILE_FORMATS
from qeeditor.paths import RESOURCES

ICON = RESOURCES / "icons" / "qeeditor.svg"
SUFFIXES = [suffix for known in FILE_FORMATS for suffix in known.suffixes if suffix != ".txt"]


def write_icon(folder: Path) -> Path:
    """Draw the icon in this system's own format."""
    suffix, side = {"win32": ("ico", 256), "darwin": ("icns", 1024)}.get(sys.platform, ("png", 256))
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(side, side))
    path = folder / f"qeeditor.{suffix}"
    if not reader.read().save(str(path)):
        raise OSError(f"Could not draw {path}.")
    return path


def windows_registry() -> str:
    """Return Inno Setup's [Registry] lines. No extension's default value is ever written."""
    return "".join(
        f'Root: HKA; Subkey: "Software\\Classes\\{suffix}\\OpenWithProgids"; ValueType: string; '
        'ValueName: "qeeditor.job"; ValueData: ""; Flags: uninsdeletevalue\n'
        for suffix in SUFFIXES
    )


def info_plist() -> dict[str, Any]:
    kind = {
        "CFBundleTypeName": "Bilingual file",
        "CFBundleTypeExtensions": [suffix.removeprefix(".") for suffix in SUFFIXES],
        "CFBundleTypeRole": "Editor",
        "LSHandlerRank": "Alternate",
    }
    return {"CFBundleDocumentTypes": [kind], "NSHighResolutionCapable": True}
