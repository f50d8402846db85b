import gc

import pytest

from core.plots import easing
from gui import app, dialogs, theme
from gui.state import jobs
from tests.gui.gate import Gate
from tests.gui.user import User

SHIPPED_PATIENCE = jobs.PATIENCE


@pytest.fixture(scope="session", autouse=True)
def prepared(qapp):
    app.prepare(qapp)
    yield
    gc.enable()
    qapp.clipboard().clear()  # Offscreen, its contents would be freed after Python has shut down.


@pytest.fixture(autouse=True)
def collector_stays_off(prepared):
    """An automatic collection inside `QObject::disconnect` deadlocks, some tests later."""
    yield
    assert not gc.isenabled()


@pytest.fixture(params=[False, True], ids=["quick", "slow"])
def is_slow(request, monkeypatch):
    """When slow, no job is waited for: each result comes in a later turn, as on a large table."""
    if request.param:
        monkeypatch.setattr(jobs.Jobs, "catch_up", lambda _: None)


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """A busy test machine must not make a quick job a slow one."""
    monkeypatch.setattr(jobs, "PATIENCE", 30)


@pytest.fixture
def shipped_patience(patient, monkeypatch):
    """For tests that must hold however each job happens to fall, as they do for a user."""
    monkeypatch.setattr(jobs, "PATIENCE", SHIPPED_PATIENCE)


@pytest.fixture(autouse=True)
def still_views(monkeypatch):
    """A plot's view is where it is going at once, so that a click lands where it was aimed."""
    monkeypatch.setattr(easing, "SECONDS", 0)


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


@pytest.fixture
def gate(user, monkeypatch):
    monkeypatch.setattr(jobs, "PATIENCE", 0)
    yield (made := Gate(monkeypatch))
    made.open()
