"""The two ways work ends early: input that cannot be used, and a request to stop."""

from collections.abc import Callable


class UserError(Exception):
    """Input that cannot be used. The message names the cause and is shown as it is."""


class Cancelled(Exception):
    """Raised by a progress callback to abandon the work that called it."""


Progress = Callable[[float], None]
"""Told the finished share of a job, from 0 to 1. It may raise `Cancelled`."""


def no_progress(_share: float) -> None:
    """The progress callback for callers that do not watch."""
