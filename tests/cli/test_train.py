import json

import pytest

from qeeditor.cli.main import main


@pytest.fixture
def lines(tmp_path):
    texts = {
        "src": "Room {} has a window.",
        "mt": "Zimmer {} hat ein Windows.",
        "pe": "Zimmer {} hat ein Fenster.",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text("".join(f"{text.format(n)}\n" for n in range(30)), "utf-8")
    return [f"--{name}={tmp_path / name}" for name in texts] + ["--langs=en-de"]


@pytest.mark.parametrize(
    "options",
    [
        "--no-encoder",
        "--segmentation chunk --labelling pessimistic --features Quest,scores --no-encoder "
        "--learner forest --seeds 2 --select 25 --objective f1-bad --parallel src pe",
    ],
)
def test_a_trained_model_predicts(lines, options, tmp_path, capsys, monkeypatch, home):
    monkeypatch.chdir(tmp_path)
    assert main(["train", *lines, "--out", "my model", *options.split()]) == 0
    assert capsys.readouterr().out == ""
    about = json.loads((tmp_path / "my model" / "manifest.json").read_bytes())["about"]
    assert (about["languages"], about["segments"]) == (["en-de"], 30)

    assert main(["predict", *lines, "--model", "my model", "--format", "tags"]) == 0
    tags = capsys.readouterr().out.split("\n")[0].split()
    assert (tags[0], tags[4]) == ("OK", "BAD")
    assert not list(home.iterdir())


def test_a_folder_of_other_files_is_left_alone(lines, tmp_path, capsys):
    assert main(["train", *lines, "--out", str(tmp_path), "--no-encoder"]) == 1
    assert "not a model's" in capsys.readouterr().err
    assert (tmp_path / "pe").exists()


def test_too_much_parallel_text_is_refused(lines, tmp_path, capsys):
    (text := tmp_path / "text").write_text("word\n" * 100_001, "utf-8")
    options = ["--out", str(tmp_path / "model"), "--parallel", str(text), str(text)]
    assert main(["train", *lines, *options]) == 1
    assert "up to 100,000 lines" in capsys.readouterr().err


@pytest.mark.parametrize(
    "options",
    ["--features glove", "--features encoder --no-encoder", "--select 0", "--segmentation edit"],
)
def test_settings_that_make_no_model_are_bad_usage(lines, tmp_path, options):
    with pytest.raises(SystemExit, match="2"):
        main(["train", *lines, "--out", str(tmp_path / "model"), *options.split()])
