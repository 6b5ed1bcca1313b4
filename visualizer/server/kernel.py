"""What runs inside a visitor's kernel."""

import os

from scenes.errors import InputError
from visualizer.widgets.app import App
from visualizer.widgets.session import Session


def page() -> App:
    """The whole-window app, at the link that the visitor asked for."""
    session, step = Session(), 0
    try:
        step = session.open(os.environ.get("QUERY_STRING", ""))
    except InputError as error:
        session.error = error
    return App(session, step, page=True)
