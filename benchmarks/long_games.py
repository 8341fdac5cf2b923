"""Generated freeform games of any length: 100 units that move, roll, take casualties and score."""

import random
from collections.abc import Iterator

from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.referee import Referee
from hotwash.domain.scenarios import loading
from hotwash.domain.state import State
from hotwash.replays.play.words import Words

UNITS = [f"unit-{k}" for k in range(100)]
PLACES = [f"{column}{row}" for column in "abcdefghijkl" for row in range(1, 9)]


def opening() -> ev.GameStarted:
    units = {unit: {"side": ("blue", "red")[k % 2], "place": "a1", "strength": 10_000} for k, unit in enumerate(UNITS)}
    return loading.opening(loading.varied(loading.built_in("freeform"), {"units": units}))


def orders() -> Iterator[str]:
    chance, at = random.Random(1), dict.fromkeys(UNITS, "a1")
    while True:
        unit, side, kind = chance.choice(UNITS), chance.choice(("blue", "red")), chance.random()
        if kind < 0.5:
            at[unit] = chance.choice([place for place in PLACES if place != at[unit]])
            yield f"move {unit} {at[unit]}"
        elif kind < 0.94:
            yield f"roll {side} 2d6 {chance.randint(1, 6)} {chance.randint(1, 6)}"
        else:
            yield f"casualty {unit} wounded" if kind < 0.96 else f"points {side} 1" if kind < 0.98 else "end-phase"


def long_game(*, events: int = 10**9, most_orders: int = 10**9) -> list[ev.Event]:
    """A game that stops at the first order after it has so many events, or so many orders."""
    started = opening()
    referee = Referee(started)
    words = Words([], "typed", Automatic(referee, {}))
    table = referee.table(State.start(started), words)
    for count, order in enumerate(orders()):
        if table.state.n >= events or count == most_orders:
            break
        words.words += order.split()
        while words.used < len(words.words):
            referee.step(table)
    return [started, *table.events]
