"""Building dataclasses from JSON that may be damaged."""

import math
from dataclasses import is_dataclass
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints


def require(condition: object) -> None:
    if not condition:
        raise ValueError("not what a project holds")


def build(kind: Any, /, **values: Any) -> Any:
    """A dataclass from JSON values, each checked against the type of its field.

    A list becomes a tuple, and an object becomes the dataclass that its field names.
    """
    hints = get_type_hints(kind)
    values = {key: _converted(value, hints[key]) for key, value in values.items()}
    require(all(_has_type(value, hints[key]) for key, value in values.items()))
    return kind(**values)


def _converted(value: Any, hint: Any) -> Any:
    if isinstance(value, list):
        return tuple(_converted(item, hint) for item in value)
    if isinstance(value, dict) and (kind := _dataclass_in(hint)):
        return build(kind, **value)
    return value


def _dataclass_in(hint: Any) -> Any:
    if is_dataclass(hint):
        return hint
    return next(filter(None, map(_dataclass_in, get_args(hint))), None)


def _has_type(value: Any, hint: Any) -> bool:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Literal:
        return value in parts
    if origin in (UnionType, Union):
        return any(_has_type(value, part) for part in parts)
    if origin is tuple:
        if not isinstance(value, tuple):
            return False
        if parts[-1] is ...:
            return all(_has_type(item, parts[0]) for item in value)
        return len(value) == len(parts) and all(map(_has_type, value, parts))
    if hint is float:
        return isinstance(value, int | float) and math.isfinite(value)
    return isinstance(value, hint)
