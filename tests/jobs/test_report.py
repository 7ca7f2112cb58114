import openpyxl
import pytest
from lxml import html

from qeeditor.jobs.report import Share, make_report
from qeeditor.jobs.report_files import figures, segments_html, write_html, write_xlsx
from qeeditor.jobs.word_count import count_words
from qeeditor.labels.example import Highlight


@pytest.fixture
def report(new_job):
    job = new_job(
        [
            ("Press the button", "Drücke die Schaltfläche"),
            ("A red button", "Die rote Schaltfläche"),
            ("<script>x</script>", "=1+1"),
            ("Never looked at", "Nie gesehen"),
        ]
    )
    job.note_shown(0, [Highlight(0, 6, "weak", 0.4), Highlight(11, 23, "strong", 0.9)], "model")
    job.note_shown(1, [], "model")
    for index in range(3):
        job.type(index, job.segments[index].target.replace("Schaltfläche", "Taste"))
        job.confirm(index)
    return make_report(lambda _: None, job.store, job.id)


def test_the_figures(report):
    assert (report.words, report.edited) == (Share(7, 10), Share(2, 3))
    assert report.hter.part == 2
    assert report.right == {"strong": Share(1, 1), "weak": Share(0, 1)}
    assert report.found == Share(1, 2)
    assert report.corrections == [("Schaltfläche", "Taste", 2)]
    assert [row.hter for row in report.rows] == [pytest.approx(1 / 3)] * 2 + [0, None]


@pytest.mark.parametrize("time", [False, True])
def test_files_keep_text_as_text_and_tell_the_time_only_on_request(report, tmp_path, time):
    write_html(report, page := tmp_path / "report.html", time=time)
    tree = html.parse(page).getroot()
    assert not tree.xpath("//script")
    assert "<script>x</script>" in tree.text_content()
    assert tree.xpath("//*[@class='new']/text()") == ["Taste"] * 3
    assert ("time" in tree.text_content().lower().replace("times", "")) == time

    write_xlsx(report, book := tmp_path / "report.xlsx", time=time)
    header, first, _, formula, _ = openpyxl.load_workbook(book)["Segments"]
    assert first[5].value == "Schaltfläche → Taste"
    assert (formula[3].value, formula[3].data_type) == ("=1+1", "s")
    assert (header[-1].value == "Seconds") == time


@pytest.mark.parametrize(
    ("text", "count"), [("It's 3.5 kg – isn't it?", 5), ("按下 OK 按钮。", 5), ("नमस्ते दुनिया", 2)]
)
def test_words_are_counted_as_translators_count_them(text, count):
    assert count_words(text) == count


def test_edits_made_without_highlights_are_not_counted_as_missed(new_job):
    job = new_job([("A red button", "Die rote Schaltfläche")])
    job.note_shown(0, [], "")
    job.type(0, "Die rote Taste")
    job.confirm(0)
    assert make_report(lambda _: None, job.store, job.id).found == Share(0, 0)


def test_the_window_can_translate_every_label(report):
    def tr(text):
        return f"«{text}»"

    made = figures(report, time=True, tr=tr)
    assert all(each.title[0] == each.detail[0] == "«" for each in made)
    table = html.fromstring(segments_html(report, report.rows, time=True, tr=tr))
    assert {heading[0] for heading in table.xpath("//th/text()")} == {"«"}
