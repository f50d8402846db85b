"""The files that ship with SlopeLab: examples, icons, templates and translations."""

from pathlib import Path


def path(name: str) -> Path:
    return Path(__file__).parent / name


def text(name: str) -> str:
    return path(name).read_text(encoding="utf-8")
