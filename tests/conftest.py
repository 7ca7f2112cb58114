import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """A data folder of the test's own."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("QEEDITOR_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared():
    """The folder of public corpora and real client files, which a clone does not include."""
    folder = Path(os.environ.get("QEEDITOR_SHARED", Path(__file__).parents[2] / "shared"))
    if not folder.is_dir():
        pytest.skip(f"no corpora at {folder}: set QEEDITOR_SHARED")
    return folder


def pytest_addoption(parser):
    parser.addoption("--without-kenlm", action="store_true", help="block KenLM, as on Windows")


@pytest.fixture(scope="session", autouse=True)
def _kenlm(request, tmp_path_factory):
    """Shadow KenLM, in child processes too, with a module that fails to import."""
    with pytest.MonkeyPatch.context() as patch:
        if request.config.getoption("--without-kenlm"):
            folder = tmp_path_factory.mktemp("without-kenlm")
            (folder / "kenlm.py").write_text("raise ImportError('KenLM is blocked')")
            patch.syspath_prepend(folder)
            patch.setenv("PYTHONPATH", str(folder))
            patch.delitem(sys.modules, "kenlm", raising=False)
        yield
