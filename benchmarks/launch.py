"""Opens SlopeLab, or a bare pyqtgraph window, and says when its plots were first painted."""

import json
import os
import sys
import time
from pathlib import Path


def peak_megabytes() -> float:
    """Linux only. `getrusage` would count the process that started this one."""
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


if __name__ == "__main__":
    if sys.argv[1] == "bare":
        import pyqtgraph as pg

        app, window = pg.mkQApp(), pg.GraphicsLayoutWidget(size=(1366, 738))
        for _ in range(3):
            window.addPlot().plot([1, 2, 4])
        window.show()
    else:
        from gui.app import start

        app, window = start(None)
    while not window.windowHandle().isExposed():
        app.processEvents()
    for _ in range(3):
        app.processEvents()
    print(json.dumps({"painted": time.time(), "megabytes": peak_megabytes()}), flush=True)
    os._exit(0)
