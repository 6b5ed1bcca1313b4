"""The websockets of a live page: Voila's to the kernel, and our own, which lasts as long as the page."""

import json
from contextlib import suppress
from typing import Any

from jupyter_server.base.websocket import WebSocketMixin
from tornado import web
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from visualizer.server.handlers import Handler


class Socket(WebSocketMixin, WebSocketHandler, Handler):
    max_message_size = 4096

    async def get(self, *arguments: Any, **named: Any) -> None:
        if not self.current_user or not self.admits(*arguments, **named):
            raise web.HTTPError(403)
        await super().get(*arguments, **named)

    def admits(self, *arguments: Any, **named: Any) -> bool:
        return True

    def tell(self, message: dict[str, Any] | bytes) -> None:
        with suppress(WebSocketClosedError):
            binary = isinstance(message, bytes)
            sent = self.write_message(message if isinstance(message, bytes) else json.dumps(message), binary)
            sent.add_done_callback(lambda done: done.cancelled() or done.exception())

    def on_message(self, message: str | bytes) -> None:
        self.tell({})  # so that the page knows that the line is open


class SeatSocket(Socket):
    """Holds a page's kernel, and says why when that stops."""

    def admits(self, kernel_id: str) -> bool:
        seat = self.pool.seat_of(self.current_user, kernel_id)
        if seat:
            self.seat = seat
        return seat is not None and seat.tell is None

    def open(self, kernel_id: str) -> None:
        super().open()
        self.seat.tell = self._lost

    def _lost(self, reason: str) -> None:
        self.tell({"lost": reason})
        self.close()

    def on_close(self) -> None:
        self.pool.release(self.seat)
