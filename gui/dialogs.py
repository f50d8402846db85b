"""The modal dialogs: for files, for unsaved work, and for the wait before either."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt, QTimer
from PySide6.QtWidgets import QFileDialog, QMessageBox, QProgressDialog, QWidget

from core.files import same_file
from core.i18n import tr
from gui import preferences
from gui.state.jobs import Jobs
from gui.widgets import label

Answer = QMessageBox.StandardButton


def ask(
    parent: QWidget,
    question: str,
    answers: Answer,
    default: Answer,
    names: dict[Answer, str] | None = None,
) -> Answer:
    """`names` rewords some of the buttons."""
    box = QMessageBox(QMessageBox.Icon.Question, "SlopeLab", "", answers, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    box.setDefaultButton(default)
    for button, name in (names or {}).items():
        box.button(button).setText(name)
    answer = Answer(box.exec())
    box.deleteLater()
    return answer


def tell(parent: QWidget, text: str) -> None:
    box = QMessageBox(QMessageBox.Icon.Information, "SlopeLab", "", Answer.Close, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.exec()
    box.deleteLater()


def wait_until(parent: QWidget, jobs: Jobs, is_ready: Callable[[], bool]) -> bool:
    """Hold the window until all is ready; False if the user gives up first.

    Were the window left in use, the dialog that follows would open late and take the typing.
    """
    jobs.catch_up()
    if is_ready():
        return True
    dialog = QProgressDialog(parent, maximum=0, autoReset=False)
    dialog.setWindowTitle("SlopeLab")
    dialog.setLabel(text := label())
    dialog.setCancelButtonText(tr("Stop waiting"))
    dialog.setMinimumWidth(dialog.fontMetrics().averageCharWidth() * 55)

    def look() -> None:
        if is_ready():
            dialog.accept()
        elif job := jobs.visible:
            text.setText(tr("Waiting for this to finish: {work}", work=job.label))

    timer = QTimer(dialog, interval=15)
    timer.timeout.connect(look)
    timer.start()
    look()
    dialog.exec()
    timer.stop()
    dialog.deleteLater()
    return is_ready()


def _folder() -> Path:
    """Never the working folder: started from an icon, that is the program's or the system's."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    for name in (preferences.recall("folder", ""), documents):
        if name and os.path.isdir(name):  # noqa: PTH112 (Path's raises if it may not look.)
            return Path(name)
    return Path.home()


def table_kinds() -> dict[str, str]:
    return {".csv": "CSV", ".xlsx": tr("Excel workbook")}


def file_to_open(parent: QWidget, suffixes: tuple[str, ...]) -> Path | None:
    ours, anything = tr("Tables and projects"), tr("All files")
    kinds = f"{ours} (*{' *'.join(suffixes)});;{anything} (*)"
    name, _ = QFileDialog.getOpenFileName(parent, tr("Open"), str(_folder()), kinds)
    return _remembered(Path(name)) if name else None


def file_to_save(
    parent: QWidget, title: str, name: str, kinds: dict[str, str], source: Path | None = None
) -> Path | None:
    """`kinds` maps each suffix to its name. An existing file is returned only with consent."""
    filters = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
    stem = "".join("_" if c in '/\\:*?"<>|' else c for c in name.replace(": ", " - "))
    offered = _folder() / f"{stem}{next(iter(kinds))}"
    chosen, kind = QFileDialog.getSaveFileName(parent, title, str(offered), ";;".join(filters))
    if not chosen:
        return None
    path = Path(chosen)
    suffix = filters.get(kind, offered.suffix)
    if path.suffix.lower() not in kinds:
        path = path.with_name(path.name + suffix)
    elif path.name == offered.name:  # Some dialogs keep the suffix when the kind is changed.
        path = path.with_suffix(suffix)
    question = _what_replacing_loses(path, source, was_confirmed=path == Path(chosen))
    if question and ask(parent, question, Answer.Yes | Answer.No, Answer.No) != Answer.Yes:
        return None
    return _remembered(path)


def _what_replacing_loses(path: Path, source: Path | None, was_confirmed: bool) -> str:
    """The system's own dialog asks only whether to replace, and only about the name as typed."""
    if not path.exists():
        return ""
    if path.suffix.lower() == ".xlsx":
        return tr(
            "{name} would hold only this table. Its other sheets, formulas, titles and "
            "formatting would be lost. Replace it?",
            name=path.name,
        )
    if same_file(path, source):
        return tr(
            "{name} is the file that the table came from. Its original values, and any titles "
            "and footnotes, would be lost. Replace it?",
            name=path.name,
        )
    return "" if was_confirmed else tr("{name} already exists. Replace it?", name=path.name)


def _remembered(path: Path) -> Path:
    preferences.remember("folder", str(path.parent))
    return path
