"""The served page and the report in Firefox and WebKit, found by role and label. `make browsers` runs these."""

import io
import os
import shutil
from pathlib import Path

import pytest
from PIL import Image
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from hotwash.adapters.testing.commands import hotwash
from tests.adapters.web.server import serving
from tests.platforms.browsers import firefox, webkit

MAP = "[role=img][aria-label^='The map']"
READABLE = 4.5
"""The least contrast for text under WCAG 2, level AA."""


@pytest.fixture(scope="module", params=[firefox, webkit])
def browser(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        patch.setenv("no_proxy", "localhost,127.0.0.1")
        with request.param() as (driver, errors):
            driver.set_window_size(1400, 1000)
            yield driver, errors


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """A game at the first order of turn 1, with its report beside it."""
    game = tmp_path_factory.mktemp("game") / "g.hotwash"
    hotwash("new", game, "--scenario", "gothic-serpent", "--seed", 1)
    hotwash("do", game, "front", "front", "back", "back")
    hotwash("report", game, "-o", game.with_suffix(".html"), "--games", 0)
    return game


@pytest.fixture(params=["served", "report"])
def page(request, browser, game, folder):
    """The report, or a served copy of the game, once it has counters. It fails its test if any script does."""
    driver, errors = browser
    with serving(shutil.copy(game, folder)) as address:
        driver.get(address if request.param == "served" else game.with_suffix(".html").as_uri())
        seen = errors()
        find(driver, f"{MAP} text")
        yield driver
        seen += errors()
        driver.get("about:blank")
    assert seen == []


def until(driver, condition, message):
    wait = WebDriverWait(driver, 30, 0.1, [StaleElementReferenceException])
    return wait.until(lambda _: condition(), message)


def find(driver, selector, by=By.CSS_SELECTOR):
    return until(driver, lambda: driver.find_element(by, selector), f"Nothing matches {selector}")


def pixels(element):
    """Cut from a picture of the window, since WebKit overshoots when it scrolls an SVG into view by itself."""
    box = element.parent.execute_script(
        """const { y, height } = arguments[0].getBoundingClientRect();
        scrollBy({ top: y + (height - innerHeight) / 2, behavior: "instant" });
        const { left, top, right, bottom } = arguments[0].getBoundingClientRect();
        return [left, top, right, bottom].map((edge) => Math.round(edge * devicePixelRatio));""",
        element,
    )
    return Image.open(io.BytesIO(element.parent.get_screenshot_as_png())).convert("RGB").crop(box)


def share_of_commonest_colour(element):
    areas = [area for area, _ in pixels(element).getcolors(2**20)]
    return max(areas) / sum(areas)


def luminance(colour):
    linear = (c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour)
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def contrast(picker):
    """Of its text, as painted: a browser that draws its own controls may ignore the colours that the styles give."""
    image = pixels(picker)
    inside_border_and_arrow = image.crop((5, 5, image.width // 2, image.height - 5))
    colours = sorted(inside_border_and_arrow.getcolors(image.width * image.height), reverse=True)
    levels = [luminance(colour) + 0.05 for _, colour in colours]
    return max(max(levels) / levels[0], levels[0] / min(levels))


def test_a_script_error_would_be_seen(browser, folder):
    driver, errors = browser
    Path("faulty.html").write_text("<button onclick='missingFunction()'>Fail</button>")
    driver.get((folder / "faulty.html").as_uri())
    assert errors() == []
    find(driver, "button").click()
    until(driver, errors, "The error was not reported")


def test_the_map_is_drawn_and_the_game_steps(page, request):
    until(page, lambda: share_of_commonest_colour(find(page, MAP)) < 0.7, "The map is mostly one colour")
    page.save_screenshot(Path(os.environ["HOTWASH_SCREENSHOTS"], f"{request.node.callspec.id}.png"))
    slider = find(page, "[role=slider]")
    find(page, "button[aria-label^='The start']").click()
    until(page, lambda: slider.get_attribute("aria-valuenow") == "1", "The game did not go to its start")
    find(page, "button[aria-label^='On a step']").click()
    until(page, lambda: int(slider.get_attribute("aria-valuenow")) > 1, "The game did not step on")


@pytest.mark.parametrize("page", ["served"], indirect=True)
def test_a_click_answers_the_question(page):
    before = hotwash("status g.hotwash --json").json()["n"]
    find(page, "//*[@aria-label='Orders']//button[contains(., 'Done')]", By.XPATH).click()
    until(page, lambda: hotwash("status g.hotwash --json").json()["n"] > before, "Nothing was logged")
    assert "done" in hotwash("log g.hotwash --json").lines()[before].values()


def test_the_pickers_are_readable(page):
    ratios = {label: contrast(find(page, f"select[aria-label={label}]")) for label in ("Line", "View")}
    assert min(ratios.values()) >= READABLE, ratios
