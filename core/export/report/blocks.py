"""What a report is made of. All its text is plain, never markup."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from core.errors import Progress
from core.export.page import Page
from core.results.sheet import Sheet

Style = Literal[
    "section", "heading", "lead", "equation", "body", "note", "code", "finding", "doubt"
]
PAGE_WIDTH = 6.7  # inches of text across an A4 page


@dataclass(frozen=True)
class Text:
    text: str
    style: Style = "body"


@dataclass(frozen=True, eq=False)
class Picture:
    page: Page
    description: str


Block: TypeAlias = Text | Sheet | Picture


@dataclass(frozen=True)
class Report:
    title: str
    blocks: list[Block]

    def drawn(self, draw: Callable[[Page], bytes], progress: Progress) -> dict[Picture, bytes]:
        pictures = [block for block in self.blocks if isinstance(block, Picture)]
        files = {}
        for done, picture in enumerate(pictures):
            progress(done / len(pictures))
            files[picture] = draw(picture.page)
        return files


def text_columns(sheet: Sheet) -> list[bool]:
    """Words go to the left of their column, and numbers to the right."""
    columns = zip(*sheet.rows, strict=True)
    return [all(isinstance(cell, str) for cell in column) for column in columns]
