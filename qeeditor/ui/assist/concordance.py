"""The Concordance panel: how a phrase was translated before."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from qeeditor.assist.advice import Entry
from qeeditor.assist.words import phrase_pattern
from qeeditor.text.languages import is_right_to_left
from qeeditor.text.markup import strip_tags
from qeeditor.ui import theme
from qeeditor.ui.assist.cards import Cards, marked, paragraph, tinted
from qeeditor.ui.assist.desk import Desk
from qeeditor.ui.commands import Command, Menu
from qeeditor.ui.marks import Side
from qeeditor.ui.strings import escaped, shortened, tr
from qeeditor.ui.widgets import column, row
from qeeditor.ui.workspace import PAUSE_MS


class ConcordancePanel(QWidget):
    def __init__(self, desk: Desk, matches: QWidget) -> None:
        super().__init__()
        self._desk, self._workspace = desk, desk.workspace
        self._matches, self._call, self._phrase = matches, 0, ""
        self.field = QLineEdit(placeholderText=tr("Search the memory"), clearButtonEnabled=True)
        self.field.setAccessibleName(tr("Search the memory"))
        self.lines = Cards[Entry](
            tr("Concordance"), self._render, choose=lambda line: self._workspace.insert(line.target)
        )
        layout = column(row(self.field, margin=theme.GAP), self.lines)
        layout.setSpacing(0)
        self.setLayout(layout)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._search)
        self.field.textEdited.connect(lambda: self._pause.start())
        self.field.returnPressed.connect(self._search)
        self._workspace.job_closed.connect(self._clear)
        self._workspace.job_info_changed.connect(self._clear)
        self._workspace.job_closed.connect(self._make_way)
        self._workspace.current_changed.connect(self._make_way)
        self._workspace.window.add_panel(tr("Concordance"), self, "upper")
        self._workspace.commands.add(
            Command(
                "memory.concordance",
                tr("Concordance"),
                self._look_up,
                Menu.TOOLS,
                ("Ctrl+K",),
                icon="book-open",
            )
        )
        self._clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._workspace.focus_editor()
        elif event.key() == Qt.Key.Key_Down:
            self.lines.enter()
        else:
            super().keyPressEvent(event)

    def _look_up(self) -> None:
        selected = self._workspace.selected_text(Side.SOURCE)
        if selected := strip_tags(selected or self._workspace.selected_text(Side.TARGET)).strip():
            self.field.setText(selected)
            self._search()
        self._workspace.window.show_panel(self)
        self.field.setFocus()
        self.field.selectAll()

    def _make_way(self) -> None:
        """Give the next segment's matches their place back. The search stays in its tab."""
        if self.isVisible():
            self._workspace.window.show_panel(self._matches)

    def _clear(self) -> None:
        self.field.clear()
        self._search()

    def _search(self) -> None:
        self._pause.stop()
        self._desk.service.cancel(self._call)
        self._phrase = self.field.text().strip()
        if not self._phrase:
            hint = tr("Type a word or a phrase, in either language, to see how it was translated.")
            self.lines.show_items([], hint)
            return
        self.lines.show_items([], tr("Searching…"))
        nothing = tr("Nothing in this client's memory holds “{phrase}”.").format(
            phrase=self._phrase
        )
        self._call = self._desk.ask(
            "concordance",
            self._phrase,
            news=lambda found: self.lines.show_items([*self.lines.items, *found]),
            done=lambda _: self.lines.show_items(self.lines.items, nothing),
        )

    def _render(self, line: Entry) -> str:
        pair = self._workspace.job.pair
        source, target = self._with_hits(line.source), self._with_hits(line.target)
        return (
            paragraph(source, right_to_left=is_right_to_left(pair.source), color="muted")
            + paragraph(target, right_to_left=is_right_to_left(pair.target))
            + paragraph(f"<small>{tinted(shortened(line.origin, 44))}</small>")
        )

    def _with_hits(self, text: str) -> str:
        html, position = "", 0
        for hit in phrase_pattern(self._phrase).finditer(text):
            html += escaped(text[position : hit.start()])
            html += marked(hit[0], "warning_soft", "font-weight:600")
            position = hit.end()
        return html + escaped(text[position:])
