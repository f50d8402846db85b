"""Filling the Jinja templates in `resources`."""

from typing import Any

import resources


def fill(template: str, /, **values: Any) -> str:
    """Every value is escaped in an HTML template."""
    import jinja2

    environment = jinja2.Environment(
        autoescape=template.endswith(".html"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["repr"] = repr
    return environment.from_string(resources.text(template)).render(values)
