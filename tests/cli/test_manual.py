"""The command line's page: its examples run, and it names every command and option."""

import re
import shlex
from pathlib import Path

import pytest

from qeeditor.cli.main import COMMANDS, main

PAGE = (Path(__file__).parents[2] / "docs" / "command-line.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in re.findall(r"`([\w.]+)`:\n\n```\w+\n(.*?)```", PAGE, re.DOTALL):
        Path(name).write_text(content, encoding="utf-8")


def test_the_commands_run_and_print_what_is_shown(files, capsys):
    _, *steps = "".join(blocks("console")).split("$ qeeditor ")
    assert steps
    for step in steps:
        command, _, shown = step.partition("\n")
        assert main(shlex.split(command)) == 0, capsys.readouterr().err
        assert capsys.readouterr().out.startswith(shown), command


def test_the_python_runs(files):
    names = {}
    exec("\n".join(blocks("python")), names)
    assert names["written"].data


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_is_named(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    options = set(re.findall(r"(?<=[ \[])--[a-z-]+(?=[ \]])", capsys.readouterr().out)) - {"--help"}
    assert f"[`{command}" in PAGE
    assert options <= set(re.findall(r"--[a-z-]+", PAGE))
