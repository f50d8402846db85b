"""The offer, at the start, of what an earlier window left."""

from datetime import datetime
from pathlib import Path

from core.formatting import quoted
from core.i18n import tr
from core.session import describe_session
from gui.commands.files import FileCommands
from gui.state.recovery import Recovery
from gui.widgets import Banner


def offer_recovery(banner: Banner, recovery: Recovery, files: FileCommands) -> None:
    """Offer each leftover in turn, and hide the banner once there is none."""
    leftover = recovery.leftover
    banner.setVisible(leftover is not None)
    if leftover is None:
        return

    def adopt() -> None:
        recovery.adopt(leftover)
        offer_recovery(banner, recovery, files)

    def restore() -> None:
        files.restore(leftover, adopt)

    def discard() -> None:
        recovery.discard(leftover)
        offer_recovery(banner, recovery, files)

    session, when = describe_session(leftover), _when(leftover)
    if session.is_unsaved:
        text = tr("SlopeLab closed unexpectedly, with unsaved work from {when}.", when=when)
        banner.say(text, "warning", [(tr("Recover"), restore), (tr("Discard"), discard)])
    else:
        text = tr("You last worked on {name}, at {when}.", name=quoted(session.title), when=when)
        banner.say(text, "", [(tr("Carry on"), restore), (tr("Forget it"), discard)])


def _when(path: Path) -> str:
    return f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"
