import json
import os
import subprocess
import sys

import pytest

from qeeditor.cli.main import COMMANDS, main

QEEDITOR = [sys.executable, "-m", "qeeditor"]


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "заказ 1.csv"
    path.write_text("Links;Rechts\n" + "Yes;是的\n" * 5000, encoding="utf-8")
    return [str(path), "--source-column", "links", "--mt-column", "B"]


def test_help_lists_the_commands_and_loads_no_library():
    command = [sys.executable, "-X", "importtime", *QEEDITOR[1:], "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert all(f"\n  {name} " in done.stdout for name in COMMANDS)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert not imported & {"PySide6", "numpy", "lxml", "regex", "sqlite3", "tqdm"}


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"qeeditor {command}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("predcit a.csv", "neither a file nor a command"),
        ("predict", "give INPUT"),
        ("predict --src a", "both --src and --mt"),
        ("predict a.csv --mt b", "not both"),
        ("predict a.csv --langs german", "not a language pair"),
        ("predict a.csv --model m --client c", "not allowed with"),
    ],
)
def test_bad_usage_exits_with_2(arguments, message, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments.split())
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("command", [[], ["extract"], ["predict"]])
def test_bad_input_exits_with_1(command, tmp_path, capsys):
    assert main([*command, str(tmp_path / "gone.csv")]) == 1
    output = capsys.readouterr()
    assert not output.out
    assert "gone.csv" in output.err


def test_output_is_utf8_in_any_locale_and_may_be_cut_short(table):
    with subprocess.Popen(
        [*QEEDITOR, "extract", *table],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    ) as process:
        assert json.loads(process.stdout.readline().decode())["target"] == "是的"
        process.stdout.close()
        assert process.stderr.read() == b""
