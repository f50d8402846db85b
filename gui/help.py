"""The offline help page."""

from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

import resources
from core import VERSION, i18n
from core.i18n import tr
from gui.widgets import column


class HelpDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("SlopeLab {version} help", version=VERSION))
        self.page = QTextBrowser()
        self.page.setAccessibleName(self.windowTitle())
        self.page.document().setDocumentMargin(16)
        self.page.setMarkdown(resources.text(f"help/{i18n.language()}.md"))
        self.setLayout(column(self.page))
        self.resize(760, 620)
