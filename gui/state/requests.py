"""The line in which requests on the table wait for the ones before them."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple


class Request(NamedTuple):
    kind: Literal["edit", "retrace", "copy"]
    begin: Callable[[], None]
    moves_cells: bool = False


class Requests:
    """A request is over when `begin` has returned and `is_working` has turned false."""

    def __init__(self, is_working: Callable[[], bool], caught_up: Callable[[], object]) -> None:
        self._is_working, self._caught_up = is_working, caught_up
        self._current: Request | None = None
        self._waiting: deque[Request] = deque()
        self._is_advancing = False

    def __iter__(self) -> Iterator[Request]:
        return iter([self._current, *self._waiting] if self._current else self._waiting)

    def __bool__(self) -> bool:
        return self._current is not None or bool(self._waiting)

    @property
    def has_waiting(self) -> bool:
        return bool(self._waiting)

    def add(self, request: Request) -> None:
        self._waiting.append(request)
        self.advance()

    def withdraw(self, kind: str) -> None:
        self._waiting = deque(request for request in self._waiting if request.kind != kind)

    def clear(self) -> None:
        self._current = None
        self._waiting.clear()

    def advance(self) -> None:
        if self._is_advancing:  # A quick request ends inside its own beginning.
            return
        self._is_advancing = True
        try:
            while self._waiting and not self._is_working():
                self._current = self._waiting.popleft()
                self._current.begin()
        finally:
            self._is_advancing = False
            if not self._is_working():  # Any still waiting here came after an unexpected error.
                self.clear()
                self._caught_up()
