"""What the browser must show of any lesson: matplotlib's own picture, and nothing cut off."""

import base64
import io

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from scenes.lesson import Panel
from tests.browser.support import LAPTOP, LARGE, PHONE, PROJECTOR, loaded, scrub
from visualizer.drawing.style import styled

_OVERFLOW = """(steps) => {
  const root = document.querySelector('.lk'), scrubber = root.querySelector('.lk-scrubber'), found = [];
  for (const step of steps) {
    scrubber.value = step;
    scrubber.dispatchEvent(new Event('input'));
    for (const box of root.querySelectorAll('.lk-note, .lk-sheet-body, .lk-header')) {
      const name = box.closest('.lk-part')?.dataset.part ?? box.className;
      const [x, y] = [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight];
      if (x > 1 || y > 2) found.push(`at step ${step}, ${name} is ${x} px too wide and ${y} px too high`);
    }
    const [stage, last] = ['.lk-stage', '.lk-note'].map((name) => root.querySelector(name).getBoundingClientRect());
    if (last.bottom > stage.bottom + 1) found.push(`at step ${step}, the note leaves the stage`);
  }
  return found;
}"""
_SETTLE = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))"


def resize(page, size, *, present):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    if present != bool(page.query_selector(".lk-presenting")):
        # Not a real key press, after which the browser would go full screen and refuse to be resized.
        page.evaluate("""() => { document.querySelector('.lk-app').requestFullscreen = async () => {};
            document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'f', bubbles: true})) }""")
    page.evaluate(_SETTLE)


def overflow_faults(page, steps):
    """On a laptop (less the width of the settings), two projectors and a phone."""
    loaded(page)
    screens = {
        "laptop": (LAPTOP[0] - 264, LAPTOP[1]),
        "projector": PROJECTOR,
        "large projector": LARGE,
        "phone": PHONE,
    }
    faults = []
    for name, size in screens.items():
        resize(page, size, present="projector" in name)
        faults += [f"on a {name}, {fault}" for fault in page.evaluate(_OVERFLOW, steps)]
    return faults


def difference(page, placed):
    """The largest gap between the canvas and matplotlib's picture, in the mean colour of any small square."""
    url = page.eval_on_selector(f'[data-part="{placed.shown.part.name}"] canvas', "(canvas) => canvas.toDataURL()")
    canvas = Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGB")
    with styled():
        agg = FigureCanvasAgg(placed.paint().figure)
        agg.draw()
    own = Image.fromarray(np.asarray(agg.buffer_rgba())).convert("RGB")
    size = (own.width // 13, own.height // 13)
    ours, theirs = (np.asarray(image.resize(size, Image.Resampling.BILINEAR), dtype=float) for image in (canvas, own))
    return np.abs(ours - theirs).max()


def canvas_faults(page, show, steps):
    resize(page, (1600, 1000), present=False)
    faults = []
    for step in steps:
        scrub(page, step)
        for placed in show.placed(step):
            if isinstance(placed.shown.part, Panel) and (gap := difference(page, placed)) > 32:
                faults.append(f"at step {step}, the canvas of {placed.shown.part.name} is off by {gap:.0f} of 255")
    return faults
