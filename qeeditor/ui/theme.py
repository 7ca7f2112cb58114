"""Colours, spacing, icons and the style sheet, in light and dark."""

from dataclasses import asdict, dataclass
from functools import cache
from string import Template

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from qeeditor.paths import RESOURCES

GAP = 8
"""Between neighbouring widgets."""
MARGIN = 16
"""Around the content of a dialog or a page. A side panel uses `GAP`."""

_ICONS = RESOURCES / "icons"


@dataclass(frozen=True, slots=True)
class Colors:
    """Each is `#rrggbb`. A `_soft` colour is a background for ordinary text.

    No meaning rests on red against green, or on colour alone.
    """

    window: str
    surface: str
    hover: str
    border: str
    text: str
    muted: str
    accent: str
    accent_soft: str
    on_accent: str
    selection: str
    danger: str
    danger_soft: str
    warning: str
    warning_soft: str
    success: str
    success_soft: str
    check: str
    check_soft: str


LIGHT = Colors(
    window="#f5f6f8",
    surface="#ffffff",
    hover="#e9ecf1",
    border="#dde1e7",
    text="#1b2230",
    muted="#626c7d",
    accent="#2b5fd9",
    accent_soft="#dbe6ff",
    on_accent="#ffffff",
    selection="#b4cdff",
    danger="#c93a12",
    danger_soft="#ffd6c7",
    warning="#9a6a00",
    warning_soft="#fff2c4",
    success="#0b7f73",
    success_soft="#d3f2ec",
    check="#7a3fd1",
    check_soft="#ece1ff",
)
DARK = Colors(
    window="#15181e",
    surface="#1c2028",
    hover="#2a303b",
    border="#313845",
    text="#e4e8ef",
    muted="#98a2b3",
    accent="#7aa5ff",
    accent_soft="#26395f",
    on_accent="#0e1422",
    selection="#35549a",
    danger="#ff8e66",
    danger_soft="#62301f",
    warning="#e6bb4f",
    warning_soft="#3f371b",
    success="#4fd1bf",
    success_soft="#17423d",
    check="#bf9bff",
    check_soft="#382a57",
)


def colors() -> Colors:
    """Return the colours now in use. Ask when painting: the system can switch at any time."""
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def icon(name: str) -> QIcon:
    """Return one of resources/icons, in a grey that suits both themes."""
    return QIcon(str(_ICONS / f"{name}.svg"))


@cache
def tinted(name: str, color: str, size: int = 16) -> QPixmap:
    """Return an icon in one colour, sharp on the densest screen."""
    density = max(screen.devicePixelRatio() for screen in QGuiApplication.screens())
    pixmap = icon(name).pixmap(QSize(size, size), density)
    with QPainter(pixmap) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(pixmap.rect(), QColor(color))
    return pixmap


def apply_theme(*, dark: bool | None = None) -> None:
    """Dress the application, by default as the system is."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if dark is None:
        dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if dark else LIGHT
    if application.styleSheet() and chosen is colors():
        return
    application.setPalette(_palette(chosen))
    sheet = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(sheet.substitute(asdict(chosen), icons=_ICONS.as_posix()))


def _palette(chosen: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.surface), QColor(chosen.window))
    for color, roles in (
        (chosen.surface, (role.Base, role.Button, role.ToolTipBase)),
        (chosen.window, (role.Window, role.AlternateBase)),
        (chosen.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.accent, (role.Highlight, role.Accent, role.Link)),
        (chosen.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.muted))
    return palette
