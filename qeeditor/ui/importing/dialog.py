"""The import dialog: a preview, and fields for whatever the file leaves open."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from qeeditor.formats.decoding import WrongEncoding
from qeeditor.formats.document import Document, ReadOptions
from qeeditor.formats.originals import Original, Shape
from qeeditor.formats.tables.columns import Role
from qeeditor.formats.tables.layout import MissingColumns
from qeeditor.jobs import scopes
from qeeditor.jobs.import_choices import Attempt, propose, remember_choices
from qeeditor.jobs.store import Store
from qeeditor.ui import theme
from qeeditor.ui.background import Task, in_thread
from qeeditor.ui.importing.pickers import EncodingBox, LanguageBox, TypedBox, captioned
from qeeditor.ui.importing.preview import Preview
from qeeditor.ui.importing.tablefields import TableFields
from qeeditor.ui.strings import shortened, tr, trn
from qeeditor.ui.widgets import button, column, label, row

type Then = Callable[[Document, scopes.Scope | None], object]


class ImportDialog(QDialog):
    """Unless it is cancelled, `then` gets the document and the chosen client."""

    def __init__(
        self,
        parent: QWidget,
        store: Store,
        original: Original,
        options: ReadOptions,
        client: str | None,
        then: Then,
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Open {name}").format(name=original.name))
        self._store, self._original, self._options, self._then = store, original, options, then
        self._attempt = Attempt(options)
        self._reading: Task | None = None
        self._read_once = self._wanted_open = False
        self._typed: set[str] = set()
        self._build(client)
        self._read()

    @property
    def reading(self) -> bool:
        return bool(self._reading and self._reading.running)

    def accept(self) -> None:
        """Open the file as shown, once the latest choices have been tried."""
        self._wanted_open = self.reading
        document = self._attempt.document
        if self.reading or not (document and document.languages.known):
            return
        name = self.client.currentText().strip()
        scope = scopes.ensure_client(self._store, name) if name else None
        if scope:
            remember_choices(self._store, scope, self._attempt)
        super().accept()
        self._then(document, scope)

    def _build(self, client: str | None) -> None:
        self.languages = {"source": LanguageBox(), "target": LanguageBox()}
        for side, box in self.languages.items():
            box.editTextChanged.connect(lambda _, side=side: self._choose_language(side))
        names = [str(scope.client) for scope in scopes.clients(self._store)]
        self.client = TypedBox(names, tr("None"))
        self.client.setEditText(client or "")
        self._scope = scopes.find_client(self._store, client or "")
        self.client.editTextChanged.connect(self._choose_client)
        self.preview = Preview()
        self.table = TableFields(self.preview, self._choose_table)
        self.encoding = EncodingBox(lambda codec: self._change(encoding=codec))
        self._encoding_field = captioned(tr("Encoding"), self.encoding)
        self._delimiter_field = captioned(tr("Separator"), self.table.delimiter)
        self.status = label(wrap=True)
        self.open_button = button(tr("Open"), self.accept, "primary")
        layout = column(
            label(shortened(self._original.name), "heading"),
            row(
                captioned(tr("Source language"), self.languages["source"]),
                captioned(tr("Target language"), self.languages["target"]),
                captioned(tr("Client"), self.client),
                self._encoding_field,
                self._delimiter_field,
            ),
            row(self.table.sheets, self.preview),
            self.table,
            footer := row(self.status, button(tr("Cancel"), self.reject), self.open_button),
            margin=theme.MARGIN,
        )
        footer.setStretch(0, 1)
        layout.setSpacing(theme.GAP * 3 // 2)
        self.setLayout(layout)
        for optional in (self.table, self._encoding_field, self._delimiter_field):
            optional.hide()
        self.resize(980, 620)

    def _choose_language(self, side: str) -> None:
        self._typed.add(side)
        self._change(
            languages=replace(self._options.languages, **{side: self.languages[side].code()})
        )

    def _choose_client(self, name: str) -> None:
        if (scope := scopes.find_client(self._store, name)) != self._scope:
            self._scope = scope
            self._read()

    def _choose_table(self, table: dict[str, Any]) -> None:
        self._change(table=table, encoding=self._options.encoding or self._attempt.options.encoding)

    def _change(self, **choices: Any) -> None:
        if (options := replace(self._options, **choices)) != self._options or "table" in choices:
            self._options = options
            self._read()

    def _read(self) -> None:
        """Try the current choices off the UI thread: one reading at a time, and the latest last."""
        self.status.setText(tr("Reading…"))
        self.open_button.setEnabled(True)
        if self.reading:
            return
        store, original, options, scope = self._store, self._original, self._options, self._scope

        def done(attempt: Attempt) -> None:
            if (options, scope) == (self._options, self._scope):
                self._show(attempt)
            else:
                self._read()

        self._reading = in_thread(self, lambda: propose(store, original, options, scope), done)

    def _show(self, attempt: Attempt) -> None:
        self._attempt = attempt
        document, grid = attempt.document, attempt.grid
        pair = document.languages if document else attempt.options.languages
        for side in self.languages.keys() - self._typed:
            self.languages[side].set_code(getattr(pair, side))
        if grid and grid.sheets:
            self.table.show_attempt(attempt, grid)
        else:
            self.preview.show_units(document.units if document else ())
        self.table.setVisible(bool(grid and grid.sheets))
        self._delimiter_field.setVisible(bool(grid and grid.options.table))
        self._show_encoding(attempt)
        self.open_button.setEnabled(bool(document) and pair.known)
        self.status.setText(_summary(attempt))
        if not self._read_once:
            self._read_once = True
            empty = [box for box in self.languages.values() if not box.code()]
            (*empty, self.open_button if document else self.table.roles[Role.SOURCE])[0].setFocus()
        if self._wanted_open:
            self.accept()

    def _show_encoding(self, attempt: Attempt) -> None:
        detected = attempt.grid.options.encoding if attempt.grid else None
        chosen = attempt.options.encoding
        self.encoding.offer_encodings(chosen, detected)
        is_lines = self._original.shape is Shape.LINES
        doubted = isinstance(attempt.problem, WrongEncoding)
        self._encoding_field.setVisible(bool(detected or chosen) or is_lines or doubted)


def _summary(attempt: Attempt) -> str:
    if isinstance(attempt.problem, MissingColumns):
        return tr("Choose the columns that hold the source and the machine translation.")
    if not attempt.document:
        return str(attempt.problem)
    count = trn("{n} segment.", "{n} segments.", len(attempt.document.units))
    return count if attempt.document.languages.known else f"{count} {tr('Choose the languages.')}"
