"""How long the page takes to redraw after a jump in a long game, in real Chromium."""

import random
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.long_games import long_game
from benchmarks.measuring import Result, ms
from hotwash.adapters.testing.stored import file_of
from tests.adapters.web import chromium
from tests.adapters.web.server import serving

EVENTS = 50_000
JUMPS = 40
ROUNDS = 3
TARGET = 0.1
_PIECES = ".piece, .crowd:not([hidden])"

# From a press on the scrubber until the browser has laid out and painted the next frame.
_JUMP = """async (share) => {
    const slider = document.querySelector(".scrubber");
    const { left, width } = slider.getBoundingClientRect();
    slider.setPointerCapture = () => {};
    const began = performance.now();
    slider.dispatchEvent(new PointerEvent("pointerdown", { clientX: left + 74 + share * (width - 88) }));
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return [(performance.now() - began) / 1000, Number(slider.ariaValueNow)];
}"""


def measure() -> Iterator[Result]:
    with TemporaryDirectory() as folder:
        game = file_of(Path(folder, "long.hotwash"), long_game(events=EVENTS))
        yield from redraws(game, f"a game of {EVENTS:,} events and 100 units")


def redraws(game: Path, described: str) -> Iterator[Result]:
    work = f"Redraw the page after a jump in {described}"
    if chromium.find() is None:
        yield Result(work, chromium.HOW_TO_GET_IT, "")
        return
    chance, times = random.Random(1), []
    shares = [chance.random() for _ in range(JUMPS)]
    with serving(game) as address, chromium.chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.set_default_timeout(300_000)
        began = perf_counter()
        with page.expect_response(lambda response: "/api/why" in response.url):
            page.goto(address)
            page.wait_for_selector(f"{_PIECES}, dialog[open]")
            if (umpire := page.get_by_role("button", name="The umpire, with every secret")).count():
                umpire.click()
            page.wait_for_selector(_PIECES)
            opened = perf_counter() - began
        events = int(page.get_attribute(".scrubber", "aria-valuemax") or 0)
        for share in shares * ROUNDS:
            page.wait_for_timeout(400)
            taken, n = page.evaluate(_JUMP, share)
            assert abs(n - share * events) < max(100, events / 500), f"the jump went to event {n}"
            times.append(taken)
    # Each place's median tells a slow place from a moment when the machine was busy.
    places = [median(times[k::JUMPS]) for k in range(JUMPS)]
    figures = f"median {ms(median(places))}, slowest place {ms(max(places))}, slowest single jump {ms(max(times))}"
    yield Result(work, figures, "", target=f"under {ms(TARGET)}", met=max(places) < TARGET)
    yield Result("Open that page for the first time", ms(opened), "")
