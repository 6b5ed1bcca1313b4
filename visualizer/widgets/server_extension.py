"""Loaded by a Jupyter server beside which Langkah is installed, so that a drag is not held up on the way.

A kernel's reply is several small messages, and TCP holds the later ones back for 40 ms unless it is told not to.
"""

from typing import Any


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    settings = server.web_app.settings
    usual: Any = settings["kernel_websocket_connection_class"]

    class UndelayedConnection(usual):
        def connect(self) -> Any:
            self.websocket_handler.set_nodelay(True)
            return super().connect()

    settings["kernel_websocket_connection_class"] = UndelayedConnection
