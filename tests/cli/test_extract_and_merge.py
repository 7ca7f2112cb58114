import json

import pytest

from qeeditor.cli.main import main
from tests.formats.bilingual import tagged, unit, xliff1


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "a.xlf"
    body = unit('A\u2028<x id="1"/>') + unit(id="2") + unit(id="3", attributes=' translate="no"')
    path.write_bytes(xliff1(body).encode())
    return path


@pytest.fixture
def extract(capsys):
    def run(path):
        assert main(["extract", str(path)]) == 0
        return capsys.readouterr().out.splitlines()

    return run


def merge(file, *lines):
    edits, out = file.with_name("edits.jsonl"), file.with_name("out.xlf")
    edits.write_text("\n".join(lines), encoding="utf-8")
    return main(["merge", str(file), str(edits), "--out", str(out)]), out


def test_extract_prints_a_line_for_each_segment(file, extract):
    first, _, last = map(json.loads, extract(file))
    assert (first["id"], first["source"], first["target"]) == ("1", tagged("A\u2028<1/>"), "Ventil")
    assert (first["state"], first["locked"], last["locked"]) == ("draft", False, True)


def test_merging_nothing_or_what_was_extracted_gives_the_same_bytes(file, extract):
    for lines in ([], [""] * 2, extract(file)):
        code, out = merge(file, *lines)
        assert (code, out.read_bytes()) == (0, file.read_bytes())


def test_edits_are_confirmed_unless_they_say_otherwise(file, extract):
    _, out = merge(file, '{"id": 1, "target": "a"}', '{"id": "2", "target": "b", "state": "draft"}')
    segments = [json.loads(line) for line in extract(out)[:2]]
    assert [(s["target"], s["state"]) for s in segments] == [("a", "confirmed"), ("b", "draft")]


def test_refused_edits_are_listed_and_the_rest_are_written(file, capsys):
    edits = {"1": "a\x01", "2": "Hahn", "3": "x", "4": "y"}
    code, out = merge(file, *(json.dumps({"id": id, "target": text}) for id, text in edits.items()))
    message = capsys.readouterr().err
    assert code == 1
    assert all(f"segment {id}:" in message for id in "134")
    assert b"Hahn" in out.read_bytes()


@pytest.mark.parametrize(
    "line",
    [
        "{",
        "[]",
        '{"id": "2"}',
        '{"id": "2", "target": "a", "state": "done"}',
        '{"id": "1", "target": "other"}',
    ],
)
def test_a_bad_line_of_edits_is_named_and_nothing_is_written(file, capsys, line):
    code, out = merge(file, '{"id": "1", "target": "a"}', line)
    assert (code, out.exists()) == (1, False)
    assert "edits.jsonl, line 2" in capsys.readouterr().err


def test_edits_in_a_json_array_are_explained(file, capsys):
    assert merge(file, "[", '{"id": "1", "target": "a"}', "]")[0] == 1
    assert "no [ ] around" in capsys.readouterr().err


@pytest.mark.parametrize(("name", "advice"), [("a.ods", "as XLSX"), ("dev.mt", "--src and --mt")])
def test_a_near_miss_of_a_format_gets_advice(tmp_path, capsys, name, advice):
    (tmp_path / name).write_text("text")
    assert main(["extract", str(tmp_path / name)]) == 1
    assert advice in capsys.readouterr().err
