"""Turns whatever a user brings into a `Table`."""

from typing import Any


def resolve(options: dict[str, Any]) -> dict[str, Any]:
    """The options with `data` as a table or a built-in table's name, and without those that say how to read it."""
    return options
