import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system packages")


def launch(**variables):
    ignored = {"QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"}
    environment = {name: os.environ[name] for name in os.environ.keys() - ignored} | variables
    command = [sys.executable, "-m", "qeeditor"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("library", "package"), [("libEGL.so.1", "libegl1"), ("libxcb-cursor.so.0", "libxcb-cursor0")]
)
def test_a_library_that_does_not_load_names_its_package(tmp_path, library, package):
    (tmp_path / library).touch()
    advice = launch(LD_LIBRARY_PATH=str(tmp_path), QT_QPA_PLATFORM="xcb").splitlines()[-1]
    assert package in advice or library in advice


def test_without_a_desktop_the_editor_says_so():
    assert "needs a desktop" in launch()
