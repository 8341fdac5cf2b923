"""Bringing units into play: by the timetable, back from refit, or by the random event."""

from hotwash.domain.kit import Objection, Unit, at_least, procedure
from hotwash.domain.rulesets.angola.forces import FLYING
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.options import amphibious
from hotwash.domain.rulesets.angola.prompts import pick_place
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.stacks import arrive, cannot_stand


def bring(table: Game, name: str, place: str | None) -> Unit:
    """Put one of the scenario's units in play, face up."""
    force = table.scenario.units[name]
    traits = {"faction": force.faction} | ({"_counter": force.counter} if force.counter else {})
    return table.place(name, force.side, force.kind, place, strength=force.strength, name=force.name, traits=traits)


def due(table: Game) -> str | None:
    """The next unit whose turn has come."""
    state = table.state
    waiting = (name for name, force in table.scenario.units.items() if force.turn and force.turn <= state.turn)
    return next((name for name in waiting if not state.anyone(name)), None)


@procedure
def reinforce(table: Game, name: str, rule: str) -> None:
    """An air unit arrives ready. A ground unit arrives where its owner says."""
    table.cite(rule)
    unit = bring(table, name, None)
    if table.scenario.symbols[unit.kind] in FLYING:
        return
    front = Front(table.state, table.scenario, unit.side)
    usual = _arrival_places(front, unit)
    beaches = amphibious.beaches(front, unit)
    places = sorted(place for place in usual | beaches if not cannot_stand(front, unit, place))

    def why_not(word: str) -> Objection | None:
        if word in usual | beaches:
            return cannot_stand(front, unit, word)
        return (
            Objection("reinforcements", f"{unit.name} cannot arrive there.")
            if word in front.ground.board.places
            else None
        )

    place = pick_place(table, "reinforcements", unit, "arrival", f"Where does {unit.name} arrive?", places, why_not)
    table.cite("reinforcements" if place in usual else "amphibious-reinforcements")
    table.move(unit, place, how="arrives at" if place in usual else "comes ashore at")
    arrive(table, unit)


def roll_for_event(table: Game) -> None:
    """The one random event brings the SOF unit, unless it has come already."""
    event = table.scenario.event
    if event is None or table.state.anyone(event.unit):
        return
    side, place = table.scenario.units[event.unit].side, table.scenario.place(event.at)
    if table.roll("event", side, bands=at_least(event.roll, "sof", "quiet")).result == "quiet":
        return
    if table.option("additional-forces"):
        table.cite("sof-event")
    unit, front = bring(table, event.unit, None), Front(table.state, table.scenario, side)
    table.move(unit, front.ground.home[side] if cannot_stand(front, unit, place) else place, how="arrives at")
    arrive(table, unit)


def _arrival_places(front: Front, unit: Unit) -> set[str]:
    places = {front.ground.home[front.side], *front.radii}
    if front.symbols[unit.kind] == "irregular":
        places.update(there for base in front.radii for there in front.ground.adjacent[base])
    return places
