"""The movement phase: each activated unit in turn marches, or goes by air or sea."""

from collections.abc import Iterator

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.angola import marching
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.options import air_transfer, amphibious, helicopters, naval_movement, wild_weasels
from hotwash.domain.rulesets.angola.orders import Way, ask, described, named
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.sides import player
from hotwash.domain.rulesets.angola.stacks import show

END = "end-movement"
WAYS = {
    "air-transfer": air_transfer.WAY,
    "airlift": helicopters.WAY,
    "sail": naval_movement.WAY,
    "land": amphibious.WAY,
}
_HINTS = {
    "move": "March over the ground",
    "top": "Stay, and go on top of the stack",
    "stay": "Stay where it is",
    **{word: way.hint for word, way in WAYS.items()},
}


def move_one(table: Game, side: str) -> None:
    front = Front(table.state, table.scenario, side)
    units = {unit.id: unit for unit in front.active() if unit.id not in table.state.acted and _mobile(front, unit)}

    def why_not(word: str) -> Objection | None:
        unit = table.state.units.get(word)
        if unit is None or unit.side != side:
            return None
        if not front.is_active(unit):
            return Objection("chits", f"{unit.name} has not been activated.")
        moved = word in table.state.acted
        return Objection("movement", f"{unit.name} has had its move." if moved else f"{unit.name} cannot move.")

    prompt, hints = f"{player(side)} moves an activated unit, or ends the phase.", described(table, units.values())
    word = ask(table, "movement", side, "mover", prompt, [*units, END], hints, why_not) if units else END
    if word == END:
        table.end_phase()
        return
    table.act(units[word])
    _order(table, front, units[word])


def _order(table: Game, front: Front, unit: Unit) -> None:
    found = marching.routes(front, unit)
    places = marching.destinations(front, unit, found)
    ways = {word: way for word, way in WAYS.items() if front.option(way.option)}
    actions = [
        *(["move"] if places else []),
        *(word for word, way in ways.items() if any(ends(front, unit, way))),
        *([] if _cannot_top(table, front, unit) else ["top"]),
        "stay",
    ]

    def why_not(word: str) -> Objection | None:
        if word in ways:
            return _cannot_go(front, unit, ways[word])
        if word in WAYS:
            return Objection(WAYS[word].rule, f"The option {WAYS[word].option} is not on in this game.")
        if word == "move":
            return Objection("movement", f"{unit.name} has nowhere to march to.")
        return _cannot_top(table, front, unit) if word == "top" else None

    hints = {word: _HINTS[word] for word in actions}
    action = "stay"
    if len(actions) > 1:
        action = ask(table, "movement", unit, "action", f"What does {unit.name} do?", actions, hints, why_not)
    if action == "move":
        marching.march(table, front, unit, found, places)
    elif action == "top":
        show(table, unit)
    elif action in ways:
        _travel(table, front, unit, action)


def _travel(table: Game, front: Front, unit: Unit, word: str) -> None:
    way = WAYS[word]
    places = sorted(ends(front, unit, way))

    def why_not(place: str) -> Objection | None:
        return way.cannot_end(front, unit, place) if place in front.ground.steps and place != unit.place else None

    # With `stay` beside it, a lone destination is still asked for, and any other is refused with its cause.
    prompt = f"Where is {unit.name} carried to?"
    place = ask(table, way.rule, unit, word, prompt, [*places, "stay"], named(table, places), why_not)
    if place != "stay":
        way.carry(table, front, unit, place)


def ends(front: Front, unit: Unit, way: Way) -> Iterator[str]:
    """Where a unit may go by this way."""
    if not way.cannot_start(front, unit):
        yield from (p for p in way.places(front, unit) if p != unit.place and not way.cannot_end(front, unit, p))


def _cannot_go(front: Front, unit: Unit, way: Way) -> Objection:
    if objection := way.cannot_start(front, unit):
        return objection
    others = sorted(place for place in way.places(front, unit) if place != unit.place)
    reasons = [objection.reason for place in others[:8] if (objection := way.cannot_end(front, unit, place))]
    return Objection(way.rule, " ".join([f"{unit.name} has nowhere to go that way.", *dict.fromkeys(reasons)]))


def _mobile(front: Front, unit: Unit) -> bool:
    """Even a base can sail."""
    return unit.traits.number("movement") > 0 or (
        front.option(naval_movement.WAY.option) and any(ends(front, unit, naval_movement.WAY))
    )


def _cannot_top(table: Game, front: Front, unit: Unit) -> Objection | None:
    troops = [other for other in front.friends[unit.at] if front.symbols[other.kind] != "base"]
    if any(other is not unit and wild_weasels.must_be_on_top(table, other) for other in troops):
        return Objection("air-defence-on-top", "An air defence unit must stay on top of this stack.")
    if unit not in troops or all((other.seen_by is None) == (other is unit) for other in troops):
        return Objection("hidden-stacks", f"{unit.name} is already in plain sight, and has nothing more to cover.")
    return None
