"""Name the Linux packages that Qt lacks. Qt itself would abort with advice about plugins."""

import ctypes
import os
import platform
import sys
from contextlib import suppress

from qeeditor.errors import UserError

# Each library's package on Debian and Ubuntu. dnf and zypper take the library's own name.
CORE = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
PLATFORMS = {
    "xcb": {
        "libX11-xcb.so.1": "libx11-xcb1",
        "libxcb-cursor.so.0": "libxcb-cursor0",
        "libxcb-icccm.so.4": "libxcb-icccm4",
        "libxcb-image.so.0": "libxcb-image0",
        "libxcb-keysyms.so.1": "libxcb-keysyms1",
        "libxcb-randr.so.0": "libxcb-randr0",
        "libxcb-render-util.so.0": "libxcb-render-util0",
        "libxcb-shape.so.0": "libxcb-shape0",
        "libxcb-sync.so.1": "libxcb-sync1",
        "libxcb-xfixes.so.0": "libxcb-xfixes0",
        "libxcb-xkb.so.1": "libxcb-xkb1",
        "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    },
    "wayland": {
        "libwayland-client.so.0": "libwayland-client0",
        "libwayland-cursor.so.0": "libwayland-cursor0",
    },
}


def require_desktop() -> None:
    """Raise UserError unless Qt can open a window."""
    if sys.platform != "linux":
        return
    by_platform = (_missing(PLATFORMS.get(name, {})) for name in _platforms())
    # Qt takes the first platform that loads.
    if missing := _missing(CORE) | min(by_platform, key=len):
        raise UserError(
            f"The editor needs system libraries that are missing: {', '.join(missing)}. "
            f"Install them with:\n  sudo {_install_command(missing)}"
        )


def _platforms() -> list[str]:
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return [name.partition(":")[0].partition("-")[0] for name in chosen.split(";")]
    displays = {"wayland": "WAYLAND_DISPLAY", "xcb": "DISPLAY"}
    if available := [name for name, variable in displays.items() if os.environ.get(variable)]:
        return available
    raise UserError(
        "The editor needs a desktop, and neither DISPLAY nor WAYLAND_DISPLAY is set. "
        "`qeeditor --help` lists the commands that work without one."
    )


def _missing(packages: dict[str, str]) -> dict[str, str]:
    return {library: package for library, package in packages.items() if not _loads(library)}


def _loads(library: str) -> bool:
    with suppress(OSError):
        return bool(ctypes.CDLL(library))
    return False


def _install_command(missing: dict[str, str]) -> str:
    family = ""
    with suppress(OSError):
        release = platform.freedesktop_os_release()
        family = f"{release['ID']} {release.get('ID_LIKE', '')}"
    for name, tool in {"fedora": "dnf", "suse": "zypper"}.items():
        if name in family:
            return f"{tool} install " + " ".join(f"'{library}()(64bit)'" for library in missing)
    return f"apt install {' '.join(missing.values())}"
