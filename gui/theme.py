"""Colours, text size, icons and language, applied to the whole application."""

from functools import cache
from string import Template

from PySide6.QtCore import QLibraryInfo, QLocale, Qt, QTranslator
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

import resources
from core import i18n
from core.export.fonts import CHINESE_FAMILIES
from core.palette import DARK, LIGHT
from gui import preferences

colours = dict(LIGHT)

_PROJECTOR_ZOOM = 1.3
_Role = QPalette.ColorRole
_ROLES = {
    "window": (_Role.Window, _Role.AlternateBase),
    "paper": (_Role.Base, _Role.Button, _Role.ToolTipBase, _Role.HighlightedText),
    "ink": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    "muted": (_Role.PlaceholderText,),
    "accent": (_Role.Highlight, _Role.Accent, _Role.Link),
}


def zoom() -> float:
    return _PROJECTOR_ZOOM if preferences.recall("projector", False) else 1.0


def colour(role: str, opacity: float = 1.0) -> QColor:
    made = QColor(colours[role])
    made.setAlphaF(opacity)
    return made


def icon(name: str, role: str = "ink") -> QIcon:
    return _icon(name, colours[role])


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


def apply_preferences() -> None:
    """Windows built before this call must be built again to follow it."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    _apply_language(app)
    wanted = preferences.recall("theme", "system")
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    colours.update(DARK if wanted == "dark" or (wanted == "system" and system_is_dark) else LIGHT)

    # Asking for a dark colour scheme does nothing under plain X11, so set the palette itself.
    palette = QPalette(colour("paper"), colour("window"))
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, colour(name))
            if name == "ink":
                palette.setColor(QPalette.ColorGroup.Disabled, role, colour("muted", 0.65))
    font = QFont(_system_font())
    font.setPointSizeF(font.pointSizeF() * zoom())
    if i18n.language() == "zh_CN":  # Left to itself, Qt may take the glyphs of a Japanese font.
        font.setFamilies([font.family(), *CHINESE_FAMILIES])
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setPalette(palette)
    app.setFont(font)
    tints = {f"{role}_tint": colour(role, 0.13).name(QColor.NameFormat.HexArgb) for role in colours}
    app.setStyleSheet(Template(resources.text("style.qss")).substitute(colours | tints))
    app.setWindowIcon(icon("app"))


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
