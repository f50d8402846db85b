"""Every command in the window, as a table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from core.examples import examples
from core.i18n import tr
from gui import preferences
from gui.commands.actions import Command, Menu
from gui.commands.exports import ExportCommands
from gui.commands.files import FileCommands
from gui.state.workspace import Workspace
from gui.widgets import literal, tip

_Key = QKeySequence.StandardKey


def file_menu(
    workspace: Workspace, files: FileCommands, exports: ExportCommands, close: Callable[[], object]
) -> Menu:
    source = files.source

    def list_recent(menu: QMenu) -> None:
        menu.clear()
        for path in preferences.recent_files():
            menu.addAction(literal(path.name), partial(files.open, path)).setToolTip(tip(str(path)))
        if menu.isEmpty():
            menu.addAction(tr("No recent files")).setEnabled(False)

    return Menu(
        tr("&File"),
        [
            Command("new", tr("New"), files.new, (_Key.New,)),
            Command("open", tr("Open…"), files.choose_and_open, (_Key.Open,)),
            Menu(tr("Open recent"), [], list_recent),
            None,
            Command(
                "reload",
                tr("Reload"),
                source.reload,
                teaching=tr(
                    "Read the source again, and repeat your stacks, joins and corrections."
                ),
                enabled=lambda: source.file,
            ),
            Command("reload_from", tr("Reload from another file…"), source.reload_from_another),
            Command(
                "import", tr("Import options…"), source.choose_options, enabled=lambda: source.file
            ),
            Command(
                "forget_source",
                tr("Forget the source"),
                source.forget,
                teaching=tr("Before you share a project: drop its deleted rows and old values."),
                enabled=lambda: workspace.document.table.source.files,
            ),
            None,
            Command("save", tr("Save project"), files.saving.save, (_Key.Save,)),
            Command("save_as", tr("Save project as…"), files.saving.save_as, ("Ctrl+Shift+S",)),
            Command("save_data", tr("Save data as CSV or xlsx…"), files.saving.save_data),
            None,
            *exports.commands(),
            None,
            Command("quit", tr("Quit"), close, ("Ctrl+Q",)),
        ],
    )


def train_menu(workspace: Workspace) -> Menu:
    trainer, playhead = workspace.trainer, workspace.playhead

    def has_fit() -> object:
        """Or will have: training waits for it, and a button that is disabled loses the focus."""
        return workspace.analysis.expects_a_plan

    def is_active() -> bool:
        return trainer.is_running or trainer.is_paused

    def has_run() -> object:
        return trainer.shown

    def watching(begin: Callable[[], object]) -> Callable[[], None]:
        """Training from Analyse turns to where it can be seen."""

        def run() -> None:
            workspace.set_display(layout="train")
            begin()

        return run

    return Menu(
        tr("&Train"),
        [
            Command(
                "train",
                tr("Train"),
                watching(trainer.train),
                ("F5", "Ctrl+Return"),
                tr("Start a new run of gradient descent."),
                has_fit,
            ),
            Command(
                "pause",
                lambda: tr("Resume") if trainer.is_paused else tr("Pause"),
                lambda: trainer.resume() if trainer.is_paused else trainer.pause(),
                ("F6",),
                tr("Hold the run where it is, or let it go on."),
                is_active,
            ),
            Command(
                "step",
                tr("Step"),
                watching(playhead.step),
                ("F7",),
                tr("Take one step: an epoch, or one batch if there are batches."),
                has_fit,
            ),
            Command(
                "continue",
                tr("Continue"),
                watching(trainer.carry_on),
                ("F8",),
                tr("Run as many more epochs as the Iterations box says."),
                lambda: trainer.can_continue and not trainer.is_running,
            ),
            Command(
                "stop",
                tr("Stop"),
                trainer.stop,
                ("Shift+F5", "Esc"),
                tr("End the run here."),
                is_active,
            ),
            Command(
                "reset",
                tr("Reset"),
                workspace.start.reset,
                ("Ctrl+R",),
                tr("Go back to the start, with every coefficient at 0."),
                has_fit,
            ),
            None,
            Command(
                "compare",
                tr("Compare learning rates"),
                watching(partial(trainer.compare, "rates")),
                ("F9",),
                enabled=has_fit,
            ),
            Command(
                "compare_batches",
                tr("Compare batch sizes"),
                watching(partial(trainer.compare, "batches")),
                teaching=tr("Run tiny batches, middling ones and all rows, at the same α."),
                enabled=has_fit,
            ),
            Command(
                "compare_optimizers",
                tr("Compare optimisers"),
                watching(partial(trainer.compare, "optimizers")),
                ("Shift+F9",),
                teaching=tr(
                    "Run every optimiser for these iterations, each at an α that suits it."
                ),
                enabled=has_fit,
            ),
            None,
            Command(
                "replay",
                tr("Replay"),
                watching(playhead.toggle_replay),
                ("Ctrl+Shift+R",),
                enabled=has_run,
            ),
            Command(
                "back",
                tr("One epoch back"),
                partial(playhead.nudge, -1),
                ("Ctrl+[",),
                enabled=has_run,
            ),
            Command(
                "forward",
                tr("One epoch forward"),
                partial(playhead.nudge, 1),
                ("Ctrl+]",),
                enabled=has_run,
            ),
        ],
    )


def examples_menu(files: FileCommands, make_up_data: Callable[[], object]) -> Menu:
    entries = [
        Command(
            f"example_{key}",
            example.title,
            partial(files.open_example, key),
            teaching=example.watch,
        )
        for key, example in examples().items()
    ]
    noisy_data = Command(
        "noisy_data",
        tr("Noisy data"),
        make_up_data,
        teaching=tr("Make up a table: choose its shape, rows, noise and outliers."),
    )
    return Menu(tr("E&xamples"), [*entries[:-4], None, *entries[-4:], None, noisy_data])


def help_menu(show_help: Callable[[], object]) -> Menu:
    return Menu(tr("&Help"), [Command("help", tr("Formulas and shortcuts"), show_help, ("F1",))])
