"""The frame: menus, tool bar, the start page or the editor with its bars and panels, status bar."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QMainWindow,
    QMenu,
    QSizePolicy,
    QSplitter,
    QStackedWidget,
    QTabWidget,
    QToolBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from qeeditor.ui import theme
from qeeditor.ui.commands import Commands, Menu
from qeeditor.ui.strings import menu_text, tooltip, tr
from qeeditor.ui.widgets import column, label

_MESSAGE_MS = 8000
_PANEL_WIDTH = 340


class Window(QMainWindow):
    dropped = Signal(list)

    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self._settings = settings
        self.close_guards: list[Callable[[], bool]] = []
        """The window closes only if each returns True."""
        self.setWindowTitle("qeeditor")
        self.setWindowIcon(theme.icon("qeeditor"))
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

        self._middle = QWidget()
        self._stack = QVBoxLayout(self._middle)
        self._stack.setSpacing(0)
        self._stack.setContentsMargins(0, 0, 0, 0)
        self._tabs = {place: QTabWidget(documentMode=True) for place in ("upper", "lower")}
        self.panels = _splitter(Qt.Orientation.Vertical, *self._tabs.values())
        for tabs in self._tabs.values():
            tabs.tabBar().setDrawBase(False)
            tabs.hide()
        self._job_page = _splitter(Qt.Orientation.Horizontal, self._middle, self.panels)
        self._job_page.setStretchFactor(0, 1)
        self._job_page.setSizes([1000, _PANEL_WIDTH])
        self._start_page = QWidget()
        self._pages = QStackedWidget()
        self._pages.addWidget(self._start_page)
        self._pages.addWidget(self._job_page)
        self.setCentralWidget(self._pages)

        self.toolbar = QToolBar(tr("Tool bar"), movable=False, iconSize=QSize(16, 16))
        self.toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.addToolBar(self.toolbar)
        self.tools_at_end = QWidget()
        self.tools_at_end.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.message = label()
        self.message.setIndent(theme.GAP)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._message_timer = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._message_timer.timeout.connect(self.message.clear)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addPermanentWidget(self.message, 1)
        self.resize(1340, 740)

    def set_start_page(self, page: QWidget) -> None:
        self._start_page.setLayout(column(page))
        self._start_page.setFocusProxy(page)

    def set_editor(self, editor: QWidget) -> None:
        self._editor = editor
        self._stack.addWidget(editor, 1)
        self._middle.setFocusProxy(editor)

    def add_bar(self, bar: QWidget) -> None:
        """Put a strip above the grid. It starts hidden, and shows and hides itself."""
        self._stack.insertWidget(self._stack.count() - 1, bar)
        bar.hide()

    def add_panel(self, title: str, panel: QWidget, place: Literal["upper", "lower"]) -> None:
        """Add a tab to one of the two groups beside the grid, about 340 by 300 pixels each."""
        panel.setAccessibleName(title)
        self._tabs[place].addTab(panel, menu_text(title))
        self._tabs[place].show()

    def show_panel(self, panel: QWidget) -> None:
        self.panels.show()
        for tabs in self._tabs.values():
            if tabs.indexOf(panel) >= 0:
                tabs.setCurrentWidget(panel)

    def toggle_panels(self) -> None:
        self.panels.setVisible(self.panels.isHidden())

    def cycle_focus(self) -> None:
        """Go from the editor to each group of tabs in turn, and back."""
        self.panels.show()
        upper, lower = self._tabs.values()
        focused = self.focusWidget()
        if lower.isAncestorOf(focused):
            self.focus_editor()
        else:
            (lower if upper.isAncestorOf(focused) else upper).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Cancel) and self._middle.isVisible():
            self.focus_editor()
        else:
            super().keyPressEvent(event)

    def add_status(self, widget: QWidget) -> None:
        """Put a widget at the right of the status bar, which shows only with a job."""
        self.statusBar().addPermanentWidget(widget)

    def say(self, text: str) -> None:
        self.message.setText(text)
        self.message.setToolTip(tooltip(text))
        self._message_timer.start()

    def unsay(self, text: str) -> None:
        if text and self.message.text() == text:
            self.say("")

    def focus_editor(self) -> None:
        self._middle.setFocus()

    def show_page(self, job_name: str | None) -> None:
        """Show the editor under this name, or without one the start page."""
        self._pages.setCurrentWidget(self._start_page if job_name is None else self._job_page)
        self.toolbar.setVisible(job_name is not None)
        self.statusBar().setVisible(job_name is not None)
        # Qt reads [*] in a title as a placeholder, and a doubled one as itself.
        name = (job_name or "").replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name} – qeeditor" if name else "qeeditor")
        (self._start_page if job_name is None else self._middle).setFocus()

    def lay_out(self, commands: Commands) -> None:
        """Fill the menus and the tool bar, once every feature is installed."""
        for place in Menu:
            menu = self.menuBar().addMenu(place.value)
            submenus: dict[str, QMenu] = {"": menu}
            for group in sorted(commands.groups, key=lambda group: group[0].id == "file.quit"):
                menu.addSeparator()
                for command in (each for each in group if each.menu is place):
                    if command.submenu not in submenus:
                        submenus[command.submenu] = menu.addMenu(command.submenu)
                    submenus[command.submenu].addAction(commands.action(command.id))
            if tools := [each for each in commands if each.menu is place and each.toolbar]:
                if self.toolbar.actions():
                    self.toolbar.addSeparator()
                self.toolbar.addActions([commands.action(tool.id) for tool in tools])
        self.toolbar.addWidget(self.tools_at_end)
        for command in filter(lambda each: each.in_editor, commands):
            action = commands.action(command.id)
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            self._editor.addAction(action)
        for button in self.toolbar.findChildren(QToolButton):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.restoreGeometry(self._stored("geometry"))
        self.panels.setSizes([1000, 1000])  # Equal halves, unless the user has moved the divider.
        self._job_page.restoreState(self._stored("columns"))
        self.panels.restoreState(self._stored("panels"))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        self.dropped.emit([Path(url.toLocalFile()) for url in urls if url.isLocalFile()])

    def closeEvent(self, event: QCloseEvent) -> None:
        if not all(guard() for guard in self.close_guards):
            event.ignore()
            return
        self._settings.setValue("layout/geometry", self.saveGeometry())
        self._settings.setValue("layout/columns", self._job_page.saveState())
        self._settings.setValue("layout/panels", self.panels.saveState())
        self._settings.sync()

    def _stored(self, name: str) -> QByteArray:
        value = self._settings.value(f"layout/{name}")
        return value if isinstance(value, QByteArray) else QByteArray()


def _splitter(orientation: Qt.Orientation, *widgets: QWidget) -> QSplitter:
    splitter = QSplitter(orientation, handleWidth=1, childrenCollapsible=False)
    for widget in widgets:
        splitter.addWidget(widget)
    return splitter
