"""The one check that every lesson, example and language goes through."""

import pytest

from scenes import catalogue
from scenes.language.numbers import LANGUAGES
from tests.browser.pictures import canvas_faults, overflow_faults
from tests.browser.support import new_page, recorded
from visualizer.checking.lesson import faults, sample_steps
from visualizer.drawing.show import Show
from visualizer.running.request import Request

EXAMPLES = [(name, example.name) for name in catalogue.NAMES for example in catalogue.lesson(name).examples]


@pytest.fixture(scope="module")
def page(browser):
    """One for all, since a new one takes half a second."""
    opened = new_page(browser)
    yield opened
    opened.context.close()


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("name", "example"), EXAMPLES)
def test_lesson(name, example, lang, page, tmp_path):
    request = Request.of(name, example=example, lang=lang)
    show = Show.of(request)
    steps = sample_steps(show)
    found = list(dict.fromkeys(faults(request, show)))
    show.stops = [show.stops[step] for step in steps]  # the page holds only these
    page.faults.clear()
    page.goto(recorded(show, tmp_path / "page.html"))
    kept = list(range(len(steps)))
    shown = overflow_faults(page, kept, roomy=example == request.lesson.examples[0].name)
    shown += canvas_faults(page, show, kept) if lang == "en" else []
    assert not found + shown + page.faults, f"the page's steps are the run's {steps}:\n" + "\n".join(
        found + shown + page.faults
    )
