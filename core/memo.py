"""Keeping the last result of slow work, for as long as its inputs stay the same."""

from collections.abc import Callable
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
    """`functools.cached_property`, less the lock that in Python 3.11 all instances share.

    With it, the window would wait to paint one column while a job reads another.
    """

    def __init__(self, make: Callable[[Any], T]) -> None:
        self._make, self.__doc__ = make, make.__doc__

    def __get__(self, instance: object, _owner: type | None = None) -> T:
        made: T = vars(instance).setdefault(self._make.__name__, self._make(instance))
        return made
