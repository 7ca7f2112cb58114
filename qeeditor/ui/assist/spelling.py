"""Step through misspellings, correct them, and keep the personal word list."""

from functools import partial

from PySide6.QtCore import QObject, QRectF, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMenu

from qeeditor.errors import UserError
from qeeditor.text.markup import tags_in
from qeeditor.text.tokens import Token
from qeeditor.ui.assist import wording
from qeeditor.ui.assist.desk import Desk
from qeeditor.ui.commands import Command, Menu
from qeeditor.ui.marks import Side
from qeeditor.ui.strings import menu_text, tr


class Spelling(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk, self._workspace = desk, desk.workspace
        self._searching = 0
        self._workspace.menu_providers.insert(0, self._extend_menu)
        self._workspace.changed.connect(lambda: desk.service.cancel(self._searching))
        self._workspace.commands.add(
            Command(
                "spelling.next",
                tr("Next misspelling"),
                self._find_next,
                Menu.TOOLS,
                ("F7",),
                icon="spell-check",
            ),
            Command(
                "spelling.word",
                tr("Add to or remove from my words"),
                self._toggle_at_caret,
                Menu.TOOLS,
                ("Ctrl+F7",),
            ),
        )

    def _require_dictionary(self) -> None:
        if self._desk.lacks_dictionary:
            raise UserError(wording.no_dictionary(self._workspace.job.pair.target))

    def _find_next(self) -> None:
        def found(place: tuple[int, Token]) -> None:
            self._desk.service.cancel(self._searching)
            index, word = place
            self._workspace.go_to(index, (word.start, word.end))
            self._pop_up(word)

        self._require_dictionary()
        self._desk.service.cancel(self._searching)
        start, end = self._workspace.selection
        self._searching = self._desk.ask(
            "next_misspelling",
            self._workspace.index,
            end if start < end else end - 1,
            news=found,
            done=lambda _: self._workspace.say(tr("The dictionary knows every word in this job.")),
        )

    def _pop_up(self, word: Token) -> None:
        editor = QApplication.focusWidget() or self._workspace.window
        menu = QMenu(editor)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._offer(menu, word, choose_first=True)
        caret = editor.inputMethodQuery(Qt.InputMethodQuery.ImCursorRectangle)
        menu.popup(editor.mapToGlobal(QRectF(caret or editor.rect()).bottomLeft().toPoint()))

    def _extend_menu(self, menu: QMenu, side: Side, offset: int) -> None:
        advice = self._desk.advice(self._workspace.segment)
        for word in advice.misspelled if advice and side is Side.TARGET else ():
            if word.start <= offset <= word.end:
                menu.addSection(tr("Spelling"))
                self._offer(menu, word)

    def _offer(self, menu: QMenu, word: Token, *, choose_first: bool = False) -> None:
        """Add the corrections once they arrive: finding them can take a while."""

        def arrived(corrections: list[str]) -> None:
            for correction in corrections:
                action = QAction(menu_text(correction), menu)
                action.triggered.connect(partial(self._correct, word, correction))
                menu.insertAction(waiting, action)
            waiting.setText(tr("No corrections"))
            waiting.setVisible(not corrections)
            if corrections and choose_first:
                menu.setActiveAction(menu.actions()[0])

        waiting = menu.addAction(tr("Looking for corrections…"))
        waiting.setEnabled(False)
        menu.addSeparator()
        menu.addAction(tr("&Add to my words"), partial(self._toggle, word.text))
        call = self._desk.ask("corrections", word.text, done=arrived)
        menu.aboutToHide.connect(lambda: self._desk.service.cancel(call))

    def _correct(self, word: Token, correction: str) -> None:
        within = tags_in(self._workspace.segment.target[word.start : word.end])
        self._workspace.replace(word.start, word.end, correction + "".join(within))

    def _toggle_at_caret(self) -> None:
        from qeeditor.assist.spelling.speller import spelled_words

        self._require_dictionary()
        caret = self._workspace.selection[0]
        for word in spelled_words(self._workspace.segment.target):
            if word.start <= caret <= word.end:
                self._toggle(word.text)
                return
        self._workspace.say(tr("Put the caret in a word first."))

    def _toggle(self, word: str) -> None:
        def done(listed: bool) -> None:
            text = (
                tr("“{word}” is now one of your words.") if listed else tr("“{word}” was removed.")
            )
            self._workspace.say(text.format(word=word))
            self._desk.renew()

        self._desk.ask("toggle_word", word, done=done)
