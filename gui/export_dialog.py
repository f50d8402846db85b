"""The export dialog: any plot or a sheet of them, with a live preview."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QSizePolicy,
    QWidget,
)

from core.export.figure import render
from core.export.page import Page
from core.i18n import tr
from core.plots.registry import PLOTS
from core.snapshot import Snapshot
from gui import preferences, theme
from gui.panels.spinboxes import NumberBox
from gui.state.workspace import Workspace
from gui.widgets import column, describe, label, push_button, row, set_role, silenced

SAVE, COPY = 1, 2

_PER_INCH = {"cm": 2.54, "in": 1.0}
_PREVIEW = (620, 440)
_PRESETS = {  # inches, DPI and points
    "paper": {"width": 16 / 2.54, "height": 11 / 2.54, "dpi": 300, "text_points": 9},
    "column": {"width": 8.5 / 2.54, "height": 7 / 2.54, "dpi": 600, "text_points": 7},
    "slide": {"width": 40 / 3, "height": 7.5, "dpi": 144, "text_points": 18},
}


class ExportDialog(QDialog):
    """Its result is SAVE or COPY, and `page()` is what to draw."""

    def __init__(
        self, workspace: Workspace, snapshot: Snapshot, kind: str | None, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Export figure"))
        self._workspace, self._snapshot = workspace, snapshot
        self._soon = QTimer(self, singleShot=True, interval=150)
        self._soon.timeout.connect(self._draw_preview)

        chosen = [kind] if kind else preferences.recall("export/kinds", ["fit"])
        self.kinds = {key: QCheckBox(plot.title()) for key, plot in PLOTS.items()}
        plots = QGridLayout()
        for at, (key, box) in enumerate(self.kinds.items()):
            box.setChecked(key in chosen)
            box.toggled.connect(self._changed)
            plots.addWidget(box, at % 3, at // 3)
        self.texts = {key: QLineEdit() for key in ("title", "x_label", "y_label")}
        for key, entry in self.texts.items():
            entry.setText(workspace.view.captions.get(key, ""))
            entry.setPlaceholderText("" if key == "title" else tr("Automatic"))
            entry.textChanged.connect(self._changed)

        self.preset, self.unit = QComboBox(), QComboBox()
        titles = (tr("Paper, full width"), tr("Paper, one column"), tr("Slide, 16:9"), tr("Custom"))
        for key, title in zip((*_PRESETS, ""), titles, strict=True):
            self.preset.addItem(title, key)
        self.unit.addItem(tr("cm"), "cm")
        self.unit.addItem(tr("inches"), "in")
        self.unit.setCurrentIndex(
            max(self.unit.findData(preferences.recall("export/unit", "cm")), 0)
        )
        self.numbers = {
            "width": NumberBox(1, 300, step=1),
            "height": NumberBox(1, 300, step=1),
            "dpi": NumberBox(30, 1200, step=50, is_whole=True),
            "text_points": NumberBox(4, 60, step=1),
        }
        self._sizes = {
            k: preferences.recall(f"export/{k}", float(v)) for k, v in _PRESETS["paper"].items()
        }
        self._show_sizes()
        self.preset.currentIndexChanged.connect(self._take_preset)
        self.unit.currentIndexChanged.connect(self._show_sizes)
        for key, number in self.numbers.items():
            number.chosen.connect(partial(self._take_size, key))
            number.refused.connect(self._fail)

        form = QFormLayout()
        form.addRow(tr("Plots"), plots)
        names = (
            tr("Title"),
            tr("x label"),
            tr("y label"),
            tr("Preset"),
            tr("Unit"),
            tr("Width"),
            tr("Height"),
            "DPI",
            tr("Text size"),
        )
        for name, control in zip(
            names,
            (*self.texts.values(), self.preset, self.unit, *self.numbers.values()),
            strict=True,
        ):
            describe(control, name)
            form.addRow(name, control)
        self.preview = label(wrap=True)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.preview.setFixedSize(*_PREVIEW)
        self.pixels = label(role="muted")
        self.copy_button = push_button(tr("Copy"), lambda: self.done(COPY))
        self.save_button = push_button(tr("Save…"), lambda: self.done(SAVE))
        cancel = push_button(tr("Cancel"), self.reject)
        for button in (self.copy_button, cancel, self.save_button):
            button.setAutoDefault(False)  # Enter in a field only confirms the field.
        buttons = row(self.pixels, None, self.copy_button, self.save_button, cancel, spacing=6)
        self.setLayout(column(row(form, self.preview, spacing=16), buttons, margin=12, spacing=10))
        self._draw_preview()

    def page(self) -> Page:
        return Page(
            tuple(key for key, box in self.kinds.items() if box.isChecked()),
            self._sizes["width"],
            self._sizes["height"],
            int(self._sizes["dpi"]),
            self._sizes["text_points"],
            **{key: entry.text() for key, entry in self.texts.items()},
            zooms=dict(self._workspace.view.zooms),
        )

    def done(self, result: int) -> None:
        for number in self.numbers.values():
            number.finish_typing()
        self._soon.stop()
        self._workspace.jobs.drop("preview")
        if result:
            self._workspace.view.set_captions(
                {key: entry.text() for key, entry in self.texts.items()}
            )
            choices = {
                "kinds": list(self.page().kinds),
                "unit": self.unit.currentData(),
                **self._sizes,
            }
            for key, value in choices.items():
                preferences.remember(f"export/{key}", value)
        super().done(result)

    def _per_unit(self, key: str) -> float:
        return _PER_INCH[self.unit.currentData()] if key in ("width", "height") else 1.0

    def _show_sizes(self) -> None:
        for key, number in self.numbers.items():
            number.show_value(round(self._sizes[key] * self._per_unit(key), 2))
        preset = next((key for key, sizes in _PRESETS.items() if sizes == self._sizes), "")
        with silenced(self.preset):
            self.preset.setCurrentIndex(self.preset.findData(preset))

    def _take_preset(self) -> None:
        if sizes := _PRESETS.get(self.preset.currentData()):
            self._sizes = dict(sizes)
            self._show_sizes()
            self._changed()

    def _take_size(self, key: str, value: float) -> None:
        self._sizes[key] = value / self._per_unit(key)
        self._show_sizes()
        self._changed()

    def _changed(self) -> None:
        self._soon.start()

    def _draw_preview(self) -> None:
        page, snapshot = self.page(), self._snapshot
        self.pixels.setText(
            tr(
                "{width} × {height} pixels as PNG",
                width=f"{page.width * page.dpi:,.0f}",
                height=f"{page.height * page.dpi:,.0f}",
            )
        )
        if not page.kinds:
            self._workspace.jobs.drop("preview")
            self._fail(tr("Tick at least one plot."))
            return
        dpi = min(_PREVIEW[0] / page.width, _PREVIEW[1] / page.height) * self.devicePixelRatioF()
        small = replace(page, dpi=max(int(dpi), 1))
        self._workspace.jobs.start(
            "preview", lambda _: render(snapshot, small, "png"), self._show, failed=self._fail
        )

    def _show(self, picture: bytes) -> None:
        pixmap = QPixmap()
        pixmap.loadFromData(picture)
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        with QPainter(pixmap) as painter:  # A white page needs an edge on a white dialog.
            painter.setPen(theme.colour("border"))
            painter.drawRect(
                QRectF(QPointF(), pixmap.deviceIndependentSize()).adjusted(0, 0, -1, -1)
            )
        self.preview.setPixmap(pixmap)
        self._allow(True)

    def _fail(self, reason: str) -> None:
        self.preview.setText(reason)
        set_role(self.preview, "bad")
        self._allow(False)

    def _allow(self, is_allowed: bool) -> None:
        self.save_button.setEnabled(is_allowed)
        self.copy_button.setEnabled(is_allowed)
