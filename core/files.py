"""Saving without ever leaving half a file, and noticing when another program has saved."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO, Self

from core.errors import UserError
from core.i18n import tr


@dataclass(frozen=True)
class FileVersion:
    """A file as it was at one moment."""

    name: str
    modified: int | None = None  # nanoseconds; None where there is no file, or that is not known
    size: int = 0

    @classmethod
    def of(cls, path: Path) -> Self:
        try:
            status = path.stat()
        except OSError:
            return cls(str(path))
        return cls(str(path), status.st_mtime_ns, status.st_size)

    @property
    def path(self) -> Path:
        return Path(self.name)

    def now(self) -> Self:
        return self.of(self.path)

    def has_changed(self) -> bool:
        """A file that is gone has not: there is nothing to reload, and nothing to write over."""
        now = self.now()
        return now.modified is not None and now != self


@contextmanager
def atomic_write(path: Path, *, is_private: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once all of it is on the disk.

    Only its owner can read a private one.
    """
    target = Path(os.path.realpath(path))  # Write through a link instead of replacing it.
    # The name says whose it is, should a kill leave it behind.
    scratch = target.parent / f".slopelab-{target.stem[:16]}-{os.urandom(6).hex()}.tmp"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise OSError(0, tr("it is read-only or not an ordinary file"))
        with open(
            scratch, "xb", opener=partial(os.open, mode=0o600 if is_private else 0o666)
        ) as file:
            if target.exists() and not is_private:
                shutil.copymode(target, scratch)
            yield file
            file.flush()
            os.fsync(file.fileno())
        _replace(target, scratch)
    except OSError as error:
        reason = error.strerror or error
        raise UserError(tr("Cannot write {path}: {reason}.", path=path, reason=reason)) from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def _replace(target: Path, scratch: Path) -> None:
    try:
        scratch.replace(target)
    except PermissionError as error:  # Windows says only "Access is denied".
        advice = tr(
            "another program, such as Excel, may have it open. Close it there, or choose "
            "another name"
        )
        raise OSError(0, advice) from error


def write_bytes(path: Path, content: bytes) -> None:
    with atomic_write(path) as file:
        file.write(content)


def same_file(first: Path, second: Path | None) -> bool:
    try:
        return second is not None and first.samefile(second)
    except OSError:
        return False


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn the system's refusal to read `path` into a message."""
    try:
        yield
    except OSError as error:
        reason = error.strerror or error
        raise UserError(tr("Cannot read {path}: {reason}.", path=path, reason=reason)) from error
