"""Voila, with only the routes that the lessons need."""

import asyncio
import logging
import os
import secrets
import sys
import tempfile
import threading
import webbrowser
from dataclasses import dataclass
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.base.handlers import FileFindHandler
from jupyter_server.services.kernels.handlers import KernelHandler
from tornado import web
from voila.app import Voila
from voila.static_file_handler import MultiStaticFileHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from visualizer.server import handlers, sockets
from visualizer.server.access import Doorkeeper, OwnKernelOnly
from visualizer.server.pool import OwnFiles, Pool, default_size

KERNEL_ID = r"(?P<kernel_id>[\w-]+)"


@dataclass(frozen=True)
class Options:
    token: str
    port: int = 8866
    browser: bool = True
    kernels: int | None = None
    base_url: str = "/"
    own: OwnFiles = OwnFiles()  # noqa: RUF009


class ThisPython(KernelSpecManager):
    """Whatever kernels the user has installed, the lessons run in the Python that runs the server."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        quiet = ["--HistoryManager.enabled=False", "--log-level=ERROR"]
        environment = {"IPYTHONDIR": self.parent.root_dir}  # not the user's start-up files
        return KernelSpec(argv=command + quiet, language="python", env=environment)


class Server(Voila):
    def __init__(self, options: Options, folder: str) -> None:
        """`folder` is private and empty."""
        super().__init__(
            root_dir=folder,
            connection_dir=folder,
            config_file_paths=[],
            token=options.token,
            base_url=options.base_url,
            identity_provider_class=Doorkeeper,
            authorizer_class=OwnKernelOnly,
            log_level=logging.ERROR,
        )
        self.options = options
        self.initialize([])
        self.voila_configuration.kernel_spec_manager_class = ThisPython

    def init_settings(self) -> dict[str, Any]:
        settings = super().init_settings()
        del settings["login_url"]
        self.kernel_manager.allowed_message_types.remove("shutdown_request")
        self.pool = Pool(self.kernel_manager, self.options.kernels or default_size(), self.options.own)
        return settings | {
            "langkah_pool": self.pool,
            "allow_unauthenticated_access": True,  # to Voila's own scripts; every other handler asks who it is
            "xsrf_cookies": True,
            "log_function": lambda _: None,  # an address may hold a token
        }

    def init_handlers(self) -> list[Any]:
        routes = [
            ("", handlers.LivePage),
            (r"langkah/assets/\w+/([\w.]+)", handlers.Assets),
            (f"langkah/seat/{KERNEL_ID}", sockets.SeatSocket),
            (f"api/kernels/{KERNEL_ID}", KernelHandler),
            (f"api/kernels/{KERNEL_ID}/channels", VoilaKernelWebsocketHandler),
            (f"voila/api/shutdown/{KERNEL_ID}", handlers.Goodbye),
            ("voila/static/(.*)", MultiStaticFileHandler, {"paths": self.static_paths}),
            ("voila/labextensions/(.*)", FileFindHandler, {"path": self.labextensions_path}),
        ]
        return [(f"{self.base_url}{path}", *rest) for path, *rest in routes] + [(".*", handlers.Nothing)]

    def _handle_signal_stop(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._ended.set)

    async def run(self) -> None:
        self._loop, self._ended = asyncio.get_running_loop(), asyncio.Event()
        settings = self.init_settings()
        listener = web.Application(self.init_handlers(), **settings).listen(self.options.port, "127.0.0.1")
        address = f"http://127.0.0.1:{self.options.port}{self.base_url}"
        self.pool.start()
        print(f"{address}?token={self.token}", flush=True)
        if self.options.browser:
            once = self.identity_provider.launch_token = secrets.token_urlsafe(18)
            threading.Thread(target=webbrowser.open, args=[f"{address}?token={once}"], daemon=True).start()
        try:
            await self._ended.wait()
        finally:
            listener.stop()
            await self.pool.close()


def serve(options: Options) -> None:
    """Until Ctrl-C."""
    logging.getLogger("tornado").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory(prefix="langkah-", ignore_cleanup_errors=True) as folder:
        asyncio.run(Server(options, os.path.realpath(folder)).run())
