"""Small freeform games whose every event is known to the test."""

from hotwash.adapters.testing.stored import log_of, new_log
from hotwash.domain import events as ev
from hotwash.domain.scenarios import loading
from hotwash.replays.play import answering

MARKUP = '<img src=x onerror="window.hacked=1"></script></text>**[a](b)|{{7*7}}'

SKIRMISH = (
    "move blue-1 c3",
    "roll blue 2d6 4 2",
    "casualty red-1 wounded",
    "points blue 3",
    "end-phase",
    "end-phase",
    "move red-3 h4",
    "casualty red-1-casualty-1 dead",
    "points red 1",
)


def skirmish(name=None):
    """Two turns. Blue 1 may be given another name."""
    log = new_log()
    if name:
        scenario = loading.varied(loading.built_in("freeform"), {"units.blue-1.name": name})
        log = log_of(answering.begin(loading.opening(scenario), 1))
    for order in SKIRMISH:
        answering.do(log, log.line(), order)
    return log


def with_a_secret(name, place, face):
    """The skirmish, after which Red places, moves and rolls for a unit that Blue never sees, and Blue moves."""
    events, red = list(skirmish().line().events), {"seen_by": ("red",), "unit": name}
    events += [
        ev.UnitPlaced(**red, side="red", kind="armour", name=name.title(), place="l8", strength=face),
        ev.UnitMoved(**red, origin="l8", place=place),
        ev.DiceRolled(**red, side="red", rule="roll", sides=6, faces=(face,), source="engine", against="blue-1"),
        ev.MarkerChanged(seen_by=("red",), marker=f"{name}-plan", value=face, place=place),
        ev.StepEnded(seen_by=("red",)),
    ]
    log = log_of(events)
    answering.do(log, log.line(), "move blue-2 b6")
    return log
