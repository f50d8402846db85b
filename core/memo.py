"""Keeping the last result of slow work, for as long as its inputs stay the same."""

from collections.abc import Callable
from threading import RLock
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Memo:
    def __init__(self) -> None:
        self._kept: dict[str, tuple[object, Any]] = {}

    def keep(self, name: str, key: object, make: Callable[[], T]) -> T:
        """What `make` gave last time under `name`, if `key` is still the same."""
        if name not in self._kept or self._kept[name][0] != key:
            self._kept[name] = (key, make())
        made: T = self._kept[name][1]
        return made

    def clear(self) -> None:
        self._kept.clear()


class lazy(Generic[T]):
    """`functools.cached_property`, with a lock for each value instead of one for all instances.

    So jobs that need the same column read it once, and the window paints another meanwhile.
    """

    def __init__(self, make: Callable[[Any], T]) -> None:
        self._make, self.__doc__ = make, make.__doc__

    def __get__(self, instance: object, _owner: type | None = None) -> T:
        known, name = vars(instance), self._make.__name__
        with known.setdefault(f"{name} lock", RLock()):
            if name not in known:
                known[name] = self._make(instance)
        made: T = known[name]
        return made
