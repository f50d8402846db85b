import gc

import pytest

from gui import app, dialogs, theme
from tests.gui.user import User


@pytest.fixture(scope="session", autouse=True)
def prepared(qapp):
    app.prepare(qapp)
    yield
    gc.enable()
    qapp.clipboard().clear()  # Offscreen, its contents would be freed after Python has shut down.


@pytest.fixture
def user(qtbot, monkeypatch):
    """Someone at a fresh window, who fails the test if a thread is left running."""
    theme.apply_preferences()
    someone = User(qtbot)
    monkeypatch.setattr(dialogs, "ask", someone.answer)
    monkeypatch.setattr(dialogs.QFileDialog, "getSaveFileName", someone.name_file)
    monkeypatch.setattr(dialogs.QFileDialog, "getOpenFileName", someone.name_file)
    yield someone
    someone.leave()
