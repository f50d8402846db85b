# ruff: noqa: E402, F821
"""What goes into SlopeLab's bundle, on every system. PyInstaller runs this file."""

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

ROOT = Path(SPECPATH).parent.parent
sys.path[:0] = [str(ROOT), str(ROOT / "scripts")]

from bundle.contents import LEFT_OUT_MODULES, is_wanted, own_modules
from bundle.icons import draw_icons
from core import VERSION
from core.project import SUFFIX

icons = Path(DISTPATH) / "icons"
draw_icons(icons)

found = Analysis(
    [str(ROOT / "scripts" / "bundle" / "launcher.py")],
    datas=[(str(ROOT / "resources"), "resources"), *collect_data_files("chardet")],
    hiddenimports=[
        *own_modules(ROOT),
        # These are imported by name, or from compiled code.
        *collect_submodules("chardet"),
        *(f"matplotlib.backends.backend_{kind}" for kind in ("agg", "pdf", "svg")),
        "pyarrow.compute",
    ],
    excludes=LEFT_OUT_MODULES,
    # An exported script quotes the optimisers' and the losses' own lines.
    module_collection_mode={"core.descent.optimizers": "pyz+py", "core.model": "pyz+py"},
    hooksconfig={"matplotlib": {"backends": "Agg"}},
)
# That hook gives matplotlib a new folder at each start, so that it reads every font again.
scripts = [script for script in found.scripts if script[0] != "pyi_rth_mplconfig"]
files = [file for file in (*found.binaries, *found.datas) if is_wanted(*file[:2])]
modules = PYZ(found.pure)


def program(name: str, **options: object) -> object:
    return EXE(modules, scripts, exclude_binaries=True, name=name, upx=False, **options)


if sys.platform == "win32":
    # With the modules in SlopeLab.pkg, both programs share them.
    shared = {"icon": str(icons / "slopelab.ico"), "append_pkg": False}
    programs = [
        program("SlopeLab", console=False, **shared),
        program("console", console=True, **shared),
    ]
else:
    programs = [program("slopelab", console=sys.platform != "darwin")]
folder = COLLECT(*programs, files, name="SlopeLab", upx=False)

if sys.platform == "darwin":
    project_type = {
        "CFBundleTypeName": "SlopeLab project",
        "CFBundleTypeExtensions": [SUFFIX.removeprefix(".")],
        "CFBundleTypeRole": "Editor",
    }
    BUNDLE(
        folder,
        name="SlopeLab.app",
        icon=str(icons / "slopelab.icns"),
        bundle_identifier="slopelab.SlopeLab",
        version=VERSION,
        info_plist={
            "CFBundleDocumentTypes": [project_type],
            "CFBundleLocalizations": ["en", "zh-Hans"],
        },
    )
