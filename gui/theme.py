"""Colours, text size, icons and language, applied to the whole application."""

from functools import cache
from string import Template

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, Qt, QTranslator, Signal
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPixmap, QScreen
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QApplication

import resources
from core import i18n, notation
from core.export.fonts import CHINESE_FAMILIES
from core.palette import DARK, LIGHT
from gui import preferences


class _Signals(QObject):
    changed = Signal()  # for views that keep colours of their own


colours = dict(LIGHT)
signals = _Signals()

_zoom = 1.0
_recipes: dict[int, tuple[str, str]] = {}  # each icon's name and role, by its cache key
_PROJECTOR_ZOOM = 1.3
_SIGN_FAMILIES = ("Segoe UI", "DejaVu Sans")  # In a Chinese font, ∂ and Σ are full-width.
_Role = QPalette.ColorRole
_ROLES = {
    "window": (_Role.Window, _Role.AlternateBase),
    "paper": (_Role.Base, _Role.Button, _Role.ToolTipBase, _Role.HighlightedText),
    "ink": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    "muted": (_Role.PlaceholderText,),
    "accent": (_Role.Highlight, _Role.Accent, _Role.Link),
}


def zoom() -> float:
    return _zoom


def line_height() -> float:
    """The unit in which room is judged. It is the same in every font and language."""
    return 16 * _zoom


def colour(role: str, opacity: float = 1.0) -> QColor:
    made = QColor(colours[role])
    made.setAlphaF(opacity)
    return made


def icon(name: str, role: str = "ink") -> QIcon:
    """On a button, it follows a change of theme."""
    made = _icon(name, colours[role])
    _recipes[made.cacheKey()] = (name, role)
    return made


@cache
def _icon(name: str, ink: str) -> QIcon:
    renderer = QSvgRenderer(
        resources.text(f"icons/{name}.svg").replace("currentColor", ink).encode()
    )
    made = QIcon()
    for size, mode in ((64, QIcon.Mode.Normal), (64, QIcon.Mode.Disabled)):
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setOpacity(1 if mode == QIcon.Mode.Normal else 0.3)
            renderer.render(painter)
        made.addPixmap(pixmap, mode)
    return made


@cache
def _system_font() -> QFont:
    return QApplication.font()


def apply_preferences(*, presenting_on: QScreen | None = None) -> None:
    """Views must be built again to follow a change of language, notation or text size."""
    global _zoom
    app = _application()
    _apply_language(app)
    chosen = preferences.recall("notation", "")
    notation.set_notation(chosen if chosen in notation.NOTATIONS else "ab")
    _zoom = _PROJECTOR_ZOOM if preferences.recall("projector", False) else 1.0
    if presenting_on:  # Text takes the same share of any screen, whatever its scaling.
        size = presenting_on.size()
        _zoom = max(0.8, _PROJECTOR_ZOOM * min(size.height() / 768, size.width() / 1200))
    font = QFont(_system_font())
    font.setPointSizeF(font.pointSizeF() * _zoom)
    if i18n.language() == "zh_CN":  # Left to itself, Qt may take the glyphs of a Japanese font.
        font.setFamilies([font.family(), *_SIGN_FAMILIES, *CHINESE_FAMILIES])
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setFont(font)
    app.setWindowIcon(icon("app"))
    apply_colours()


def apply_colours() -> None:
    """Give the chosen theme to the views as they stand."""
    app = _application()
    wanted = preferences.recall("theme", "system")
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    is_dark = wanted == "dark" or (wanted == "system" and system_is_dark)
    colours.update(DARK if is_dark else LIGHT)
    # Asking for a dark colour scheme does nothing under plain X11, so set the palette itself.
    app.setPalette(_palette())
    app.setStyleSheet("")  # Replacing one sheet with another takes four times as long.
    app.setStyleSheet(_style_sheet("dark" if is_dark else "light"))
    app.setFont(app.font())  # A new sheet gives tables and menus the fonts of Windows or macOS.
    for widget in app.allWidgets():
        if isinstance(widget, QAbstractButton) and widget.icon().cacheKey() in _recipes:
            widget.setIcon(icon(*_recipes[widget.icon().cacheKey()]))
    signals.changed.emit()


def _application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app


def _palette() -> QPalette:
    palette = QPalette(colour("paper"), colour("window"))
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, colour(name))
            if name == "ink":
                palette.setColor(QPalette.ColorGroup.Disabled, role, colour("muted", 0.65))
    return palette


def _style_sheet(theme: str) -> str:
    tints = {f"{role}_tint": colour(role, 0.13).name(QColor.NameFormat.HexArgb) for role in colours}
    sizes = {"mark": f"{round(13 * _zoom)}px", "arrow": f"{round(10 * _zoom)}px"}
    files = {"icons": resources.path("icons").as_posix(), "theme": theme}
    return Template(resources.text("style.qss")).substitute(colours | tints | sizes | files)


def _apply_language(app: QApplication) -> None:
    code = preferences.recall("language", "system")
    if code not in i18n.LANGUAGES:
        code = "zh_CN" if (QLocale.system().uiLanguages() or [""])[0].startswith("zh") else "en"
    i18n.set_language(code)
    translator = app.findChild(QTranslator) or QTranslator(app)  # for Qt's own dialogs
    app.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if code != "en" and translator.load(f"qtbase_{code}", folder):
        app.installTranslator(translator)
