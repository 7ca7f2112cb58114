import json

import pytest

from qeeditor.cli.main import main


@pytest.fixture
def lines(tmp_path):
    (tmp_path / "src").write_text("The 😀 shop sells 12 kinds of bread.\nThanks.\n", "utf-8")
    (tmp_path / "mt").write_text("Der 😀 Laden verkauft 97 Sorten Beton.\n\n", "utf-8")
    return ["--src", str(tmp_path / "src"), "--mt", str(tmp_path / "mt"), "--langs", "en-de"]


def predict(capsys, *arguments):
    assert main(["predict", *arguments]) == 0
    return capsys.readouterr().out.split("\n")[:-1]


def test_json_lines_locate_every_phrase_in_the_mt(lines, capsys, home):
    first, empty = map(json.loads, predict(capsys, *lines))
    assert list(first) == ["id", "source", "mt", "hter", "gaps", "phrases"]
    assert all(p["text"] == first["mt"][p["start"] : p["end"]] for p in first["phrases"])
    assert any("Beton" in p["text"] and p["level"] != "ok" for p in first["phrases"])
    assert empty["phrases"] == []
    assert not list(home.iterdir())


def test_tags_give_a_line_per_segment_and_a_tag_per_token(lines, capsys):
    first, empty = predict(capsys, *lines, "--format", "tags")
    assert len(first.split()) == 8
    assert first.split()[6] == "BAD"
    assert empty == ""


def test_a_missing_model_is_named(lines, capsys, tmp_path):
    assert main(["predict", *lines, "--model", str(tmp_path / "none")]) == 1
    assert "no model in" in capsys.readouterr().err
