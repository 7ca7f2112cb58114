import os
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

PACKAGING = Path(__file__).parents[2] / "packaging"
TOOLS = ("xdg-mime", "update-desktop-database", "desktop-file-validate")


@pytest.mark.skipif(not all(map(shutil.which, TOOLS)), reason="needs xdg-utils, desktop-file-utils")
def test_the_linux_entry_takes_over_no_file_type(tmp_path):
    program = shutil.copytree(PACKAGING / "linux", tmp_path / "my $programs")
    (program / "qeeditor.svg").touch()
    (program / "qeeditor").touch(0o755)
    system = tmp_path / "system" / "applications"
    system.mkdir(parents=True)
    (system / "calc.desktop").write_text(
        "[Desktop Entry]\nType=Application\nName=Calc\nExec=true %f\nMimeType=text/csv;\n"
    )
    (tmp_path / ".config").mkdir()
    user = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "XDG_DATA_DIRS": str(system.parent)}

    def run(*command):
        return subprocess.run(command, env=user, capture_output=True, text=True, check=True).stdout

    run("update-desktop-database", system)
    run("sh", program / "install.sh")
    entry = tmp_path / ".local" / "share" / "applications" / "qeeditor.desktop"
    run("desktop-file-validate", entry)
    assert "text/csv=qeeditor.desktop" in entry.with_name("mimeinfo.cache").read_text()
    assert run("xdg-mime", "query", "default", "text/csv") == "calc.desktop\n"
    run("sh", program / "install.sh", "--remove")
    assert not entry.exists()
    assert not (tmp_path / ".local" / "bin" / "qeeditor").is_symlink()


def test_windows_and_macos_are_only_offered_an_alternative():
    integration = runpy.run_path(str(PACKAGING / "integration.py"))
    lines = integration["windows_registry"]().splitlines()
    assert any(".sdlxliff" in line for line in lines)
    assert all("\\OpenWithProgids" in line for line in lines)
    (kind,) = integration["info_plist"]()["CFBundleDocumentTypes"]
    assert kind["LSHandlerRank"] == "Alternate"


def test_the_notices_cover_dependencies_at_any_depth():
    text = runpy.run_path(str(PACKAGING / "licences.py"))["notices"]()
    for name in ("\nshiboken6 ", "\net_xmlfile ", "GNU LESSER GENERAL PUBLIC LICENSE", "Lucide"):
        assert name in text
