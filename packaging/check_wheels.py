"""Check that every required dependency has a wheel for each supported system. Needs uv."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
PLATFORMS = ("x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-manylinux_2_34")
OLDEST_MACOS = "15.0"


def main() -> int:
    python = (ROOT / ".python-version").read_text(encoding="utf-8").strip()
    failures = 0
    for platform in PLATFORMS:
        command = ["uv", "pip", "compile", "pyproject.toml", "--only-binary", ":all:"]
        command += ["--python-version", python, "--python-platform", platform]
        done = subprocess.run(
            [*command, "--no-header", "--no-annotate"],
            cwd=ROOT,
            env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
            capture_output=True,
            text=True,
        )
        failures += bool(done.returncode)
        outcome = done.stderr if done.returncode else f"{done.stdout.count('==')} wheels"
        print(f"{platform}: {outcome}")
    return failures


if __name__ == "__main__":
    sys.exit(main())
