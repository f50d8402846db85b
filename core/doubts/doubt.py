"""A doubt, and the kinds of remedy."""

from dataclasses import dataclass, field, replace
from typing import Any

from core.table.edits import ChooseStyle, Edit
from core.table.table import Table


@dataclass(frozen=True)
class Reread:
    """Read the table's file again, with these fields of its `ReadOptions` changed."""

    changes: dict[str, Any] = field(default_factory=dict)
    in_dialog: bool = False  # The user has to choose, in Import options.


@dataclass(frozen=True)
class ChangeModel:
    changes: dict[str, Any]  # to the fields of its `Spec`


@dataclass(frozen=True)
class Doubt:
    key: str  # the same in every language, and while the doubt is about the same thing
    text: str
    label: str = ""  # of the remedy
    # An edit suits only the table that raised the doubt.
    remedy: Edit | Reread | ChangeModel | None = None


def choosing(table: Table, at: int, **choices: Any) -> ChooseStyle:
    return ChooseStyle(at, replace(table.columns[at].chosen, **choices))
