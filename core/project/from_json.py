"""Building dataclasses from JSON that may be damaged."""

import math
from types import UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints


def require(condition: object) -> None:
    if not condition:
        raise ValueError("not what a project holds")


def build(kind: Any, /, **values: Any) -> Any:
    """A dataclass from JSON values, each checked against the type of its field."""
    hints = get_type_hints(kind)
    values = {key: tuple(v) if isinstance(v, list) else v for key, v in values.items()}
    require(all(_has_type(value, hints[key]) for key, value in values.items()))
    return kind(**values)


def _has_type(value: Any, hint: Any) -> bool:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Literal:
        return value in parts
    if origin is UnionType:
        return any(_has_type(value, part) for part in parts)
    if origin is tuple:
        is_tuple = isinstance(value, tuple) and (parts[-1] is ... or len(value) == len(parts))
        return is_tuple and all(_has_type(item, parts[0]) for item in value)
    if hint is float:
        return isinstance(value, int | float) and math.isfinite(value)
    return isinstance(value, hint)
