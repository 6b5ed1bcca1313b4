"""Follow the lecturer: one page leads, and the server relays its stops and counts the answers."""

import asyncio
import base64
from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

from visualizer.server.process import Kernel, KernelError

_PAUSE = 0.1  # seconds between two stops that are relayed; of those in between, the newest wins
_MOST_BYTES = 8 * 2**20  # that a latecomer is sent


class Place(NamedTuple):
    """Where the lecturer's page says that it is."""

    step: int
    asking: bool


class Cue(NamedTuple):
    """What the followers are to show."""

    leading: bool = False
    step: int | None = None
    #: The number of the open question, or 0.
    question: int = 0


class Classroom:
    def __init__(self) -> None:
        self.cue = Cue()
        #: The stops of the present run that the lecturer has shown. A new run gets a new list.
        self.chunks: list[bytes] = []
        #: One for each guest's page, set when there is news.
        self.listeners: set[asyncio.Event] = set()
        #: How many pages each browser has open, and how many of those follow.
        self.pages: Counter[str] = Counter()
        self.following: Counter[str] = Counter()
        #: The connection of the page that leads.
        self.leader: Any = None
        self._places: asyncio.Queue[Place] = asyncio.Queue()
        self._votes: dict[str, int] = {}
        self._options = self._questions = 0

    def move(self, place: Place) -> None:
        if not self._places.empty():
            self._places.get_nowait()
        self._places.put_nowait(place)

    def vote(self, browser: str, question: object, choice: object) -> None:
        """One vote for each browser, which may change it while the question is open."""
        if question and question == self.cue.question and type(choice) is int and 0 <= choice < self._options:
            self._votes[browser] = choice

    def tally(self) -> dict[str, Any]:
        counts = Counter(self._votes.values())
        votes = [counts[option] for option in range(self._options)] if self.cue.question else None
        return {"followers": len(self.following), "step": self.cue.step, "votes": votes}

    async def relay(self, kernel: Kernel) -> None:
        """Runs for as long as the lecturer leads from this kernel."""
        self._announce(Cue(leading=True))
        while True:
            place = await self._places.get()
            afresh = not 0 < sum(map(len, self.chunks)) < _MOST_BYTES
            with suppress(KernelError):  # the followers keep their picture, as the lecturer does
                self._show(await kernel.call("relay", place.step, afresh), place.asking)
            await asyncio.sleep(_PAUSE)

    def dismiss(self) -> None:
        """Nothing of what was shown is kept, since it may be the lecturer's own table."""
        self.leader, self.chunks, self._votes, self._places = None, [], {}, asyncio.Queue()
        self._announce(Cue())

    def _show(self, stop: dict[str, Any] | None, asking: bool) -> None:
        if stop is None or stop["afresh"]:
            self.chunks = []
        if stop is None:
            return self._announce(Cue(leading=True))
        if stop["chunk"]:
            self.chunks.append(base64.b64decode(stop["chunk"]))
        question = self.cue.question if asking and stop["step"] == self.cue.step and not stop["afresh"] else 0
        if asking and stop["options"] and not question:
            question = self._questions = self._questions + 1
            self._votes, self._options = {}, stop["options"]
        return self._announce(Cue(True, stop["step"], question))

    def _announce(self, cue: Cue) -> None:
        self.cue = cue
        for listener in self.listeners:
            listener.set()
