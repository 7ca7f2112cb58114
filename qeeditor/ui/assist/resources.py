"""The dialog that lists a client's memories and glossaries, and the dictionary in use."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout

from qeeditor.ui import theme
from qeeditor.ui.assist import wording
from qeeditor.ui.assist.cards import Cards, paragraph, tinted
from qeeditor.ui.assist.desk import Desk
from qeeditor.ui.assist.imports import Imports
from qeeditor.ui.strings import escaped, tr, trn
from qeeditor.ui.widgets import ask, button, column, label, row


class _Resource(NamedTuple):
    name: str
    size: str
    remove: Callable[[], object]


class ResourcesDialog(QDialog):
    def __init__(self, desk: Desk, imports: Imports) -> None:
        super().__init__(desk.workspace.window)
        self.setWindowTitle(tr("Memories, glossaries, spelling"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._desk, self._imports, self._calls = desk, imports, list[int]()
        job = desk.workspace.job
        owner = tr("These serve every {pair} job of {client}, and no other client's.")
        alone = tr("These serve this job alone. Give it a client to use them in other jobs.")
        wall = (
            owner.format(pair=job.pair.key, client=job.scope.client) if job.scope.client else alone
        )
        self.memories, self.glossaries = (
            Cards[_Resource](name, _render, reject=self._remove, uniform=True)
            for name in (tr("Memories"), tr("Glossaries"))
        )
        self.dictionary = label(wrap=True)
        self.setLayout(
            column(
                label(wall, "muted", wrap=True),
                self._section(self.memories, tr("Import &TMX…"), imports.choose_memory),
                self._section(self.glossaries, tr("Import &glossary…"), imports.choose_glossary),
                row(
                    label(tr("Spelling"), "heading"),
                    None,
                    button(tr("Add &dictionary…"), imports.choose_dictionary),
                    button(tr("Choose &folder…"), imports.choose_folder),
                ),
                self.dictionary,
                row(None, button(tr("Close"), self.accept, "primary")),
                margin=theme.MARGIN,
            )
        )
        self.resize(580, 520)
        desk.resources_changed.connect(self._fill)
        self.finished.connect(self._stop)
        self._fill()

    def _section(self, cards: Cards[_Resource], title: str, add: Callable[[], None]) -> QLayout:
        def remove_current() -> None:
            if cards.items:
                self._remove(cards.current or cards.items[0])

        remove = button(tr("Remove"), remove_current)
        heading = label(cards.accessibleName(), "heading")
        return column(row(heading, None, button(title, add), remove), cards)

    def _stop(self) -> None:
        self._desk.resources_changed.disconnect(self._fill)
        while self._calls:
            self._desk.service.cancel(self._calls.pop())

    def _fill(self) -> None:
        desk = self._desk
        self._calls += [
            desk.ask("memories", done=self._list_memories),
            desk.ask("glossaries", done=self._list_glossaries),
        ]
        if desk.lacks_dictionary:
            self.dictionary.setText(wording.no_dictionary(desk.workspace.job.pair.target))
        else:
            self.dictionary.setText(str(desk.dictionary or ""))

    def _list_memories(self, memories: list[tuple[int, str, int]]) -> None:
        remove = partial(self._desk.ask, "remove_memory", done=self._imports.memory_changed)
        self.memories.show_items(
            [
                _Resource(name, trn("{n} entry", "{n} entries", size), partial(remove, memory))
                for memory, name, size in memories
            ],
            tr("Everything that you confirm is in the memory already. Import a TMX file for more."),
        )

    def _list_glossaries(self, glossaries: list[tuple[str, int]]) -> None:
        remove = partial(self._desk.ask, "remove_glossary", done=self._desk.terms_changed)
        self.glossaries.show_items(
            [
                _Resource(
                    name or tr("Terms that you added"),
                    trn("{n} term", "{n} terms", size),
                    partial(remove, name),
                )
                for name, size in glossaries
            ],
            tr("Import a TBX, CSV or XLSX file, or select words and press {key}.").format(
                key=self._desk.workspace.commands.key_text("terms.add")
            ),
        )

    def _remove(self, resource: _Resource) -> None:
        question = tr("Remove “{name}” ({size})?").format(name=resource.name, size=resource.size)
        ask(self, question, tr("Remove"), resource.remove)


def _render(resource: _Resource) -> str:
    return paragraph(f"{escaped(resource.name)}   {tinted(resource.size)}")
