"""Which actions a US team may take, and for each that it may not, the rule that says so."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from hotwash.domain.rulesets.gothic_serpent import carrying, support
from hotwash.domain.rulesets.gothic_serpent.forces import (
    convoy_street,
    in_convoy,
    is_flying,
    occupants,
    on_foot,
    teams,
)
from hotwash.domain.rulesets.gothic_serpent.scenario import Raid
from hotwash.domain.rulesets.gothic_serpent.sight import brown_out, in_contact, in_sight, under_cover
from hotwash.domain.state import State, Unit

ACTIONS = {
    "fire": "fire at militia in sight",
    "move": "roll, then say where to",
    "combine": "move into a room together with another Delta team",
    "take-down": "try again to take this room",
    "melee": "attack militia in the same place",
    "call-support": "ask for a helicopter's card",
    "call-convoy": "ask for the convoy's card",
    "collect": "pick up the men left here",
    "hand-over": "pass casualties and prisoners to another team",
    "load": "put casualties and prisoners in the convoy",
    "board": "get into the convoy",
    "alight": "get out of the convoy",
    "leave": "walk out of the city",
    "hold": "do nothing",
}

Bar: TypeAlias = tuple[str, str]
"""A rule, and the end of a sentence that begins with the team."""

_FLYING = dict.fromkeys(
    [action for action in ACTIONS if action not in ("fire", "call-support", "hold")],
    ("snipers", "is in a Black Hawk. To move it, name the Black Hawk in place of a team"),
)
_DRIVING = dict.fromkeys(
    [action for action in ACTIONS if action not in ("fire", "hold")], ("convoy", "moves only with the convoy")
)
_RIDING = dict.fromkeys(
    ("move", "combine", "melee", "collect", "hand-over", "load", "board", "leave"),
    ("convoy", "is aboard the convoy, and must alight first"),
)
_NO_CONVOY = dict.fromkeys(("load", "board"), ("convoy", "is not in the convoy's street")) | {
    "call-convoy": ("call-support", "is not with the convoy, so it cannot ask for its card")
}
_ABANDONING = dict.fromkeys(("move", "combine", "leave"), ("creed", "would leave a stable man unattended"))
_EXPOSED = dict.fromkeys(
    ("fire", "melee", "call-support", "call-convoy", "hold"),
    ("securing", "has a stable man in the open, and must get him into cover first"),
)


def has_acted(state: State, unit: Unit) -> bool:
    return unit.id in state.acted or unit.traits.get("_combined") == state.turn


def partners(state: State, team: Unit) -> list[Unit]:
    """The Delta teams that could combine with this one."""
    if team.kind != "delta":
        return []
    here = [other for other in teams(state, {team.place}) if other is not team]
    return [other for other in here if other.kind == "delta" and on_foot(other) and not has_acted(state, other)]


def moving_partners(state: State, team: Unit) -> list[Unit]:
    """Those of them that are not needed here, to attend a stable man."""
    return [other for other in partners(state, team) if not carrying.would_abandon(state, [team, other])]


def must_find_cover(state: State, raid: Raid, among: Sequence[Unit]) -> list[Unit]:
    """Those who carry a stable man in the open, and are free to move him."""
    if brown_out(state, raid):
        return []
    bearers = {casualty.carrier for casualty in state.casualties.values() if casualty.status == "stable"}
    exposed = [team for team in among if team.id in bearers and not under_cover(raid.city, team)]
    return [team for team in exposed if not carrying.would_abandon(state, [team])]


def bars(state: State, raid: Raid, team: Unit, *, reacting: bool = False) -> dict[str, Bar]:
    barred = dict(_nothing_to_do_it_to(state, raid, team))
    if reacting:
        barred["combine"] = "react", "reacts alone"
    if team.place != convoy_street(state):
        barred |= _NO_CONVOY
    if is_flying(team):
        barred |= _FLYING
    elif team.kind == "humvee":
        barred |= _DRIVING
    elif in_convoy(team):
        barred |= _RIDING
    elif carrying.would_abandon(state, [team]):
        barred |= _ABANDONING
    elif must_find_cover(state, raid, [team]):
        barred |= _EXPOSED
    return barred


def _nothing_to_do_it_to(state: State, raid: Raid, team: Unit) -> Iterator[tuple[str, Bar]]:
    city, here = raid.city, team.at
    lying, carried = carrying.lying_at(state, here), carrying.charges(state, team)
    if not in_sight(state, city, team):
        yield "fire", ("sight", "can see no militia")
    if not in_contact(state, team):
        yield "melee", ("contact", "is not in the same place as any militia")
    if not partners(state, team):
        yield "combine", ("pairs", "is not one of two Delta teams that are together and have yet to act")
    elif not any(place in city.rooms for place in city.buildings_by[here]):
        yield "combine", ("combine", "is not next to a room, and teams combine only to take one")
    elif not moving_partners(state, team):
        yield "combine", ("creed", "and its partner would leave a stable man unattended")
    if here not in city.rooms or not occupants(state, here):
        yield "take-down", ("take-down", "is not in a room with occupants")
    if not support.deck(state, raid):
        yield "call-support", ("call-support", "can be dealt no card, as the support deck is empty")
    if "convoy-card" in state.markers:
        yield "call-convoy", ("call-support", "cannot have the convoy's card, which is already taken")
    if not (lying and carrying.can_take(state, team, lying)):
        yield "collect", ("carrying", "has nobody here to collect, or no man free to carry him")
    if not (carried and carrying.takers(state, team)):
        yield "hand-over", ("carrying", "has nobody to hand over, or no team here that could take him")
    if not (carried or lying):
        yield "load", ("convoy", "has nobody to load")
    if not in_convoy(team):
        yield "alight", ("convoy", "is not aboard the convoy")
    if here != city.exit:
        yield "leave", ("extraction", "is not in the street that leads out of the city")
