"""What most figures need: a preset and some plots. A figure is also named and reopened here."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QGridLayout, QInputDialog, QWidget

from core.export.presets import ANIMATION_PRESETS, GREYSCALE, MOST_SECONDS, SIZE_PRESETS
from core.i18n import tr
from core.plots.registry import PLOTS
from gui.export.draft import Draft
from gui.panels.spinboxes import NumberBox
from gui.widgets import column, describe, label, push_button, row, silenced, tool_button


class FigureTab(QWidget):
    def __init__(self, draft: Draft, offered: list[str]) -> None:
        super().__init__()
        self._draft, self._offered = draft, offered
        self._presets = ANIMATION_PRESETS if draft.figure.is_animation else SIZE_PRESETS
        self.preset = QComboBox()
        describe(self.preset, tr("Preset"))
        self.preset.setPlaceholderText(tr("Custom"))
        for key, preset in self._presets.items():
            self.preset.addItem(preset.title(), key)
        self.preset.activated.connect(self._take_preset)
        self.greyscale, self.letters = QCheckBox(GREYSCALE.title()), QCheckBox("(a) (b) (c)")
        describe(self.letters, tr("Letter the plots"))
        self.greyscale.clicked.connect(lambda is_on: draft.change(greyscale=is_on))
        self.letters.clicked.connect(lambda is_on: draft.change(letters=is_on))
        form = QFormLayout()
        form.addRow(tr("Preset"), self.preset)
        self.seconds = NumberBox(1, MOST_SECONDS, step=1)
        describe(self.seconds, tr("Seconds"))
        self.seconds.chosen.connect(lambda seconds: draft.change(seconds=seconds))
        self.seconds.refused.connect(draft.refused)
        form.addRow(tr("Seconds"), self.seconds)
        form.addRow(row(self.greyscale, self.letters))

        self.kinds: dict[str, QCheckBox] = {}
        self._ticks = QGridLayout()
        self._ticks.setVerticalSpacing(2)

        self.names = QComboBox()
        self.names.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        describe(self.names, tr("Figures in this project"))
        self.names.activated.connect(lambda: draft.open(self.names.currentData()))
        self.name_button = push_button("", self._ask_name)
        self.name_button.setAutoDefault(False)
        self.delete_button = tool_button(tr("Delete this figure"), draft.delete, "remove")
        self.view_button = push_button(tr("Take the window's view"), draft.take_the_windows_view)
        self.view_button.setAutoDefault(False)
        describe(
            self.view_button,
            self.view_button.text(),
            tr("A named figure keeps the bands, scales and other switches that it was made with."),
        )
        naming = row(self.names, self.name_button, self.delete_button)
        naming.setStretch(0, 1)
        plots = column(label(tr("Plots"), "heading"), self._ticks)
        kept = column(label(tr("Named figures"), "heading"), naming, self.view_button)
        self.setLayout(column(form, plots, kept, spacing=14))
        form.setRowVisible(self.seconds, draft.figure.is_animation)
        draft.changed.connect(self._show)
        self._show()

    def _take_preset(self) -> None:
        preset = self._presets[self.preset.currentData()]
        self._draft.replace_figure(preset.applied(self._draft.figure))

    def _tick(self, kind: str, *_: object) -> None:
        """The plots go on the page in the order of their ticking."""
        others = tuple(one for one in self._draft.figure.kinds if one != kind)
        self._draft.change(kinds=(*others, kind) if self.kinds[kind].isChecked() else others)

    def _ask_name(self) -> None:
        question = tr("The project keeps this figure under the name:")
        name, is_given = QInputDialog.getText(self, "SlopeLab", question, text=self._draft.name)
        if is_given and name.strip():
            self._draft.keep_as(name.strip())

    def _show(self) -> None:
        draft, figure = self._draft, self._draft.figure
        matching = (key for key, one in self._presets.items() if one.applied(figure) == figure)
        self.preset.setCurrentIndex(self.preset.findData(next(matching, "")))
        self.greyscale.setChecked(figure.greyscale)
        self.letters.setChecked(figure.letters)
        self.seconds.show_value(figure.seconds or 1)
        self._show_kinds()
        with silenced(self.names):
            self.names.clear()
            for name in draft.figures:
                self.names.addItem(name or tr("Unnamed"), name)
            self.names.setCurrentIndex(self.names.findData(draft.name))
        self.names.setVisible(len(draft.figures) > 1)
        self.delete_button.setVisible(bool(draft.name))
        self.view_button.setVisible(draft.has_own_view)
        if draft.name:
            self.name_button.setText(tr("Rename…"))
        else:
            self.name_button.setText(tr("Keep as…"))

    def _show_kinds(self) -> None:
        """A named figure may hold a plot that is not on offer now."""
        ticked = self._draft.figure.kinds
        for kind in dict.fromkeys([*self._offered, *ticked]):
            if kind in PLOTS and kind not in self.kinds:
                self.kinds[kind] = tick = QCheckBox(PLOTS[kind].title())
                tick.clicked.connect(partial(self._tick, kind))
                self._ticks.addWidget(tick, *divmod(len(self.kinds) - 1, 2))
        for kind, tick in self.kinds.items():
            tick.setChecked(kind in ticked)
