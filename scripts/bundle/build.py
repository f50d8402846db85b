"""The downloads for each system. Nothing reaches dist until the program in it has been checked."""

import argparse
import platform
import shutil
import sys
import tarfile
from pathlib import Path

import resources
from bundle import wine
from bundle.freezing import check, freeze
from bundle.licences import write_licences
from bundle.pythons import install_python
from bundle.tools import DIST, HERE
from core import VERSION
from environment import install_debian_packages, install_qt_packages, run, say

_NAME = f"SlopeLab-{VERSION}"
_MOST_INSTALLER_BYTES = 100_000_000


def windows() -> list[Path]:
    python = install_python("windows", "package", is_windows=True)
    wine.prepare(python)
    output = freeze(python)
    bundle = output / "SlopeLab"
    # Typing `slopelab` finds the .com first, and only a console program can answer in a terminal.
    (bundle / "console.exe").rename(bundle / "slopelab.com")
    (bundle / "console.pkg").unlink()
    write_licences(python, bundle)
    check(bundle / "SlopeLab.exe", bundle / "slopelab.com")

    say("Packing")
    installer = output / f"{_NAME}-setup.exe"
    values = {"VERSION": VERSION, "OUTPUT": output, "INSTALLER": installer}
    run(_makensis(), "-V2", *(f"-D{k}={v}" for k, v in values.items()), HERE / "installer.nsi")
    if (size := installer.stat().st_size) > _MOST_INSTALLER_BYTES:
        sys.exit(f"The installer has {size:,} bytes. It may have {_MOST_INSTALLER_BYTES:,}.")
    portable = shutil.make_archive(str(output / f"{_NAME}-portable"), "zip", output, bundle.name)
    return [installer, Path(portable)]


def _makensis() -> str:
    if wine.IS_NEEDED:
        install_debian_packages("nsis")
        return "makensis"
    program = Path(r"C:\Program Files (x86)\NSIS\makensis.exe")
    if not program.exists():
        run("choco", "install", "nsis", "--yes", "--no-progress")
    return str(program)


def linux() -> list[Path]:
    install_qt_packages()
    install_debian_packages("binutils", "xvfb", "xauth")
    python = install_python("linux", "package", is_windows=False)
    output = freeze(python)
    bundle = output / "SlopeLab"
    run("strip", "--strip-unneeded", *bundle.glob("_internal/libpython3*"))
    shutil.copy(resources.path("icons/app.svg"), bundle / "slopelab.svg")
    for name in ("slopelab.desktop", "add-to-menu"):
        shutil.copy(HERE / name, bundle)
    write_licences(python, bundle)
    check(bundle / "slopelab", bundle / "slopelab")

    say("Packing")
    archive = output / f"{_NAME}-linux-{platform.machine()}.tar.gz"
    with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
        tar.add(bundle, _NAME, filter=_ownerless)
    return [archive]


def _ownerless(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    return entry.replace(uid=0, gid=0, uname="", gname="", deep=False)


def macos() -> list[Path]:
    python = install_python("macos", "package", is_windows=False)
    output = freeze(python)
    (volume := output / "volume").mkdir()
    application = (output / "SlopeLab.app").rename(volume / "SlopeLab.app")
    (volume / "Applications").symlink_to("/Applications")
    write_licences(python, volume)  # beside the app, whose signature covers its contents
    program = application / "Contents" / "MacOS" / "slopelab"
    check(program, program)

    say("Packing")
    image = output / f"{_NAME}-macos-{platform.machine()}.dmg"
    run("hdiutil", "create", "-volname", "SlopeLab", "-format", "ULFO", "-srcfolder", volume, image)
    return [image]


_BUILDS = {
    "windows": (windows, ("Windows", "Linux")),
    "linux": (linux, ("Linux",)),
    "macos": (macos, ("Darwin",)),
}


def main() -> None:
    parser = argparse.ArgumentParser("scripts/package", description=__doc__)
    parser.add_argument("system", choices=_BUILDS)
    system = parser.parse_args().system
    build, builders = _BUILDS[system]
    if platform.system() not in builders:
        parser.error(f"the {system} package is built on {' or '.join(builders)}")
    DIST.mkdir(exist_ok=True)
    for made in build():
        shutil.move(made, DIST / made.name)
        say(f"Made {DIST / made.name}, {(DIST / made.name).stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
