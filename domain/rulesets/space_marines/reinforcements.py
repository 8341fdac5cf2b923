"""Bug reinforcements: how many, and where."""

from itertools import count

from hotwash.domain.kit import banded
from hotwash.domain.rulesets.space_marines import counter
from hotwash.domain.rulesets.space_marines.cover_fire import interrupt
from hotwash.domain.rulesets.space_marines.scenario import Game
from hotwash.domain.rulesets.space_marines.units import (
    AMBASSADOR,
    BUGS,
    SHOOTER,
    WARRIOR,
    ambassador_at,
    bugs,
    standing_towers,
)
from hotwash.domain.rulesets.space_marines.warriors import seize

DUE = "_arrivals"


def reinforce(table: Game) -> None:
    if "reinforcements" not in table.state.acted:
        table.act("reinforcements")
        call_up(table)
    elif due := table.state.markers.words(DUE):
        table.act("arrivals")
        arrive(table, due[0])
    else:
        table.end_phase()


def call_up(table: Game) -> None:
    rules = table.scenario.bugs
    number = int(table.roll("reinforcements", BUGS, 2, bands=banded(table.scenario.charts.reinforcements)).result)
    due = [WARRIOR] * number
    if number >= rules.shooter_from:
        if len(bugs(table, SHOOTER)) < rules.most_shooters:
            due[0] = SHOOTER
        else:
            text = f"A Shooter is due, but no more than {rules.most_shooters} can be in play, so a Warrior comes."
            table.apply("fourth-shooter", WARRIOR, text)
    extra = counter.advance(table)
    table.mark(DUE, (*due, *[WARRIOR] * extra))


def arrive(table: Game, kind: str) -> None:
    state = table.state
    number = table.roll("tower", BUGS).result
    table.mark(DUE, state.markers.words(DUE)[1:] or None)
    tower = standing_towers(table).get(number)
    if tower is None:
        table.apply("collapse", "void", f"Tower {number} is in ruins, and nothing comes out of it.")
        return
    serial = next(n for n in count(1) if not state.anyone(f"{kind}-{n}"))
    unit, name = f"{kind}-{serial}", f"{table.scenario.figures[kind].name} {serial}"
    if kind == WARRIOR and any(other.id != AMBASSADOR for other in state.units_at(tower.doorway)):
        table.apply("inside", "waits", f"The doorway is blocked, so {name} waits inside.")
        table.place(unit, BUGS, kind, tower.parapet, name=name)
        return
    bug = table.place(unit, BUGS, kind, tower.doorway if kind == WARRIOR else tower.parapet, name=name)
    table.because(state.n)
    interrupt(table, bug)
    if bug.in_play and kind == WARRIOR and bug.place == ambassador_at(table):
        seize(table, bug)
