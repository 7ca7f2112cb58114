"""Where the program's own files and the user's data lie."""

import os
from pathlib import Path

import appdirs

_PACKAGE = Path(__file__).parent
# Inside the package once installed, and beside it in a checkout.
RESOURCES = (
    _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"
)


def data_folder() -> Path:
    """Return the local, never roaming, folder of the store and the personal models."""
    return Path(os.environ.get("QEEDITOR_HOME") or appdirs.user_data_dir("qeeditor", False))
