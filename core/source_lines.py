"""A method's own lines as text, so that a rule that is written once can be shown and exported."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable
from typing import Any


def lines_of(method: Callable[..., Any]) -> list[str]:
    """Its statements, without their docstring. `self.delta` becomes the constant `DELTA`."""
    (function,) = ast.parse(textwrap.dedent(inspect.getsource(method))).body
    assert isinstance(function, ast.FunctionDef)
    statements = [ast.unparse(one) for one in function.body if not isinstance(one, ast.Expr)]
    return [re.sub(r"self\.(\w+)", lambda found: found[1].upper(), line) for line in statements]
