from functools import partial

import pytest

from gui import theme
from tests.gui.plots import picture


@pytest.fixture(params=["screen", "file"])
def paint(request, qapp):
    """Paints a snapshot's plot on the screen or into a file, and gives its `Picture`."""
    theme.apply_preferences()
    return partial(picture.paint, request.param)
