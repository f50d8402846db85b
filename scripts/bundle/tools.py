"""The build's own tools, and the folder that keeps them and every download between builds."""

import os
from pathlib import Path
from typing import NoReturn

from environment import ROOT, become, make_venv, run

# Outside the checkout, since Wine's folder links to the root of the disk.
WORK = Path(os.environ.get("SLOPELAB_BUILD") or Path.home() / ".cache" / "slopelab-build").resolve()
HERE = ROOT / "scripts" / "bundle"
DIST = ROOT / "dist"

_TOOLS = ("uv>=0.9", "py-rattler>=0.28")


def run_with_tools(module: str, arguments: list[str]) -> NoReturn:
    python = make_venv(WORK / "tools")
    run(python, "-m", "pip", "install", "--quiet", *_TOOLS)
    os.environ["PYTHONPATH"] = os.pathsep.join([str(ROOT), str(ROOT / "scripts")])
    become(python, "-m", module, *arguments)
