"""Finds what is clipped, overlapping or out of reach in a window as it stands."""

from itertools import combinations

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QScrollArea,
    QSlider,
    QTableWidget,
    QWidget,
)

from gui.plots.canvas import Canvas

PARTS = (QLabel, QAbstractButton, QAbstractSpinBox, QComboBox, QSlider, QAbstractItemView, Canvas)


def faults(window):
    parts = [one for one in window.findChildren(QWidget) if _is_a_part(one)]
    found = [f"{_name(one)}: {fault}" for one in parts if (fault := _cut(one) or _outside(one))]
    places = [(one, one.visibleRegion().translated(one.mapTo(window, QPoint()))) for one in parts]
    for (first, here), (second, there) in combinations(places, 2):
        if here.intersects(there):
            found.append(f"{_name(first)} overlaps {_name(second)}")
    return found


def _is_a_part(widget):
    is_inner = any(isinstance(holder, PARTS) for holder in _holders(widget))
    is_blank = isinstance(widget, QLabel) and not widget.text()
    return isinstance(widget, PARTS) and widget.isVisible() and not is_inner and not is_blank


def _holders(widget):
    while widget := widget.parentWidget():
        yield widget


def _name(widget):
    text = widget.text() if isinstance(widget, QLabel | QAbstractButton) else ""
    return f"{type(widget).__name__} {widget.objectName() or text[:30] or widget.accessibleName()}"


def _cut(widget):
    measure = widget.fontMetrics().horizontalAdvance
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.height() < widget.heightForWidth(widget.width()) and "lines are cut off"
    if isinstance(widget, QLabel | QAbstractButton):
        hint = widget.sizeHint()
        is_low = widget.height() < widget.fontMetrics().height()
        return (widget.width() < hint.width() or is_low) and f"{widget.size()} for {hint}"
    if isinstance(widget, QAbstractSpinBox):
        field = widget.lineEdit()
        is_low = field.height() < widget.fontMetrics().height()
        return (field.width() < measure(widget.text()) + 4 or is_low) and "its number is cut"
    if isinstance(widget, QComboBox):
        return widget.height() < widget.fontMetrics().height() and "it is crushed"
    if isinstance(widget, QTableWidget):
        return _cut_cell(widget)
    return None


def _cut_cell(table):
    if table.horizontalHeader().length() > table.viewport().width():
        return "columns are out of view"
    for across in range(table.columnCount()):
        for down in range(table.rowCount()):
            text = table.item(down, across).text()
            needed = table.sizeHintForIndex(table.model().index(down, across)).width()
            is_shortened_number = across > 0 and text.endswith("…")
            if needed > table.columnWidth(across) or is_shortened_number:
                return f"{text!r} is cut"
    return None


def _outside(widget):
    """It must lie within all that hold it, or else be there to scroll to, up or down."""
    place = widget.rect()
    for holder in _holders(widget):
        place = place.translated(widget.pos())
        if isinstance(holder.parentWidget(), QScrollArea):
            place = QRect(place.left(), 0, place.width(), min(place.height(), 24))
        if not holder.rect().contains(place):
            return f"at {place}, outside {type(holder).__name__} of {holder.size()}"
        widget = holder
    return None
