from PySide6.QtWidgets import QMessageBox

from qeeditor.jobs.scopes import ensure_client
from qeeditor.jobs.segment import Provenance
from qeeditor.ui.assist.concordance import ConcordancePanel
from qeeditor.ui.assist.imports import Imports
from qeeditor.ui.assist.matches import MatchesPanel
from qeeditor.ui.assist.resources import ResourcesDialog
from qeeditor.ui.assist.summary import SummaryPanel
from qeeditor.ui.marks import Side, Style

BUTTONS = [
    ("Press it.", "Schaltfläche drücken."),
    ("Hold that down.", "Schaltfläche gedrückt halten."),
    ("Now release.", "Jetzt die Schaltfläche loslassen."),
    ("Which one?", "Welche Schaltfläche?"),
]
TMX = """<tmx version="1.4"><header srclang="en"/><body><tu>
<tuv xml:lang="en"><seg>Rinse the &lt;b&gt; filter every day.</seg></tuv>
<tuv xml:lang="de"><seg>Spülen Sie das Sieb täglich.</seg></tuv></tu></body></tmx>"""


def test_a_confirmed_segment_comes_back_as_a_match_taken_with_one_key(
    workspace, open_job, settle, press, shown
):
    job = open_job(
        [("Open the red door now.", "Öffne die rote Tür."), ("Open the blue door now.", "X")]
    )
    press("Ctrl+Return")
    settle()
    [card] = shown(workspace.window.findChild(MatchesPanel))
    assert "Ctrl+1" in card and "red blue" in card and "Öffne die rote Tür." in card
    press("Ctrl+1")
    assert job.segments[1].target == "Öffne die rote Tür."
    assert job.segments[1].provenance is Provenance.MEMORY
    press("Ctrl+Z", "Ctrl+Z")
    workspace.go_to(1)
    settle()
    assert job.segments[1].target == "X"
    assert not workspace.window.findChild(MatchesPanel).items


def test_a_change_confirmed_twice_is_suggested_taken_and_banned(
    workspace, open_job, settle, press, write, marked, plant
):
    job = open_job(BUTTONS)
    for _ in range(2):
        settle()
        assert not marked(Style.SUGGESTION)
        press("Home", *["Delete"] * len("Schaltfläche"))
        write("Taste")
        press("Ctrl+Return")
    settle()
    assert marked(Style.SUGGESTION) == ["Schaltfläche"]
    press("Home")
    write("Und ")
    press("Ctrl+1")
    assert job.segments[2].target == "Und Jetzt die Taste loslassen."
    press("Ctrl+Return")
    plant(3, {"Schaltfläche": 0.9})
    settle()
    spans = [(each.start, each.end) for each in workspace.predictions.get(3).phrases]
    tips = [t for ask in workspace.tip_providers for s in spans for t in ask(workspace.segment, s)]
    assert "You changed “Schaltfläche” 3 of 3 times, mostly to “Taste”." in tips
    press("Ctrl+Shift+N")
    settle()
    assert not marked(Style.SUGGESTION)
    workspace.commands.run("suggestions.unban")
    settle()
    assert marked(Style.SUGGESTION) == ["Schaltfläche"]
    press("Ctrl+Shift+T", "Delete")
    settle()
    assert not marked(Style.SUGGESTION)


def test_a_term_is_added_from_a_selection_marked_and_inserted(
    workspace, open_job, settle, press, write, marked
):
    job = open_job([("The portafilter.", "Siebträger"), ("Two portafilters.", "Zwei ")])
    press("Home", "Shift+End", "Ctrl+T")
    write("portafilter")
    press("Return")
    press("Ctrl+Down")
    settle()
    assert marked(Style.TERM, Side.SOURCE) == ["portafilters"]
    press("End", "Ctrl+L")
    assert job.segments[1].target == "Zwei Siebträger"


def test_a_dropped_memory_serves_matches_concordance_and_summary_of_its_client_alone(
    workspace, open_job, settle, press, write, shown, tmp_path
):
    window, store = workspace.window, workspace.store
    (tmp_path / "old.tmx").write_text(TMX, encoding="utf-8")
    rows = [("Rinse the <b> filter every day.", "Filter spülen."), ("Good night.", "Gute Nacht.")]
    open_job(rows, scope=ensure_client(store, "Acme"))
    settle()
    summary, concordance = window.findChild(SummaryPanel), window.findChild(ConcordancePanel)
    assert summary.isVisible() and summary.total.text() == "8 words in 2 segments"
    window.dropped.emit([tmp_path / "old.tmx"])
    press("Return")
    settle()
    assert "100%" in shown(window.findChild(MatchesPanel))[0]
    workspace.commands.run("job.summary")
    settle()
    assert [line.value.text() for line in summary.bands.values() if line.value.text()] == ["2", "6"]
    press("Ctrl+K")
    write("SIEB")
    press("Return")
    settle()
    assert shown(concordance.lines) == [
        "Rinse the <b> filter every day. Spülen Sie das Sieb täglich. old.tmx"
    ]
    press("Escape")
    workspace.commands.run("assist.resources")
    settle()
    assert shown(window.findChild(ResourcesDialog).memories) == ["old.tmx 1 entry"]
    press("Escape")

    open_job(rows[:1], scope=ensure_client(store, "Globex"))
    assert not concordance.lines.items and not concordance.field.text()
    press("Ctrl+K")
    write("Sieb")
    press("Return")
    settle()
    assert not concordance.lines.items and not window.findChild(MatchesPanel).items


def test_an_import_that_is_cut_short_says_so(workspace, desk, open_job, press, tmp_path):
    (tmp_path / "old.tmx").write_text(TMX, encoding="utf-8")
    open_job(BUTTONS)
    desk.findChild(Imports).add_memory(tmp_path / "old.tmx")
    workspace.refresh_job()
    assert "old.tmx" in workspace.window.findChild(QMessageBox).text()
    press("Return")


def test_the_matches_come_back_after_a_look_in_the_concordance(workspace, open_job, press):
    open_job(BUTTONS)
    matches = workspace.window.findChild(MatchesPanel)
    press("Ctrl+K", "Esc")
    assert not matches.isVisible()
    press("Ctrl+Return")
    assert matches.isVisible()


def test_the_summary_of_an_untouched_job_does_not_hide_the_next_jobs_matches(
    workspace, desk, open_job, write
):
    window = workspace.window
    open_job(BUTTONS)
    open_job(BUTTONS[:1])
    assert window.findChild(SummaryPanel).isVisible()
    upper, lower = window.panels.sizes()
    assert upper >= lower - 1
    write("x")
    assert window.findChild(MatchesPanel).isVisible()
