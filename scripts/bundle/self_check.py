"""Runs inside the built program, to find whatever the bundle lacks.

It follows the registries of formats, plots, exports and languages, so a new entry is checked too.
"""

import os
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from PySide6.QtCore import QTranslator
from PySide6.QtWidgets import QAbstractButton, QApplication

from core import i18n
from core.descent.verdict import judge
from core.export.animation import usual_animation
from core.export.registry import EXPORTS, Subject, export
from core.importing.table_file import SUFFIXES
from core.plots.registry import PLOTS, drawable
from core.project import SUFFIX
from core.project.archive import save_project
from core.project.figures import Figure
from gui import app, preferences
from gui.main_window import MainWindow

_TABLE = pd.DataFrame(
    {
        "工龄": [1, 2, 3, 4, 5, 6, 7, 8],
        "月薪": [5.5, 6.5, 8.5, 11.5, 13.5, 14.5, 16.5, 19.5],  # 2x + 3, with errors that cancel
    }
)
_PATIENCE = 120  # seconds


def self_check(samples: Path, output: Path) -> int:
    """A windowed program has nowhere to print, so the steps are listed in `output`/check.txt."""
    os.environ["SLOPELAB_HOME"] = str(output / "home")
    with (output / "check.txt").open("w", encoding="utf-8") as log:
        try:
            for step in _steps(samples, output):
                print(step, file=log, flush=True)
        except Exception:
            traceback.print_exc(file=log)
            return 1
    return 0


def _steps(samples: Path, output: Path) -> Iterator[str]:
    application, window = app.start(None)
    try:
        _wait(window, window.windowHandle().isExposed)
        yield f"Opened the window on {application.platformName()}"
        for suffix in SUFFIXES:
            _train_on(window, _sample(suffix, samples, output))
        yield f"Read and trained on {' '.join(SUFFIXES)}"

        _train_on(window, _sample(".csv", samples, output))
        save_project(window.workspace.project(), output / f"项目{SUFFIX}")
        _train_on(window, output / f"项目{SUFFIX}")
        yield "Saved a project and opened it again"

        for language in i18n.LANGUAGES:
            window.prefer("language", language)
            _draw_every_page(window)
            window.grab().save(str(output / f"window-{language}.png"))
            names = list(_export_everything(window, output / language))
            yield f"Drew every page in {language}, and wrote {' '.join(names)}"
        translator = application.findChild(QTranslator)
        _require(translator and not translator.isEmpty(), "Qt's own translation is missing.")
    finally:
        window.shut_down(keep_state=False)


def _sample(suffix: str, samples: Path, output: Path) -> Path:
    if workbook := next(samples.glob(f"shops{suffix}"), None):
        return workbook
    path = output / f"工资{suffix}"
    if suffix == ".parquet":
        _TABLE.to_parquet(path)
    elif suffix == ".dta":
        _TABLE.to_stata(path, write_index=False, version=118)
    else:
        _TABLE.to_csv(path, sep="," if suffix == ".csv" else "\t", index=False, encoding="utf-8")
    return path


def _train_on(window: MainWindow, path: Path) -> None:
    workspace = window.workspace
    workspace.mark_saved(workspace.stamp())  # or the window would ask about the last run
    window.files.open(path)
    _wait(window)
    opened = workspace.own_file or workspace.document.table.source.file
    is_open = opened is not None and opened.path == path
    _require(is_open, f"{path.name} did not open: {workspace.notices.current.text}")
    workspace.trainer.set_speed("fastest")
    button = window.findChild(QAbstractButton, "train_button")
    assert button
    button.click()
    _wait(window)
    run = workspace.trainer.shown
    _require(run and judge(run).outcome == "converged", f"{path.name} did not converge.")
    if path.stem != "shops":
        assert workspace.analysis.problem
        found = workspace.analysis.problem.exact.coefficients
        _require(np.allclose(found, [3, 2]), f"{path.name} gave {found}.")


def _draw_every_page(window: MainWindow) -> None:
    _wait(window)
    for key, page in window.central.pages.offered.items():
        if page.applies():
            window.central.show_page(key)
            _wait(window)


def _export_everything(window: MainWindow, folder: Path) -> Iterator[str]:
    snapshot = window.workspace.still_snapshot()
    assert snapshot
    subject = Subject(window.workspace.project(), snapshot)
    folder.mkdir()
    for kind, one in EXPORTS.items():
        for suffix in one.formats:
            path = folder / f"{kind}{suffix}"
            figure = usual_animation(snapshot) if kind == "animation" else subject.figure
            export(kind, replace(subject, figure=figure), path)
            _require(path.stat().st_size, f"{path.name} is empty.")
            yield path.name
    for kind in drawable(snapshot, PLOTS):
        figure = Figure(kinds=(kind,), dpi=100)
        export("figure", replace(subject, figure=figure), folder / f"{kind}.png")
        yield f"{kind}.png"


def _wait(window: MainWindow, is_ready: Callable[[], bool] = lambda: True) -> None:
    """Until all work is done and drawn. An unexpected error on the way fails the check."""
    workspace, deadline, quiet_turns = window.workspace, time.monotonic() + _PATIENCE, 0
    while quiet_turns < 10:
        _require(time.monotonic() < deadline, "The window did not come to rest.")
        QApplication.processEvents()
        time.sleep(0.01)
        is_quiet = is_ready() and workspace.jobs.is_idle and not workspace.trainer.is_running
        quiet_turns = quiet_turns + 1 if is_quiet else 0
    errors = preferences.folder() / "errors.log"
    if errors.exists():
        raise RuntimeError(errors.read_text(encoding="utf-8"))


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise RuntimeError(complaint)
