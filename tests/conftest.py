import os

import pytest
from hypothesis import HealthCheck, settings

from core import i18n
from main import LIBRARY_SETTINGS

for name, value in LIBRARY_SETTINGS.items():
    os.environ.setdefault(name, value)
os.environ["QT_QPA_PLATFORM"] = os.environ.get("SLOPELAB_TEST_PLATFORM", "offscreen")
if os.name == "nt":  # There, the offscreen platform has no fonts until it is shown some.
    os.environ["QT_QPA_FONTDIR"] = os.environ["WINDIR"] + r"\Fonts"

_common = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **_common)
settings.register_profile("long", max_examples=3000, print_blob=True, **_common)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("SLOPELAB_HOME", str(tmp_path / "home"))
    yield
    i18n.set_language("en")
