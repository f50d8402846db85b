"""Splitting a text file while the reader is still loading, on the guess that it is a plain one.

The reader gets the result only if it asks for that very split, so a wrong guess changes nothing.
"""

import codecs
from concurrent.futures import Future

from core.errors import Progress
from core.importing.splitting import (
    SAMPLE_BYTES,
    Split,
    may_have_too_many_rows,
    split_even_rows,
    split_rows,
)
from core.limits import MAX_COLUMNS
from core.threads import in_background


class HeadStart:
    def __init__(self, content: bytes) -> None:
        content = content.removeprefix(codecs.BOM_UTF8)
        header = content[:SAMPLE_BYTES].partition(b"\n")[0].decode(errors="ignore")
        delimiter = max(",;\t", key=header.count)
        width = header.count(delimiter) + 1
        self._guess = width, delimiter, content
        self._result: Future[Split | None] | None = None
        if 1 < width <= MAX_COLUMNS and not may_have_too_many_rows(content):
            self._result = in_background(split_even_rows, content, delimiter, width)

    def split_rows(self, content: bytes, delimiter: str, width: int, progress: Progress) -> Split:
        progress(0.0)
        result, self._result = self._result, None
        is_right = self._guess == (width, delimiter, content)
        if result and is_right and (split := result.result()):
            return split
        return split_rows(content, delimiter, width, progress)
