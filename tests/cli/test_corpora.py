"""`label`, `export` and `evaluate`, from the command line."""

import json

import pytest
from translate.storage.tmx import tmxfile

from qeeditor.cli.main import main
from qeeditor.formats.corpora.kinds import CorpusFormat
from qeeditor.formats.document import ReadOptions
from qeeditor.jobs.opening import open_job
from qeeditor.jobs.scopes import ensure_client
from qeeditor.jobs.store import Store
from qeeditor.phrases.kinds import Segmentation
from qeeditor.text.languages import LanguagePair

ROWS = [
    ("The dog sleeps.", "Der Tisch schläft.", "Der Hund schläft."),
    ("We go to Rome today.", "heute wir fahren nach Rom.", "wir fahren heute nach Rom."),
    ("Thank you.", "Danke.", "Danke."),
]


@pytest.fixture
def run(capsys):
    def run(*arguments, code=0):
        assert main(list(map(str, arguments))) == code
        printed = capsys.readouterr()
        return printed.err if code else printed.out.splitlines()

    return run


@pytest.fixture
def lines(tmp_path):
    arguments = ["--langs", "en-de"]
    for name, texts in zip(("src", "mt", "pe"), zip(*ROWS, strict=True), strict=True):
        (tmp_path / name).write_text("\n".join(texts), "utf-8")
        arguments += [f"--{name}", tmp_path / name]
    return arguments


def post_edited(path, client, rows):
    """Open a table as a client's job, and confirm all but its last segment."""
    table = ["source\tmt", *(f"{source}\t{mt}" for source, mt, _ in rows)]
    path.write_text("\n".join(table), "utf-8")
    with Store() as store:
        options = ReadOptions(LanguagePair("en", "de"))
        job = open_job(store, path, options, ensure_client(store, client))
        for index, (_, _, post_edit) in enumerate(rows[:-1]):
            job.set_targets({index: post_edit}, "insert")
            job.confirm(index)
        job.close()
    return path


def test_label_in_each_format(run, lines):
    assert run("label", *lines, "--format", "tags") == [
        "OK BAD OK OK",
        "BAD OK OK OK OK OK",
        "OK OK",
    ]
    assert run("label", *lines, "--format", "gap-tags")[1] == "OK BAD OK OK OK OK BAD" + " OK" * 6
    assert run("label", *lines, "--format", "hter") == ["0.250000", "0.166667", "0.000000"]
    assert run("label", *lines, "--format", "phrases")[0] == "Der || Tisch || schläft .\tOK BAD OK"
    record = json.loads(run("label", *lines)[0])
    assert (record["id"], record["post_edit"], record["hter"]) == ("1", ROWS[0][2], 0.25)
    assert record["phrases"][1] == {"start": 4, "end": 9, "text": "Tisch", "tag": "BAD"}


@pytest.mark.parametrize("segmentation", list(map(str, Segmentation)))
def test_every_segmentation_covers_the_mt(run, lines, segmentation):
    printed = run("label", *lines, "--format", "phrases", "--segmentation", segmentation)
    phrases, tags = printed[0].split("\t")
    assert phrases.replace("|| ", "") == "Der Tisch schläft ."
    assert (len(tags.split()), tags.count("BAD")) == (phrases.count("||") + 1, 1)


def test_label_keeps_a_line_for_a_row_without_a_post_edit(run, tmp_path):
    (tmp_path / "a.csv").write_text("source,mt,post_edit\na,b,\nc,d,e\n")
    assert run("label", tmp_path / "a.csv", "--format", "tags") == ["", "BAD"]


def test_label_needs_post_edits(run, lines, home):
    assert "--pe" in run("label", *lines[:-2], code=1)
    assert not any(home.iterdir())


def test_export_gives_a_jobs_confirmed_segments_and_no_other_clients(run, tmp_path):
    ours = post_edited(tmp_path / "a.tsv", "Ours", ROWS)
    post_edited(tmp_path / "b.tsv", "Theirs", [("Secret", "Geheim", "Geheim!"), ROWS[2]])
    for given in ([ours], ["--client", "ours"]):
        records = [json.loads(line) for line in run("export", *given, "--format", "jsonl")]
        assert [(each["source"], each["mt"], each["post_edit"]) for each in records] == ROWS[:2]


@pytest.mark.parametrize("name", ["jsonl", "handoff"])
def test_editing_time_is_exported_only_on_request(run, tmp_path, name):
    arguments = "export", post_edited(tmp_path / "a.tsv", "Ours", ROWS), "--format", name
    assert "seconds" not in "".join(run(*arguments))
    assert "seconds" in run(*arguments, "--editing-time")[-1]


@pytest.mark.parametrize("name", CorpusFormat)
def test_every_export_reads_back_with_the_same_tags(run, lines, tmp_path, name):
    out = tmp_path / f"out put{name.suffix or ''}"
    run("export", *lines, "--format", name, "--out", out)
    assert run("label", out, "--format", "tags") == run("label", *lines, "--format", "tags")


