"""The modal dialogs: for files, and for unsaved work."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from core.i18n import tr
from gui import preferences

Answer = QMessageBox.StandardButton


def ask(parent: QWidget, question: str, answers: Answer, default: Answer) -> Answer:
    box = QMessageBox(QMessageBox.Icon.Question, "SlopeLab", "", answers, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    box.setDefaultButton(default)
    answer = Answer(box.exec())
    box.deleteLater()
    return answer


def _folder() -> Path:
    return Path(preferences.recall("folder", "") or Path.cwd())


def file_to_open(parent: QWidget, suffixes: tuple[str, ...]) -> Path | None:
    ours, anything = tr("Tables and projects"), tr("All files")
    kinds = f"{ours} (*{' *'.join(suffixes)});;{anything} (*)"
    name, _ = QFileDialog.getOpenFileName(parent, tr("Open"), str(_folder()), kinds)
    return _remembered(Path(name)) if name else None


def file_to_save(parent: QWidget, title: str, name: str, kinds: dict[str, str]) -> Path | None:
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
    if path != Path(chosen) and path.exists():
        question = tr("{name} already exists. Replace it?", name=path.name)
        if ask(parent, question, Answer.Yes | Answer.No, Answer.No) != Answer.Yes:
            return None
    return _remembered(path)


def _remembered(path: Path) -> Path:
    preferences.remember("folder", str(path.parent))
    return path
