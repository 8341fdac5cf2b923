"""How much work a first turn of Gothic Serpent is at the page. docs/browser.md states the count."""

import random
import re
from pathlib import Path

import pytest

from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.stored import new_log
from hotwash.replays.play import settings
from tests.adapters.web.gestures import choose, click_place, click_unit, prompt

MOST_TAPS = 50
MANUAL = Path(__file__).parents[3] / "docs" / "browser.md"

COUNT_INPUT = """
    window.input = { taps: 0, keys: [] };
    addEventListener("pointerdown", () => input.taps++, { capture: true });
    addEventListener("keydown", (event) => input.keys.push(event.key), { capture: true });
"""

ORDERS = [
    ("unit", "chalk-2-command", "word", "call-support"),
    ("unit", "chalk-3-command", "word", "call-support"),
    ("unit", "convoy-command", "word", "call-convoy"),
    ("unit", "chalk-4-heavy", "unit", "clump-7"),
    ("word", "chalk-1", "place", "bakara-c"),
    ("word", "chalk-2", "place", "e4a"),
    ("word", "chalk-3", "place", "d5a"),
    ("word", "chalk-4", "place", "c4d"),
    ("word", "delta", "place", "salon"),
    ("word", "sniper", "word", "call-support"),
]
TAP = {"unit": click_unit, "word": choose, "place": click_place}


@pytest.mark.long
def test_a_first_turn_in_which_every_team_acts_takes_at_most_fifty_taps(page, open_page):
    log = new_log("gothic-serpent", dice="typed")
    settings.change(log, log.line(), dice={"militia": "engine"})
    page.set_viewport_size({"width": 1280, "height": 800})
    page.add_init_script(COUNT_INPUT)
    open_page(log)
    orders, dice, thrown = list(ORDERS), random.Random(1), []
    while (asked := prompt(page)) and "Turn 2" not in page.locator(".clock").inner_text():
        if wanted := re.search(r"roll (\d+)d(\d+)", asked):
            thrown.append([dice.randint(1, int(wanted[2])) for _ in range(int(wanted[1]))])
            page.keyboard.type("".join(map(str, thrown[-1])) + "\n")
        elif asked == "Which team acts next?" and orders:
            first, who, second, what = orders.pop(0)
            TAP[first](page, who)
            TAP[second](page, what)
        else:
            answer_on_the_spot(page)
        assert page.evaluate("input.taps") <= MOST_TAPS

    counted, events = page.evaluate("input"), hotwash("log game.hotwash --json").lines()
    assert set(counted["keys"]) <= {*"0123456789", "Enter"}
    rolls = [event for event in events if event["type"] == "dice_rolled"]
    assert [roll["faces"] for roll in rolls if roll["source"] == "typed"] == thrown
    assert {roll["source"] for roll in rolls if roll["side"] == "militia"} == {"engine"}
    chosen = [e for e in events if e["type"] == "choice_made" and (e["rule"], e["topic"]) == ("us-act", "action")]
    acted = {choice["unit"] for choice in chosen if choice["choice"] in ("move", "fire", "call-support", "call-convoy")}
    chalks = {f"chalk-{k}-{team}" for k in "1234" for team in ("command", "heavy", "alpha", "bravo")}
    assert acted == chalks | {f"delta-{k}" for k in "1234"} | {"sniper-1", "sniper-2", "convoy-command"}
    assert f"{counted['taps']} taps, and {len(thrown)} rolls" in " ".join(MANUAL.read_text("utf-8").split())


def answer_on_the_spot(page):
    """Take the first thing offered: the front door, the first team that can react, its fire, the first target."""
    page.locator(".orders [data-word]:not(.group)").first.click()
