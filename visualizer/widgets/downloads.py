"""Exports, as downloads from the live page."""

from typing import Any

from visualizer.widgets.session import Session


def commands(session: Session) -> dict[str, Any]:
    return {}
