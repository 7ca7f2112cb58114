import pytest

from qeeditor.cli.main import main
from qeeditor.models.model import load_model
from tests.models.personal.client_work import SECRET, WORK, marked, table


@pytest.fixture
def run(capsys):
    def run(*arguments, code=0):
        assert main(list(map(str, arguments))) == code
        printed = capsys.readouterr()
        return printed.err if code else printed.out

    return run


def test_line_files_give_a_model_and_leave_the_store_alone(run, tmp_path, home):
    files = []
    for name, lines in zip(("src", "mt", "pe"), zip(*WORK, strict=True), strict=True):
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
        files += [f"--{name}", tmp_path / name]
    out = tmp_path / "new" / "model"
    assert "The new model is better" in run("retrain", *files, "--langs", "en-de", "--out", out)
    trained = load_model(out)
    assert "Fenster" in marked(trained)
    assert "Too few" in run("retrain", *files, "--langs", "en-de", "--model", out, "--out", out)
    assert load_model(out).id == trained.id
    assert not list(home.iterdir())


def test_too_few_edits_give_the_model_that_it_started_from(run, tmp_path):
    work = table(tmp_path / "work.csv", WORK[:20])
    assert "Confirm 30 more" in run("retrain", work, work, "--out", tmp_path / "model")
    assert load_model(tmp_path / "model").id == load_model().id


def test_a_folder_of_other_files_is_never_replaced(run, tmp_path):
    work = table(tmp_path / "work.csv")
    assert "not a model's" in run("retrain", work, "--out", tmp_path, code=1)
    assert work.exists()


@pytest.mark.parametrize("arguments", [[], ["work.csv"], ["--client", "Acme", "--out", "model"]])
def test_bad_usage(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(["retrain", *arguments])


def test_from_finished_work_to_a_colleagues_model(run, tmp_path):
    acme, work = ("--client", "Acme"), table(tmp_path / "work.csv")
    assert "languages" in run("models", "add-work", work, *acme, code=1)
    assert "added: 60" in run("models", "add-work", work, *acme, "--langs", "en-de")
    assert "Already there: 60" in run("models", "add-work", work, *acme, "--langs", "en-de")
    assert "en-de: The new model is better" in run("retrain", *acme)
    name, in_use, *_ = run("models", "list", *acme).split("\n")[1].split("\t")
    assert in_use == "*"

    file = tmp_path / "acme.qemodel"
    run("models", "use", "bundled", *acme)
    assert "Retrain first" in run("models", "export", file, *acme, code=1)
    assert "no model named" in run("models", "use", "yesterday", *acme, code=1)
    run("models", "use", name, *acme)
    run("models", "export", file, *acme)
    assert SECRET.encode() not in file.read_bytes()
    imported = run("models", "import", file, "--client", "Bolt").strip()
    assert f"{imported}\t*\ten-de" in run("models", "list", "--client", "Bolt")
