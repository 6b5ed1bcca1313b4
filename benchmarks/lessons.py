"""Every lesson at every size on the live page, in Voila and in JupyterLab, with the table uploaded."""

import math
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from playwright.sync_api import TimeoutError as StillBusy

from benchmarks import probe
from benchmarks.peers import leave, probed
from benchmarks.tables import SIZES, by_size, write_table
from scenes import catalogue
from tests.browser.support import chromium, drag, jupyter_lab, run_all_cells, served

_READING_TIME = 1500  # ms that a user is taken to look before the next action, unless all has loaded sooner


def look(page: Any) -> None:
    with suppress(StillBusy):
        page.wait_for_selector('.lk[data-loaded="true"]', timeout=_READING_TIME)


def upload(page: Any, file: Path) -> None:
    page.click("[data-tool=data]")
    page.set_input_files(".lk-drawer input[type=file]", file)
    page.wait_for_function("(name) => document.querySelector('.lk-preview').textContent.includes(name)", arg=file.name)
    page.click("[data-action=done]")


def lesson(page: Any, name: str) -> tuple[float, ...]:
    """Milliseconds to the new picture after opening it, a step, a slider's move and a drag."""
    page.click(f'.lk-card[href$="lesson={name}"]')
    opened = probe.settled(page)
    look(page)
    page.focus(".lk")
    step = probe.press(page, ["ArrowRight", "ArrowRight", "ArrowLeft"], quiet=20)
    moves = []
    for selector in (".lk-side .noUi-handle", ".lk-handle"):
        if page.locator(selector).count():
            target = page.locator(selector).first
            drag(page, target, 0, 0, release=False)
            box = target.bounding_box()
            page.mouse.move(box["x"] + box["width"] / 2 + (45 if "side" in selector else 12), box["y"] - 4)
            moves.append(probe.settled(page, most=5000))
            page.mouse.up()
            look(page)
        else:
            moves.append(math.nan)
    page.click(".lk-home")
    return opened, step, *moves


def course(page: Any, files: list[Path | None]) -> dict[str, list[tuple[float, ...]]]:
    page.wait_for_selector(".lk-app .lk-side", state="attached")
    probe.watch_player(page)
    figures: dict[str, list[tuple[float, ...]]] = {name: [] for name in catalogue.NAMES}
    for file in files:
        if file:
            page.click('.lk-card[href$="lesson=explore"]')
            upload(page, file)
            page.click(".lk-home")
        for name in catalogue.NAMES:
            figures[name].append(lesson(page, name))
            print(name, file and file.name, by_size(figures[name][-1]), file=sys.stderr)
    leave(page)
    return figures


def measure() -> list[tuple[str, ...]]:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        files = [write_table(Path(folder), rows) for rows in SIZES]
        with served() as link:
            voila = course(probed(browser, link), files)
        with jupyter_lab(Path(folder), ["import visualizer\nvisualizer.show()"]) as address:
            page = probed(browser, address)
            page.set_viewport_size({"width": 1500, "height": 1000})
            run_all_cells(page)
            jupyter = course(page, files)
    return [
        ("lesson", "in", "first picture, ms", "a step, ms", "a slider, ms", "a drag, ms"),
        *(
            (name, where, *map(by_size, zip(*figures[name], strict=True)))
            for name in catalogue.NAMES
            for where, figures in (("Voila", voila), ("Jupyter", jupyter))
        ),
    ]
