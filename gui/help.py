"""The offline help page: Markdown, with formulas between dollar signs."""

import re

from PySide6.QtCore import QUrl
from PySide6.QtGui import (
    QFontInfo,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

import resources
from core import VERSION, i18n, notation
from core.i18n import tr
from gui import theme
from gui.keys import as_on_this_keyboard
from gui.typesetting import picture_of
from gui.widgets import column


class HelpDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("SlopeLab {version} help", version=VERSION))
        self.page = QTextBrowser()
        self.page.setAccessibleName(self.windowTitle())
        self.formulas: list[str] = []
        self.setLayout(column(self.page))
        self.resize(min(round(760 * theme.zoom()), parent.width()), min(720, parent.height() - 20))
        self._write()
        theme.signals.changed.connect(self._write)

    def _write(self) -> None:
        text = _in_notation(resources.text(f"help/{i18n.language()}.md"))
        text = as_on_this_keyboard(text)
        self.formulas.clear()
        self.page.setMarkdown(re.sub(r"\$(.+?)\$", self._note_formula, text))
        document, size = self.page.document(), 1.5 * QFontInfo(self.font()).pixelSize()
        for at, formula in enumerate(self.formulas):
            picture = picture_of(formula, size, self.devicePixelRatioF(), theme.colour("ink"))
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(str(at)), picture)
        document.setDocumentMargin(28)
        document.setIndentWidth(20)
        _space_out(document)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _rule(frame)

    def _note_formula(self, found: re.Match[str]) -> str:
        self.formulas.append(found[1])
        return f"![formula]({len(self.formulas) - 1})"


def _in_notation(text: str) -> str:
    intercept, slope = notation.symbols(2, intercept=True)
    names = {r"\slope": slope, r"\intercept": intercept, r"\coefficients": notation.letter()}
    for command, name in names.items():
        text = text.replace(command, " " + name.replace("₀", "_0").replace("₁", "_1"))
    return text


def _space_out(document: QTextDocument) -> None:
    block = document.begin()
    while block.isValid():
        cursor, look = QTextCursor(block), block.blockFormat()
        if look.headingLevel():
            look.setTopMargin(26 if block.blockNumber() else 0)
            look.setBottomMargin(8)
        elif not cursor.currentTable():
            look.setTopMargin(4)
            look.setBottomMargin(4)
            look.setLineHeight(125, look.LineHeightTypes.ProportionalHeight.value)
        cursor.setBlockFormat(look)
        block = block.next()


def _rule(table: QTextTable) -> None:
    """Across the page, with a faint line under each row."""
    look, share = table.format(), QTextLength.Type.PercentageLength
    look.setBorder(0)
    look.setBorderCollapse(True)
    look.setCellPadding(6)
    look.setTopMargin(6)
    look.setBottomMargin(10)
    look.setColumnWidthConstraints([QTextLength(share, 30), QTextLength(share, 70)])
    table.setFormat(look)
    for down in range(table.rows()):
        for across in range(table.columns()):
            cell = table.cellAt(down, across)
            style = cell.format().toTableCellFormat()
            style.setBottomBorder(1)
            style.setBottomBorderBrush(theme.colour("grid" if down else "border"))
            style.setBottomBorderStyle(look.BorderStyle.BorderStyle_Solid)
            style.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
            cell.setFormat(style)
