"""Build the self-contained application for this system, and the file to hand out, in dist/."""

import argparse
import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import integration
import licences

HERE = Path(__file__).parent.resolve()
DIST, WORK = HERE.parent / "dist", HERE.parent / "build"
APP = DIST / "qeeditor"
NAME = f"qeeditor-{version('qeeditor')}-{platform.system()}-{platform.machine()}".lower()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder-only", action="store_true", help="make no archive or installer")
    args = parser.parse_args()
    places = ("--distpath", DIST, "--workpath", WORK)
    run(sys.executable, "-m", "PyInstaller", "--noconfirm", *places, HERE / "qeeditor.spec")
    shutil.copy(WORK / "qeeditor" / licences.FILE_NAME, APP)
    if sys.platform == "linux":
        for file in (*(HERE / "linux").iterdir(), integration.ICON):
            shutil.copy(file, APP)
    if not args.folder_only:
        {"linux": tarball, "win32": installer, "darwin": disk_image}[sys.platform]()


def tarball() -> None:
    shutil.make_archive(str(DIST / NAME), "gztar", DIST, APP.name)


def installer() -> None:
    (WORK / "open-with.iss").write_text(integration.windows_registry(), encoding="utf-8")
    compiler = shutil.which("iscc") or r"C:\Program Files (x86)\Inno Setup 6\ISCC.exe"
    script = HERE / "windows" / "qeeditor.iss"
    run(compiler, f"/DVersion={version('qeeditor')}", f"/O{DIST}", f"/F{NAME}", script)


def disk_image() -> None:
    stage = WORK / "disk-image"
    shutil.rmtree(stage, ignore_errors=True)
    shutil.copytree(DIST / "qeeditor.app", stage / "qeeditor.app", symlinks=True)
    shutil.copy(APP / licences.FILE_NAME, stage)
    (stage / "Applications").symlink_to("/Applications")
    run(
        "hdiutil",
        "create",
        "-ov",
        "-volname",
        "qeeditor",
        "-srcfolder",
        stage,
        DIST / f"{NAME}.dmg",
    )


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


if __name__ == "__main__":
    main()
