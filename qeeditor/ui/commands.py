"""The one table of commands, which feeds the menus, keys, palette and shortcut sheet."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from PySide6.QtCore import QSettings
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from qeeditor.errors import UserError
from qeeditor.ui import theme
from qeeditor.ui.strings import tooltip, tr

_EDITING_KEYS = {"Space", "Backspace", "Del", "Esc", "Left", "Right", "Ctrl+C", "Ctrl+V", "Ctrl+X"}
# There Qt's Ctrl is ⌘. The system keeps the first three for itself, and has no Insert key.
_ON_MACOS = {
    "Ctrl+H": "Ctrl+Alt+F",
    "Ctrl+M": "Ctrl+Alt+A",
    "Ctrl+Tab": "Alt+Tab",
    "Ctrl+Ins": "Ctrl+Shift+S",
}


class Menu(Enum):
    FILE = tr("&File")
    EDIT = tr("&Edit")
    SEGMENT = tr("&Segment")
    HIGHLIGHTS = tr("H&ighlights")
    TOOLS = tr("&Tools")
    MODEL = tr("&Model")
    VIEW = tr("&View")
    HELP = tr("&Help")

    @property
    def title(self) -> str:
        return self.value.replace("&", "")


@dataclass(frozen=True, slots=True)
class Command:
    id: str
    """Stable, since the user's own keys are stored under it: `file.deliver`."""
    title: str
    run: Callable[[], object]
    """May raise `UserError`, which the user then sees."""
    menu: Menu
    keys: tuple[str, ...] = ()
    """The defaults, as in `Ctrl+Shift+F`. A key with Return also answers to the keypad's Enter."""
    icon: str = ""
    toolbar: str = ""
    """A word or two for a button on the tool bar. Few commands deserve one."""
    needs_job: bool = True
    checked: bool | None = None
    """The first state of a switch, which is then remembered: see `Commands.is_on`."""
    submenu: str = ""
    in_editor: bool = False
    """Its keys work only in the target editor, since other widgets need them too."""


class Commands:
    def __init__(self, window: QWidget, settings: QSettings, before: Callable[[], None]) -> None:
        self._window = window
        self._settings = settings
        self._before = before
        self._table: dict[str, Command] = {}
        self._actions: dict[str, QAction] = {}
        self._owners: dict[str, Command] = {}
        self.groups: list[Sequence[Command]] = []

    def __iter__(self) -> Iterator[Command]:
        return iter(self._table.values())

    def by_menu(self) -> list[Command]:
        return [command for menu in Menu for command in self if command.menu is menu]

    def add(self, *group: Command) -> None:
        """Add commands that belong together. Menus draw a line between groups."""
        self.groups.append(group)
        for command in group:
            action = QAction(command.title, self._window)
            if command.icon:
                action.setIcon(theme.icon(command.icon))
            if command.checked is not None:
                action.setCheckable(True)
                stored = self._settings.value(f"switches/{command.id}", command.checked, bool)
                action.setChecked(bool(stored))
            action.setIconText(f" {command.toolbar}")  # Qt leaves no room after the icon.
            action.triggered.connect(lambda _=False, command=command: self._perform(command))
            self._table[command.id], self._actions[command.id] = command, action
            self._apply_keys(command.id)

    def action(self, command_id: str) -> QAction:
        return self._actions[command_id]

    def run(self, command_id: str) -> None:
        self._actions[command_id].trigger()

    def is_on(self, command_id: str) -> bool:
        return self._actions[command_id].isChecked()

    def keys(self, command_id: str) -> list[QKeySequence]:
        """Return the user's keys for a command, or else the defaults."""
        stored = self._settings.value(f"keys/{command_id}")
        if stored is None:
            instead = _ON_MACOS if sys.platform == "darwin" else {}
            return [QKeySequence(instead.get(key, key)) for key in self._table[command_id].keys]
        return [QKeySequence(str(stored))] if stored else []

    def owner(self, key: QKeySequence) -> Command | None:
        return self._owners.get(key.toString())

    def key_text(self, command_id: str) -> str:
        """Return a command's first key as this system writes it, for hints."""
        keys = self.keys(command_id)
        native = keys[0].toString(QKeySequence.SequenceFormat.NativeText) if keys else ""
        return native.replace("Return", "Enter")

    def rebind(self, command_id: str, key: QKeySequence) -> None:
        """Give a command this key alone, or none if it is empty."""
        if len(key.toString().removeprefix("Shift+")) == 1 or key.toString() in _EDITING_KEYS:
            raise UserError(tr("That key is needed for typing. Choose another."))
        if (other := self.owner(key)) and other.id != command_id:
            message = tr("That key already runs “{title}”. Clear it there first.")
            raise UserError(message.format(title=other.title))
        self._settings.setValue(f"keys/{command_id}", key.toString())
        self._apply_keys(command_id)

    def reset_keys(self) -> None:
        self._settings.remove("keys")
        self._owners.clear()
        for command in self:
            self._actions[command.id].setShortcuts([])
            self._apply_keys(command.id)

    def _apply_keys(self, command_id: str) -> None:
        keys = self.keys(command_id)
        texts = [key.toString() for key in keys]
        keypad = [
            QKeySequence(text.replace("Return", "Enter")) for text in texts if "Return" in text
        ]
        action = self._actions[command_id]
        for old in action.shortcuts():
            self._owners.pop(old.toString(), None)
        self._owners |= {key.toString(): self._table[command_id] for key in keys + keypad}
        action.setShortcuts(keys + keypad)
        action.setToolTip(tooltip(self._table[command_id].title, self.key_text(command_id)))

    def _perform(self, command: Command) -> None:
        if command.checked is not None:
            self._settings.setValue(f"switches/{command.id}", self.is_on(command.id))
        self._before()
        command.run()
