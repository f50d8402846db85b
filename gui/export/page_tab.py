"""The settings of the whole page: its size and its lettering."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from core.export.presets import CM_PER_INCH, PIXELS_PER_INCH
from core.i18n import tr
from gui import preferences
from gui.export.draft import Draft
from gui.panels.spinboxes import NumberBox
from gui.widgets import column, describe, label, silenced

_PER_INCH = {"cm": CM_PER_INCH, "in": 1.0}


class PageTab(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft, self._in_pixels = draft, draft.figure.is_animation
        self.title = QLineEdit()
        self.title.textEdited.connect(lambda text: draft.change(title=text))
        self.typeface = QComboBox()
        self.typeface.activated.connect(lambda: draft.change(typeface=self.typeface.currentText()))
        self.unit = QComboBox(self)
        self.unit.addItem(tr("cm"), "cm")
        self.unit.addItem(tr("inches"), "in")
        remembered = self.unit.findData(preferences.recall("export/unit", "cm"))
        self.unit.setCurrentIndex(max(remembered, 0))
        self.unit.activated.connect(self._take_unit)
        self.numbers = {
            "width": self._side_box(),
            "height": self._side_box(),
            "text_points": NumberBox(4, 60, step=1),
        }
        self.pixels = label(role="muted")

        rows: list[tuple[str, QWidget]] = [
            (tr("Title"), self.title),
            (tr("Typeface"), self.typeface),
            (tr("Text size"), self.numbers["text_points"]),
            (tr("Width"), self.numbers["width"]),
            (tr("Height"), self.numbers["height"]),
        ]
        if self._in_pixels:
            self.unit.hide()
        else:
            self.numbers["dpi"] = NumberBox(30, 1200, step=50, is_whole=True)
            rows += [(tr("Unit"), self.unit), ("DPI", self.numbers["dpi"])]
        form = QFormLayout()
        form.setVerticalSpacing(4)
        for name, control in rows:
            describe(control, name)
            form.addRow(name, control)
        self.setLayout(column(form, self.pixels))
        for key, number in self.numbers.items():
            number.chosen.connect(partial(self._take_number, key))
            number.refused.connect(draft.refused)
        draft.changed.connect(self._show)
        draft.shown.connect(self._show)
        self._show()

    def finish_typing(self) -> None:
        for number in self.numbers.values():
            number.finish_typing()

    def _side_box(self) -> NumberBox:
        if self._in_pixels:
            return NumberBox(160, 1920, step=40, is_whole=True)
        return NumberBox(1, 300, step=1)

    def _per_unit(self, key: str) -> float:
        if key not in ("width", "height"):
            return 1.0
        return PIXELS_PER_INCH if self._in_pixels else _PER_INCH[self.unit.currentData()]

    def _take_unit(self) -> None:
        preferences.remember("export/unit", self.unit.currentData())
        self._show()

    def _take_number(self, key: str, value: float) -> None:
        self._draft.change(**{key: int(value) if key == "dpi" else value / self._per_unit(key)})

    def _show(self) -> None:
        figure, page = self._draft.figure, self._draft.page
        if self.title.text() != figure.title:
            self.title.setText(figure.title)
        with silenced(self.typeface):
            self.typeface.clear()
            self.typeface.addItems(list(dict.fromkeys([*self._draft.typefaces, figure.typeface])))
            self.typeface.setCurrentText(figure.typeface)
        height = figure.height or (page.height / PIXELS_PER_INCH if page else 1.0)
        for key, number in self.numbers.items():
            value = height if key == "height" else getattr(figure, key)
            number.show_value(round(value * self._per_unit(key), 2))
        width, height = figure.width * figure.dpi, height * figure.dpi
        self.pixels.setText(
            tr("{width} × {height} pixels", width=f"{width:,.0f}", height=f"{height:,.0f}")
        )
