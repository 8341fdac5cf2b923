"""What is wrong with the screen that a browser shows: for its size, for the keyboard, and as axe-core sees it."""

import os
import re
from pathlib import Path

import pytest

SIZES = {"phone": (390, 844), "tablet": (820, 1180), "laptop": (1280, 800)}
AXE = Path(__file__).parents[3] / ".ci/js/node_modules/axe-core/axe.min.js"
MOST_TAB_PRESSES = 400

_PROBES = Path(__file__).with_name("screens.js")


def prepare(context):
    """Give every page of a browser context axe-core and the probes."""
    if not AXE.exists():
        missing = pytest.fail if os.environ.get("HOTWASH_REQUIRE_BROWSER") == "1" else pytest.skip
        missing("axe-core is not installed. `bash .ci/js/check` installs it.")
    context.add_init_script(path=_PROBES)


def settle(page):
    """Wait until nothing that the page has asked for is on its way."""
    page.evaluate("probes.settled()")


def faults(part, name, *, keyboard=True):
    """Each fault of one part of the page. With HOTWASH_SCREENSHOTS set to a folder, a picture is kept there."""
    page = part.page
    settle(page)
    if folder := os.environ.get("HOTWASH_SCREENSHOTS"):
        page.screenshot(path=Path(folder, re.sub(r"\W+", "-", f"{page.viewport_size['width']} {name}") + ".png"))
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8") + ";null")
    found = part.evaluate("async (part) => [...await probes.serious(part), ...probes.outOfSight(part)]")
    return [f"{name}: {fault}" for fault in dict.fromkeys(found + (_never_focused(part) if keyboard else []))]


def _never_focused(part):
    """Press Tab from the part's first control until the focus has been on them all."""
    part.evaluate("(part) => probes.watchFocus(part)")
    for _ in range(MOST_TAB_PRESSES // 5):
        if not (missed := part.page.evaluate("probes.neverFocused()")):
            break
        for _ in range(5):
            part.page.keyboard.press("Tab")
    return missed
