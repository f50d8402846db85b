"""The keys that differ on a Mac. Qt itself takes Ctrl in a shortcut to mean Cmd there."""

import sys

IS_MAC = sys.platform == "darwin"


def maximise_key() -> str:
    """On a Mac, F11 shows the desktop."""
    return "Ctrl+Shift+M" if IS_MAC else "F11"


def as_on_this_keyboard(text: str) -> str:
    """`text`, which names the keys of Windows and Linux."""
    if not IS_MAC:
        return text
    return text.replace("F11", maximise_key()).replace("Ctrl", "Cmd").replace("Alt+", "Option+")
