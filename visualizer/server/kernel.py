"""What runs inside a kernel. The server calls these functions through `process.Kernel`."""

import base64
import os
import sys
from pathlib import Path
from typing import Any

import comm
from IPython.display import JSON

from scenes import catalogue
from visualizer.running.own import lessons_in
from visualizer.running.request import AnyLesson
from visualizer.running.states import as_input_error
from visualizer.widgets.app import App
from visualizer.widgets.session import Session

Json = dict[str, Any]
#: Our page has the player already, so the widget only has to connect it.
_ATTACH = "export default { render: ({ model }) => globalThis.langkahAttach(model) };"
_files: list[str] = []
_pages: list[App] = []


def page() -> App:
    """The whole-window app, at the link that the visitor asked for."""
    session, step = Session(), 0
    try:
        session.extra = _own_lessons()
        step = session.open(os.environ.get("QUERY_STRING", ""))
    except Exception as error:
        session.error = as_input_error(error)
    _pages[:] = [App(session, step, page=True)]
    return _pages[0]


def answer(function: str, arguments: tuple[Any, ...]) -> JSON:
    return JSON({"value": globals()[function](*arguments)})


def heat(files: list[str], folder: str | None) -> None:
    """Do all that does not depend on the visitor. The user's own lessons may read files from `folder`."""
    sys.path[:] = [entry for entry in sys.path if entry]
    comm.get_comm_manager().targets.pop("jupyter.widget", None)  # through which a browser could make widgets
    Session().open(f"lesson={catalogue.NAMES[0]}")
    _files[:] = files
    if folder:
        os.chdir(folder)


def opened() -> Json:
    """What the server's page needs of the app that the notebook has just made."""
    app = _pages[0]
    app.remove_class("lk-app").remove_class("lk-page").add_class("lk-inner")
    first, app.player.first = app.player.first, b""
    app.player._esm, app.player._css = _ATTACH, ""
    return {"model": app.model_id, "first": _text(first), "lang": app.session.lang}


def _own_lessons() -> tuple[AnyLesson, ...]:
    """Read anew for each page, so that a reload shows an edit."""
    return tuple(lesson for file in _files for lesson in lessons_in(Path(file)))


def _text(data: bytes) -> str:
    return base64.b64encode(data).decode()
