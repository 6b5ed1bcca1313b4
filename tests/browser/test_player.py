"""The player by itself, on a recorded page."""

import numpy as np
import pytest
from playwright.sync_api import expect

import visualizer
from tests.browser.pictures import canvas_faults, resize
from tests.browser.support import LARGE, PHONE, PROJECTOR, at_step, axe_findings, loaded, recorded, scrub
from visualizer.drawing.show import Show
from visualizer.running.request import Request


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    return recorded(Show.of(Request.of("k-means", example="by-hand")), tmp_path_factory.mktemp("page") / "k.html")


def test_playing_runs_to_the_end_and_a_press_finishes_an_easing(address, open_page):
    page = open_page(address, easing=True)
    loaded(page)
    steps = page.evaluate("""() => [1, 2].map(() => {
        document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight', bubbles: true}));
        return document.querySelector('.lk').dataset.step })""")
    assert steps == ["0", "1"]
    page.select_option(".lk-speed", "16")
    page.keyboard.press("Space")
    page.wait_for_selector('.lk[data-phase="converged"] [data-control=play][aria-pressed=false]')


def test_projection(address, open_page):
    page = open_page(address + "?present=1&step=2", PROJECTOR)
    at_step(page, 2)
    assert page.locator(".lk-part").count() == 2
    for selector in (".lk-sentence", ".lk-formulas math"):
        assert page.eval_on_selector(selector, "(node) => parseFloat(getComputedStyle(node).fontSize)") >= 26
    assert page.locator("canvas:visible").bounding_box()["width"] / 26 >= 19  # the size of a tick label
    assert axe_findings(page, rules=["color-contrast-enhanced"]) == []

    page.keyboard.press("1")
    expect(page.locator(".lk-part")).to_have_count(1)
    page.keyboard.press("1")
    for key in ("b", "."):
        page.keyboard.press(key)
        expect(page.locator(".lk-blank")).to_be_visible()
        page.keyboard.press("PageDown")  # brings the picture back, and nothing else
        expect(page.locator(".lk-blank")).to_be_hidden()
    at_step(page, 2)
    resize(page, LARGE, present=True)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    reload = (
        "() => document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'F5', bubbles: true, cancelable: true}))"
    )
    assert page.evaluate(reload) is False
    page.keyboard.press("?")
    expect(page.locator("dialog")).to_contain_text("Blank the screen")
    page.keyboard.press("PageDown")
    at_step(page, 3)


def test_predict_then_reveal(address, open_page):
    page = open_page(address + "?questions=1")
    loaded(page)
    page.keyboard.press("PageDown")
    expect(page.locator(".lk-question")).to_contain_text("Which centroid will the point in the red ring join?")
    assert page.get_attribute(".lk", "data-step") == "0"
    assert axe_findings(page) == []
    page.locator(".lk-pick").first.click()  # (2, 1) is nearest to centroid 1
    at_step(page, 1)
    expect(page.locator(".lk-verdict")).to_contain_text("Right")
    for _ in range(2):
        page.keyboard.press("PageDown")
    page.locator(".lk-option").first.click()  # but centroid 2 moves farthest
    expect(page.locator(".lk-verdict")).to_contain_text("✗ The answer: 2")
    for _ in range(12):  # Next also reveals
        page.keyboard.press("PageDown")
    expect(page.locator(".lk-verdict")).to_contain_text("1 of 2 predictions right")


def test_a_control_that_was_tabbed_to_keeps_its_keys(address, open_page):
    page = open_page(address)
    loaded(page)
    page.focus(".lk-scrubber")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    assert (page.input_value(".lk-speed"), page.get_attribute(".lk", "data-step")) == ("2", "0")
    assert page.get_attribute(".lk-sentence", "aria-live") == "polite"


def test_ordinary_matplotlib_looks_the_same_on_the_canvas(open_page, tmp_path):
    random = np.random.default_rng(0)
    x, y = random.random((2, 3000))
    field = np.add.outer(np.arange(6), np.arange(8) ** 2)
    drawings = {
        "cloud": lambda ax: (ax.plot(x, y, "o", ms=3), ax.scatter(x[:400], y[:400] + 1, c=x[:400] > 0.5, s=60)),
        "image": lambda ax: (ax.imshow(field), ax.contour(field, colors="white"), ax.text(1, 1, "a\nb", rotation=30)),
        "bars": lambda ax: (
            ax.bar(["a", "b"], [1, 2], hatch="/"),
            ax.annotate("far", (0, 1), (0.5, 1.8), arrowprops={}),
        ),
        "mesh": lambda ax: (
            ax.pcolormesh(field),
            ax.plot([1, 1e14], [1, 2e14], "r--", label="x", scalex=False, scaley=False),
            ax.legend(),
        ),
    }
    panels = [visualizer.Panel(name, lambda ax, view, draw=draw: draw(ax) and None) for name, draw in drawings.items()]
    show = Show.of(Request(visualizer.Lesson("plain", lambda _: iter([0]), panels=panels)))
    page = open_page(recorded(show, tmp_path / "plain.html"))
    loaded(page)
    assert canvas_faults(page, show, [0]) == []


def test_a_phone_scrolls_to_the_node_that_the_stop_is_about(open_page, tmp_path):
    show = Show.of(Request.of("decision-tree", example="titanic"))
    page = open_page(recorded(show, tmp_path / "tree.html"), PHONE)
    loaded(page)
    for path, side in (((True, True), "< 0.4"), ((False, False), "> 0.6")):
        scrub(page, next(at for at, stop in enumerate(show.stops) if stop.phase == "split" and stop.state.path == path))
        share = "top.scrollLeft / (top.scrollWidth - top.clientWidth)"
        page.wait_for_function(f"(top) => {share} {side}", arg=page.query_selector(".lk-top"))
