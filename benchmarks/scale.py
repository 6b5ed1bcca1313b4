"""Every lesson at every size, through Python, the command line and an exported page."""

import math
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

import visualizer
from benchmarks import probe
from benchmarks.peers import leave, probed
from benchmarks.tables import SIZES, by_size, write_table
from scenes import catalogue
from tests.browser.support import chromium, loaded


def command(*words: object) -> tuple[float, float]:
    """Seconds from start to exit, and peak megabytes."""
    began, peak = time.perf_counter(), 0
    line = [sys.executable, "-m", "visualizer", *map(str, words)]
    process = psutil.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    return (time.perf_counter() - began, peak / 1e6) if process.returncode == 0 else (math.nan, math.nan)


def lesson(browser: Any, name: str, file: Path | None, output: Path) -> tuple[float, ...]:
    began = time.perf_counter()
    app = visualizer.show(name, **({"data": file} if file else {}))
    first = time.perf_counter() - began
    app.close()
    data = ("--data", file) if file else ()
    traced, _ = command("trace", name, *data, "--last")
    exported, memory = command("export", name, *data, "-o", output)
    page = probed(browser, output.as_uri())
    opened = page.evaluate("probe.opened")
    loaded(page)
    probe.watch_player(page)
    step = probe.press(page, ["ArrowRight"] * 3 + ["ArrowLeft"] * 2, quiet=20)
    leave(page)
    return 1000 * first, traced, exported, memory, opened, step


def measure() -> list[tuple[str, ...]]:
    header = ("`show`: file to first frame, ms", "`trace --last`, s", "`export` .html, s", "its peak MB")
    table: list[tuple[str, ...]] = [("lesson", *header, "page opens, ms", "a step, ms")]
    visualizer.show("k-means").close()  # the imports are timed by the commands
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        files = [write_table(Path(folder), rows) for rows in SIZES]
        for name in catalogue.NAMES:
            figures = zip(*(lesson(browser, name, file, Path(folder) / "page.html") for file in files), strict=True)
            table.append((name, *map(by_size, figures, (0, 1, 1, 0, 0, 0))))
            print(*table[-1], file=sys.stderr)
    for words in ("--help", "list"):
        table.append((f"`langkah {words}`", "", f"{min(command(words)[0] for _ in range(3)):.2f}", "", "", "", ""))
    return table
