"""Install a built wheel, and this repository's git URL, in clean environments, and use each."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent.resolve()
ROOT = HERE.parent
SOURCES = ("wheel", "git")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="*", choices=SOURCES, help="default: both")
    for source in parser.parse_args().sources or SOURCES:
        print(f"== {source}", flush=True)
        with tempfile.TemporaryDirectory(prefix="qeeditor перевод ") as folder:
            program = install(source, Path(folder))
            subprocess.run([sys.executable, HERE / "check_program.py", program], check=True)


def install(source: str, folder: Path) -> Path:
    def uv(*arguments: str | Path) -> None:
        subprocess.run(["uv", "--quiet", *arguments], cwd=folder, check=True)

    package: str | Path = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        uv("build", "--wheel", "--python", sys.executable, "--out-dir", folder, ROOT)
        (package,) = folder.glob("*.whl")
    uv("venv", "--python", sys.executable, "environment")
    uv("pip", "install", "--python", folder / "environment", package)
    program = "Scripts/qeeditor.exe" if sys.platform == "win32" else "bin/qeeditor"
    return folder / "environment" / program


if __name__ == "__main__":
    main()
