"""The offer, at the start, of what an earlier window left."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from core.formatting import quoted
from core.i18n import tr
from core.session import Restored, describe_session
from gui.commands.files import FileCommands
from gui.state.recovery import Recovery
from gui.widgets import Banner


def offer_recovery(banner: Banner, recovery: Recovery, files: FileCommands) -> None:
    """Offer each leftover in turn, and hide the banner once there is none."""
    leftover, last_project = recovery.leftover, recovery.last_project
    banner.setVisible(bool(leftover or last_project))

    def forget() -> None:
        recovery.forget_last_project()
        banner.hide()

    if leftover is None:
        if last_project:
            open_it = partial(files.open, last_project)
            _offer_to_carry_on(banner, last_project.stem, last_project, open_it, forget)
        return

    def adopt(restored: Restored) -> None:
        if restored.is_worth_retrying:
            recovery.leave_for_later(leftover)
        else:
            recovery.adopt(leftover)
        offer_recovery(banner, recovery, files)

    def restore() -> None:
        files.restore(leftover, adopt)

    def discard() -> None:
        recovery.discard(leftover)
        offer_recovery(banner, recovery, files)

    session = describe_session(leftover)
    if session.is_unsaved:
        when = _when(leftover)
        text = tr("SlopeLab closed unexpectedly, with unsaved work from {when}.", when=when)
        banner.say(text, "warning", [(tr("Recover"), restore), (tr("Discard"), discard)])
    else:
        _offer_to_carry_on(banner, session.title, leftover, restore, discard)


def _offer_to_carry_on(
    banner: Banner, title: str, path: Path, restore: Callable[[], None], forget: Callable[[], None]
) -> None:
    text = tr("You last worked on {name}, at {when}.", name=quoted(title), when=_when(path))
    banner.say(text, "", [(tr("Carry on"), restore), (tr("Forget it"), forget)])


def _when(path: Path) -> str:
    return f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"
