"""The translator's comments as a query sheet for the client."""

from collections.abc import Iterable
from pathlib import Path

from qeeditor.atomic import write_atomically
from qeeditor.jobs.segment import Segment
from qeeditor.text.markup import readable


def write_query_sheet(segments: Iterable[Segment], path: Path) -> None:
    from qeeditor.formats.tables.newbook import Value, new_workbook  # Slow to import.

    rows: list[list[Value]] = [["No.", "ID", "Source", "Target", "Query", "The client's answer"]]
    rows += (
        [each.index + 1, each.id, readable(each.source), readable(each.target), each.marks.comment]
        for each in segments
        if each.marks.comment
    )
    write_atomically(path, new_workbook({"Queries": rows}))
