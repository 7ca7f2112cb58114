"""A job's report as HTML and as a workbook. The HTML is plain enough for the window to show."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from qeeditor.atomic import write_atomically
from qeeditor.jobs.report import Report, Row, Share
from qeeditor.labels.diff import Piece, PieceKind
from qeeditor.text.languages import is_right_to_left

_PAGE_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1b2230; max-width: 76em; margin: 2em auto;
  padding: 0 1em }
th, td { padding: .4em .8em; vertical-align: top }
"""

type Translate = Callable[[str], str]
"""The window gives its own, for the labels. Saved reports are in English."""


class Figure(NamedTuple):
    title: str
    value: str
    detail: str


def figures(report: Report, *, time: bool, tr: Translate = str) -> list[Figure]:
    words, hter, levels = report.words, report.hter, report.right
    right = Share(sum(s.part for s in levels.values()), sum(s.whole for s in levels.values()))
    by_level = {"strong": tr("{part} of {whole} strong"), "weak": tr("{part} of {whole} weak")}
    shown = [_told(text, levels[level]) for level, text in by_level.items() if levels[level].whole]
    edited = _told(tr("{part} of {whole} MT segments"), report.edited)
    found = _told(tr("{part} of {whole} phrases"), report.found)
    made = [
        Figure(
            tr("Words confirmed"), f"{words.part:,}", _told(tr("of {whole} source words"), words)
        ),
        Figure(tr("Edited"), _percent(report.edited), edited),
        Figure(
            tr("HTER"),
            "–" if hter.value is None else f"{hter.value:.1%}",
            _told(tr("{part} edits in {whole} words"), hter),
        ),
        Figure(tr("Highlights edited"), _percent(right), ", ".join(shown) or tr("none shown")),
        Figure(tr("Edits highlighted"), _percent(report.found), found),
    ]
    if time:
        seconds, pace = report.seconds, tr("without breaks")
        if seconds >= 60:
            pace = tr("{words} words an hour").format(words=f"{words.part * 3600 / seconds:,.0f}")
        made.append(Figure(tr("Editing time"), _duration(seconds), pace))
    return made


def table_style(quiet: str, rule: str, old: str, new: str) -> str:
    """Return the tables' style sheet in these colours."""
    return (
        f"table {{ border-collapse: collapse }} th, .quiet {{ color: {quiet} }}"
        f"td {{ white-space: pre-wrap; border-top: 1px solid {rule} }}"
        f".old {{ background: {old}; text-decoration: line-through }}"
        f".new {{ background: {new}; text-decoration: underline }}"
    )


def corrections_html(report: Report, tr: Translate = str) -> str:
    rows = (
        (_cell(_changed(old, new), report.job.pair.target), _cell(f"{count:,}"))
        for old, new, count in report.corrections
    )
    return _table({tr("Correction"): "72%", tr("Times"): "28%"}, rows)


def segments_html(report: Report, rows: Sequence[Row], *, time: bool, tr: Translate = str) -> str:
    pair = report.job.pair
    columns = {
        tr("No."): "5%",
        tr("Source"): "37%",
        tr("Changes to the MT"): "44%",
        tr("HTER"): "7%",
    }

    def cells(row: Row) -> list[str]:
        hter = f"{row.hter:.0%}" if row.hter is not None else "–"
        note = f'<br><span class="quiet">{row.status}</span>' if row.hter is None else ""
        return [
            _cell(f'<span class="quiet">{row.number}</span>'),
            _cell(escape(row.source), pair.source),
            _cell("".join(map(_piece, row.pieces)) + note, pair.target),
            _cell(hter),
            *([_cell(_duration(row.seconds))] if time else []),
        ]

    return _table(columns | ({tr("Time"): "7%"} if time else {}), map(cells, rows))


def write_html(report: Report, path: Path, *, time: bool = False) -> None:
    title = escape(f"{report.job.name} ({report.job.pair})")
    summary = "".join(
        f'<tr><td>{name}<td><b>{value}</b><td class="quiet">{escape(detail)}'
        for name, value, detail in figures(report, time=time)
    )
    style = _PAGE_STYLE + table_style("#626c7d", "#dde1e7", "#ffd6c7", "#d3f2ec")
    page = (
        f'<!DOCTYPE html>\n<html lang="en"><meta charset="utf-8"><title>{title}</title>'
        f"<style>{style}</style>\n<h1>{title}</h1>\n<table>{summary}</table>\n"
        f"<h2>Most frequent corrections</h2>\n{corrections_html(report)}\n"
        f"<h2>Segments</h2>\n{segments_html(report, report.rows, time=time)}\n</html>\n"
    )
    write_atomically(path, page.encode(errors="replace"))


def write_xlsx(report: Report, path: Path, *, time: bool = False) -> None:
    from qeeditor.formats.tables.newbook import Value, new_workbook  # Slow to import.

    about = [("Job", report.job.name), ("Languages", str(report.job.pair))]
    header = ["No.", "ID", "Source", "MT", "Target", "Changes", "Status", "Words", "HTER"]
    rows: list[Sequence[Value]] = [[*header, *["Seconds"] * time]]
    for row in report.rows:
        texts = row.id, row.source, row.mt, row.target, _changes_as_text(row.pieces), row.status
        hter = None if row.hter is None else round(row.hter, 3)
        rows.append([row.number, *texts, row.words, hter, *[round(row.seconds, 1)] * time])
    sheets: dict[str, Sequence[Sequence[Value]]] = {
        "Summary": [("Figure", "Value", "Detail"), *about, *figures(report, time=time)],
        "Corrections": [("MT", "Changed to", "Times"), *report.corrections],
        "Segments": rows,
    }
    write_atomically(path, new_workbook(sheets))


def _changes_as_text(pieces: Iterable[Piece]) -> str:
    changed = (piece for piece in pieces if piece.kind is PieceKind.CHANGED)
    return "\n".join(f"{p.before.strip() or '∅'} → {p.after.strip() or '∅'}" for p in changed)


def _piece(piece: Piece) -> str:
    return (
        escape(piece.after) if piece.kind is PieceKind.SAME else _changed(piece.before, piece.after)
    )


def _changed(old: str, new: str) -> str:
    sides = (("old", old), ("new", new))
    return "\u2009".join(
        f'<span class="{name}">{escape(text)}</span>' for name, text in sides if text
    )


def _cell(html: str, language: str = "") -> str:
    if is_right_to_left(language):
        return f'<td><div dir="rtl">{html}</div></td>'
    return f"<td>{html}</td>"


def _table(columns: dict[str, str], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(f'<th align="left" width="{w}">{title}</th>' for title, w in columns.items())
    body = "\n".join(f"<tr>{''.join(cells)}</tr>" for cells in rows)
    return f'<table width="100%" cellspacing="0" cellpadding="6"><tr>{head}</tr>\n{body}</table>'


def _told(text: str, share: Share) -> str:
    return text.format(part=f"{share.part:,}", whole=f"{share.whole:,}")


def _percent(share: Share) -> str:
    return "–" if share.value is None else f"{share.value:.0%}"


def _duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )
