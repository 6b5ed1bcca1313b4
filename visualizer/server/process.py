"""The server's end of a kernel. `kernel.py` is the other end."""

import asyncio
import math
import os
import time
from collections.abc import Awaitable
from contextlib import suppress
from queue import Empty
from typing import Any

import psutil

_ENVIRONMENT = {
    "PYTHONSAFEPATH": "1",
    # A class shares a few cores, and the tables are too small to gain from threads.
    **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
}
_LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5)
#: IPython imports from the working folder, where a user's `algorithms.py` would shadow ours.
_PRELUDE = "import sys; sys.path[:] = filter(None, sys.path); from visualizer.server import kernel as _langkah"


class KernelError(Exception):
    """The kernel has died, or a call raised."""


class Kernel:
    def __init__(self, manager: Any, kernel_id: str) -> None:
        self.id, self._manager = kernel_id, manager
        self.jupyter = manager.get_kernel(kernel_id)
        self.jupyter.stop_restarter()  # a restarted kernel would have no page in it
        self._process = psutil.Process(self.jupyter.provisioner.pid)
        self._client = self.jupyter.client()
        self._turn = asyncio.Lock()
        self._stopped = False

    @classmethod
    async def start(cls, manager: Any) -> "Kernel":
        kernel_id = await _whole(manager.start_kernel(kernel_name="python3", path="", env=os.environ | _ENVIRONMENT))
        await asyncio.shield(asyncio.wrap_future(manager.get_kernel(kernel_id).ready))
        return cls(manager, kernel_id)

    async def call(self, function: str, *arguments: object, after: str = "", patience: float = math.inf) -> Any:
        """The result of a function of `kernel.py`, which runs `after` the given code.

        A kernel that takes more than `patience` seconds is stopped.
        """
        expression = f"_langkah.answer({function!r}, {arguments!r})"
        async with self._turn:
            if self._stopped:
                raise KernelError("the kernel has stopped")
            sent = self._client.execute(f"{_PRELUDE}\n{after}", silent=True, user_expressions={"": expression})
            deadline = time.monotonic() + patience
            while await self.alive() and time.monotonic() < deadline:
                with suppress(Empty):
                    reply = await self._client.get_shell_msg(timeout=0.25)
                    if reply["parent_header"]["msg_id"] == sent:
                        return _result(reply["content"])
        await self.stop()
        raise KernelError("the kernel has stopped or takes too long")

    async def alive(self) -> bool:
        return not self._stopped and await self.jupyter.is_alive()

    def give_way(self) -> None:
        """From now on the lecturer's kernel and browser come first."""
        with suppress(psutil.Error):
            for process in self._family():
                process.nice(_LOW_PRIORITY)

    def memory(self) -> int:
        with suppress(psutil.Error):
            return sum(process.memory_info().rss for process in self._family())
        return 0

    def _family(self) -> list[psutil.Process]:
        # In a virtual environment on Windows, python.exe is a launcher whose child does the work.
        return [self._process, *(self._process.children() if psutil.WINDOWS else ())]

    async def stop(self) -> None:
        if not self._stopped:
            self._stopped = True
            if self.id in self._manager:
                await _whole(self._manager.shutdown_kernel(self.id, now=True))
            async with self._turn:
                self._client.stop_channels()


async def _whole(work: Awaitable[Any]) -> Any:
    """Jupyter loses track of a process whose start or stop is cancelled half-way, so a cancellation waits for it."""
    task = asyncio.ensure_future(work)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        await asyncio.wait([task])
        raise


def _result(content: dict[str, Any]) -> Any:
    result = content.get("user_expressions", {}).get("", content)
    if result["status"] != "ok":
        raise KernelError(f"{result.get('ename')}: {result.get('evalue')}")
    return result["data"]["application/json"]["value"]