def test_mlqe_pe_has_source_tags_and_alignments(run, lines, tmp_path):
    run("export", *lines, "--format", "mlqe-pe", "--out", tmp_path / "out")
    assert (tmp_path / "out/en-de.source_tags").read_text().startswith("OK BAD OK OK\n")
    assert "2-2" in (tmp_path / "out/en-de.src-mt.alignments").read_text().split("\n")[0]


def test_another_reader_opens_the_tmx(run, lines):
    memory = tmxfile.parsestring("\n".join(run("export", *lines, "--format", "tmx")).encode())
    assert [(unit.source, unit.target) for unit in memory.units] == [row[::2] for row in ROWS]


def test_export_does_not_mix_with_another_corpus(run, lines, tmp_path):
    (tmp_path / "en-fr.mt").write_text("another client's")
    assert "another corpus" in run("export", *lines, "--format", "brat", "--out", tmp_path, code=1)


def test_export_of_a_file_that_was_never_opened(run, tmp_path):
    (tmp_path / "a.csv").write_text("source,mt\na,b\n")
    assert "belongs to no job" in run("export", tmp_path / "a.csv", "--format", "tmx", code=1)


def test_export_never_overwrites_its_input(run, lines):
    with pytest.raises(SystemExit, match="2"):
        run("export", *lines, "--format", "jsonl", "--out", lines[-1])


def test_evaluate_scores_what_predict_marks(run, lines):
    truth = " ".join(run("label", *lines, "--format", "tags")).split()
    marks = " ".join(run("predict", *lines, "--format", "tags")).split()
    hits = sum(pair == ("BAD", "BAD") for pair in zip(truth, marks, strict=True))
    result = json.loads(run("evaluate", *lines, "--against", "bundled", "--format", "json")[0])
    assert result["model"]["word"]["recall"]["value"] == hits / 2
    assert result["all_bad"]["word"]["precision"]["value"] == pytest.approx(2 / 12)
    assert result["gains"]["word"]["mcc"]["p_value"] == 1


def test_evaluate_prints_a_table_for_brat_references(run, lines, tmp_path):
    run("export", *lines, "--format", "brat", "--out", tmp_path / "brat")
    table = "\n".join(run("evaluate", tmp_path / "brat"))
    assert table.startswith("3 segments, 12 words, 16.7% BAD")
    assert "all-BAD" in table
    assert "phrase relaxed F1" in table


def test_the_manuals_python_example_runs(request, tmp_path, monkeypatch):
    page = (request.config.rootpath / "docs" / "corpora.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    exec(page.split("```python")[1].split("```")[0], {})
    assert "Tisch" in (tmp_path / "corpus" / "corpus-0001.ann").read_text("utf-8")


@pytest.mark.parametrize(
    ("given", "name", "out"),
    [
        ("work/en-de", "mlqe-pe", "work"),
        ("work/en-de.mt", "jsonl", "work/en-de.pe"),
        ("work", "handoff", "work/en-de.src"),
    ],
)
def test_export_never_overwrites_a_file_that_its_input_stands_for(run, tmp_path, given, name, out):
    (tmp_path / "work").mkdir()
    files = [tmp_path / f"work/en-de.{suffix}" for suffix in ("src", "mt", "pe")]
    for file, text in zip(files, ROWS[0], strict=True):
        file.write_text(text, "utf-8")
    with pytest.raises(SystemExit, match="2"):
        run("export", tmp_path / given, "--format", name, "--out", tmp_path / out)
    assert tuple(file.read_text("utf-8") for file in files) == ROWS[0]
    for _ in range(2):
        run("export", tmp_path / given, "--format", "jsonl", "--out", tmp_path / "all.jsonl")


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("dev.2022.en-de", "de"),
        ("EN_ES", "es"),
        ("en-fil", "fil"),
        ("en-lb", "lb"),
        ("en-de/my_qe", "de"),
        ("to-do/fr-CA", ""),
        ("en-dev", ""),
    ],
)
def test_a_corpus_takes_only_languages_from_its_name(run, tmp_path, name, target):
    (stem := tmp_path / name).parent.mkdir(exist_ok=True)
    for suffix, text in zip(("src", "mt", "pe"), ROWS[0], strict=True):
        stem.with_name(f"{stem.name}.{suffix}").write_text(text, "utf-8")
    assert json.loads(run("label", stem)[0])["target_language"] == target


def test_label_says_that_it_took_an_empty_post_edit_for_a_deletion(lines, capsys):
    lines[-1].write_text(f"{ROWS[0][2]}\n\n{ROWS[2][2]}", "utf-8")
    assert main(["label", *map(str, lines), "--format", "hter"]) == 0
    printed = capsys.readouterr()
    assert printed.out.split()[1] == "1.000000"
    assert "deleting every word: 1." in printed.err
