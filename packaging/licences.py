"""Gather the licences of everything that the frozen application holds into one text."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

FILE_NAME = "THIRD-PARTY-LICENSES.txt"
HERE = Path(__file__).parent
ROOT = HERE.parent
_LICENCE_FILE = re.compile(r"(?i)licen[cs]e|copying|notice")


def notices(binaries: Sequence[Path] = ()) -> str:
    """`binaries` are the files that were bundled, some of which may be the system's."""
    python = Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib"))
    files = {
        f"Python {sys.version.split()[0]}": python / "LICENSE.txt",
        "Lucide icons": ROOT / "resources" / "icons" / "LICENSE",
        "Taggers and chunkers": ROOT / "resources" / "taggers" / "README.md",
        **{path.stem: path for path in sorted((HERE / "licences").iterdir())},
        **dict(_system_packages(binaries)),
    }
    sections = {title: _read(path) for title, path in files.items()}
    sections |= {f"{each.name} {each.version}": _terms(each) for each in required("qeeditor")}
    return "".join(
        f"{'=' * 80}\n{title}\n{'=' * 80}\n{text}\n\n" for title, text in sections.items()
    )


def required(name: str) -> list[Distribution]:
    """Return an installed package and all that it needs on this system."""
    found: dict[str, Distribution] = {}
    waiting = [name]
    while waiting:
        package = distribution(waiting.pop())
        if found.setdefault(package.name.lower(), package) is package:
            needs = map(Requirement, package.requires or ())
            waiting += [n.name for n in needs if not n.marker or n.marker.evaluate({"extra": ""})]
    return [found[key] for key in sorted(found)]


def _terms(package: Distribution) -> str:
    metadata = package.metadata
    stated = metadata.get("License-Expression") or metadata.get("License") or "see below"
    links = metadata.get_all("Project-URL") or metadata.get_all("Home-page") or []
    texts = [
        _read(Path(str(file.locate())))
        for file in package.files or ()
        if _LICENCE_FILE.search(file.name) and file.suffix not in {".py", ".pyc"}
    ]
    return "\n".join([f"Licence: {stated}", *links, "", *texts])


def _system_packages(binaries: Sequence[Path]) -> Iterator[tuple[str, Path]]:
    """Yield the copyright file of each Debian package that one of the binaries came from."""
    names = [f"*/{path.name}" for path in binaries if path.parts[1:2] in {("lib",), ("usr",)}]
    if not (names and shutil.which("dpkg-query")):
        return
    owners = subprocess.run(["dpkg-query", "-S", *names], capture_output=True, text=True).stdout
    for package in sorted({line.partition(":")[0] for line in owners.splitlines()}):
        if (path := Path("/usr/share/doc", package, "copyright")).is_file():
            yield package, path


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").strip()
