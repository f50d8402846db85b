"""Sharing work between threads. It pays for NumPy and Arrow, which free the interpreter lock."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from core.errors import Progress

T = TypeVar("T")

_THREADS = min(os.cpu_count() or 1, 8)
_STRETCH_CELLS = 400_000


def each(work: Callable[..., T], *columns: Sequence[Any], is_large: bool = True) -> list[T]:
    """`map` on several threads."""
    if not is_large or len(columns[0]) < 2:
        return list(map(work, *columns))
    with ThreadPoolExecutor(_THREADS) as pool:
        return list(pool.map(work, *columns))


def stretches(row_count: int, width: int = 2) -> list[slice]:
    length = max(_STRETCH_CELLS // width, 5_000)
    return [slice(start, start + length) for start in range(0, row_count, length)]


def in_stretches(
    work: Callable[[slice], T], row_count: int, width: int, progress: Progress
) -> Iterator[T]:
    """`work` on each stretch of rows in turn, holding only a few results at a time."""
    parts = stretches(row_count, width)
    for first in range(0, len(parts), 2 * _THREADS):
        progress(first / len(parts))
        yield from each(work, parts[first : first + 2 * _THREADS])


def in_background(work: Callable[..., T], *arguments: object) -> Future[T]:
    pool = ThreadPoolExecutor(1)
    future = pool.submit(work, *arguments)
    pool.shutdown(wait=False)
    return future


def unless_stopped(work: Callable[[], T], should_stop: Callable[[], bool]) -> T | None:
    """For one long call that cannot be interrupted: when stopped, it is left to end by itself."""
    future = in_background(work)
    while not wait([future], 0.005).done:
        if should_stop():
            return None
    return future.result()
