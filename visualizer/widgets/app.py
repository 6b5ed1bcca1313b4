"""The widget that Voila and Jupyter display: the player, with the settings beside it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import anywidget
import ipywidgets as ipw
import traitlets
from IPython.display import display

from scenes.language.errors import InputError
from visualizer import player
from visualizer.recording.chunks import Json
from visualizer.session.protocol import Protocol
from visualizer.session.state import STEP, Session
from visualizer.widgets.controls import Controls, close

_VIEW = "application/vnd.jupyter.widget-view+json"


class PlayerWidget(anywidget.AnyWidget):
    _esm = player.script("live")
    _css = player.style()
    #: Messages sent while a notebook is still running are lost, so the first frame travels as a trait.
    first = traitlets.Bytes().tag(sync=True)
    page = traitlets.Bool().tag(sync=True)
    #: The CSS class of the saved picture, which a running player hides.
    still_class = traitlets.Unicode().tag(sync=True)
    #: How many times Python has set the step, and to what. A player says which of these it has obeyed.
    goal = traitlets.Tuple(traitlets.Int(), traitlets.Int(), default_value=(0, 0)).tag(sync=True)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """The browser has no say in this widget's traits."""


class App(ipw.HBox):
    """With `page` it fills the window and owns its keys and its address, as in Voila."""

    #: The step on show, from 0. Set it to go there; −1 is the last.
    step = traitlets.Int()
    #: What the lesson's generator yielded at that step. None in the gallery.
    state = traitlets.Any(read_only=True)

    def __init__(self, session: Session, step: int = 0, *, page: bool = False, flags: str = "") -> None:
        self.session, self.protocol = session, Protocol(session)
        self.player = PlayerWidget(first=self.protocol.first(step, flags), page=page, _dom_classes=["lk-host"])
        self.player.still_class = f"lk-still-{self.player.model_id}"
        self.player.on_msg(self._hear)
        self.controls = Controls(self.protocol, self._report)
        #: The player that was last heard from, its place in the run and the parts that it has on show.
        self._view: Json = {"client": None, "place": step}
        self._players_step: int | None = None
        classes = ["lk-app", "lk-page"] if page else ["lk-app"]
        super().__init__([self.player, self.controls], _dom_classes=classes)
        self._follow()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {"text/plain": "Langkah", _VIEW: {"version_major": 2, "version_minor": 0, "model_id": self.model_id}}

    def _ipython_display_(self, **options: Any) -> None:
        """The still is an output of its own, since JupyterLab shows only an error for a widget whose kernel is gone.

        A page is never saved, and the picture of homework could give an answer away. ipywidgets 7 would display
        the widget without asking for its bundle.
        """
        display(self._repr_mimebundle_(), raw=True)
        if self.session.show and not self.player.page and self.session.student is None:
            from visualizer.widgets.stills import still

            display(still(self.session.show, self.step, self.player.still_class), raw=True)

    def close(self) -> None:
        if self.comm:
            for part in (*self.children, self.layout):
                close(part)
            self.session.listeners.clear()
            self.session.open("")
        super().close()

    @traitlets.validate("step")
    def _within_the_run(self, proposal: dict[str, Any]) -> int:
        return self.session.reach(proposal["value"]) if proposal["value"] != self._players_step else proposal["value"]

    @traitlets.observe("step")
    def _go(self, change: dict[str, Any]) -> None:
        if change["new"] != self._players_step:
            self._view["place"] = self._players_step = change["new"]
            self.player.goal = (self.player.goal[0] + 1, change["new"])
        self._show_state()

    def _follow(self) -> None:
        """Brings the traits up to date with the player and the session."""
        self._players_step = self.session.clamp(self._view["place"])
        self.step = self._players_step
        self._show_state()

    def _show_state(self) -> None:
        show = self.session.show
        state = show.stop(self.session.clamp(self.step)).state if show else None
        if state is not self.state:
            self.set_trait("state", state)

    def _report(self, do: str, **details: Any) -> None:
        """A control has changed. Its picture goes out unasked, which saves the player a round trip."""
        self._answer({"do": do, **details, **self._view}, (), unasked=True)

    def _hear(self, _: object, message: object, buffers: Sequence[memoryview]) -> None:
        if not isinstance(message, dict):
            return
        self._view |= {"client": str(message.get("client"))[:40], "visible": message.get("visible")}
        if message.get("obeyed", 0) == self.player.goal[0]:  # or else the player is about to leave that place
            with suppress(InputError):
                self._view["place"] = STEP.read(message.get("place", 0))
        if message.get("do") == "view":
            self._follow()
        else:
            self._answer(message, buffers, unasked=False)

    def _answer(self, message: Json, buffers: Sequence[memoryview], *, unasked: bool) -> None:
        client, version = self._view["client"], self.session.version
        self.player.send({"client": client, "unasked": unasked}, [self.protocol.answer(message, buffers)])
        if self.session.version != version and not self.session.moving:
            self.player.send({"stale": True, "by": client})  # for any other view of this widget
        self._follow()
