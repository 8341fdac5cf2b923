"""Which actions a US team may take, and for each that it may not, the rule that says so."""

from collections.abc import Sequence
from typing import Final, TypeAlias

from hotwash.domain.kit import Casualty, State, Unit
from hotwash.domain.rulesets.gothic_serpent import carrying, support
from hotwash.domain.rulesets.gothic_serpent.scenario import Raid
from hotwash.domain.rulesets.gothic_serpent.sight import brown_out, in_contact, targets, under_cover
from hotwash.domain.rulesets.gothic_serpent.units import convoy_street, in_convoy, is_flying, occupants, on_foot, teams

Bar: TypeAlias = tuple[str, str]
"""A rule, and the end of a sentence that begins with the team."""

_ON_THE_GROUND = (
    "move",
    "combine",
    "take-down",
    "melee",
    "call-convoy",
    "collect",
    "hand-over",
    "load",
    "board",
    "alight",
    "leave",
)
_FLYING: Final = dict.fromkeys(
    _ON_THE_GROUND, ("snipers", "is in a Black Hawk. To move it, name the Black Hawk in place of a team")
)
_DRIVING: Final = dict.fromkeys((*_ON_THE_GROUND, "call-support"), ("convoy", "moves only with the convoy"))
_RIDING: Final = dict.fromkeys(
    ("move", "combine", "melee", "collect", "hand-over", "load", "board", "leave"),
    ("convoy", "is aboard the convoy, and must alight first"),
)
_NO_CONVOY: Final = dict.fromkeys(("load", "board"), ("convoy", "is not in the convoy's street")) | {
    "call-convoy": ("call-support", "is not with the convoy, so it cannot ask for its card")
}
_ABANDONING = dict.fromkeys(("move", "combine", "leave"), ("creed", "would leave a stable man unattended"))
_EXPOSED = dict.fromkeys(
    ("fire", "melee", "call-support", "call-convoy", "hold"),
    ("securing", "has a stable man in the open, and must get him into cover first"),
)
_NEGLECTING = dict.fromkeys(
    (*(action for action in _ON_THE_GROUND if action != "collect"), "fire", "call-support", "hold"),
    ("securing", "is where a stable man lies, and must collect him first"),
)


def yet_to_act(state: State, among: Sequence[Unit]) -> list[Unit]:
    """Those who have taken no action in this turn, alone or as a partner."""
    acted, turn = state.acted, state.turn
    return [unit for unit in among if unit.id not in acted and unit.traits.get("_combined") != turn]


def partners(state: State, team: Unit) -> list[Unit]:
    """The Delta teams that could combine with this one."""
    if team.kind != "delta":
        return []
    here = [other for other in teams(state, {team.place}) if other is not team]
    return yet_to_act(state, [other for other in here if other.kind == "delta" and on_foot(other)])


def moving_partners(state: State, team: Unit) -> list[Unit]:
    """Those of them that are not needed here, to attend a stable man."""
    return [other for other in partners(state, team) if not carrying.would_abandon(state, [team, other])]


def must_find_cover(state: State, raid: Raid, among: Sequence[Unit]) -> list[Unit]:
    """Those who carry a stable man in the open, and are free to move him."""
    if brown_out(state, raid) or not (stable := state.with_status("stable")):
        return []
    bearers = {casualty.carrier for casualty in stable}
    return [
        team
        for team in among
        if team.id in bearers and not under_cover(raid.city, team) and not carrying.would_abandon(state, [team])
    ]


def bearers_for(state: State, team: Unit) -> list[Unit]:
    """The teams that could take a stable man from this one, and still have their action to move him."""
    return [other for other in yet_to_act(state, carrying.takers(state, team)) if carrying.free_hands(state, other) > 0]


def must_collect(state: State, raid: Raid, among: Sequence[Unit]) -> list[Unit]:
    """Those who are where a stable man lies, and have a man free to carry him."""
    places = {man.place for man in state.with_status("stable") if man.place and not man.fate}
    if not (places and raid.house_rules.wounded_come_first):
        return []
    return [team for team in among if team.place in places and on_foot(team) and carrying.free_hands(state, team) > 0]


def barred_actions(state: State, raid: Raid, team: Unit, *, reacting: bool = False) -> dict[str, Bar]:
    """Each action that the team may not take. It needs no table, so the bot can ask about any team."""
    lying, carried = carrying.lying_at(state, team.at), carrying.in_care_of(state, team)
    barred = _nobody_to_fight(state, raid, team) | _nobody_to_tend(state, team, lying, carried)
    if not support.deck(state, raid):
        barred["call-support"] = "call-support", "can be dealt no card, as the support deck is empty"
    if support.CONVOY_CARD in state.markers:
        barred["call-convoy"] = "call-support", "cannot have the convoy's card, which is already taken"
    if not in_convoy(team):
        barred["alight"] = "convoy", "is not aboard the convoy"
    if team.place != raid.city.exit:
        barred["leave"] = "extraction", "is not in the street that leads out of the city"
    if reacting:
        barred["combine"] = "react", "reacts alone"
    if team.place != convoy_street(state):
        barred |= _NO_CONVOY
    elif on_foot(team):
        barred |= _no_room(carrying.free_seats(state, raid), team.strength + len(carried))
    if is_flying(team):
        barred |= _FLYING
    elif team.kind == "humvee":
        barred |= _DRIVING
    elif in_convoy(team):
        barred |= _RIDING
    elif lying and must_collect(state, raid, [team]):
        barred |= _NEGLECTING
    elif lying and carrying.would_abandon(state, [team]):
        barred |= _ABANDONING
    elif carried and must_find_cover(state, raid, [team]):
        barred |= _EXPOSED | _delays(state, raid, team)
    return barred


def _delays(state: State, raid: Raid, team: Unit) -> dict[str, Bar]:
    """Other ways for a team to spend its action, and leave its stable man in the open."""
    if not raid.house_rules.wounded_come_first:
        return {}
    return dict.fromkeys(["collect"] if bearers_for(state, team) else ["collect", "hand-over"], _EXPOSED["hold"])


def _no_room(free: int, needed: int) -> dict[str, Bar]:
    if free <= 0:
        return dict.fromkeys(("load", "board"), ("seats", "finds the convoy full"))
    return {"board": ("seats", f"needs {needed} seats, and the convoy has {free} left")} if free < needed else {}


def _nobody_to_fight(state: State, raid: Raid, team: Unit) -> dict[str, Bar]:
    city, here = raid.city, team.at
    barred: dict[str, Bar] = {}
    if not targets(state, city, team):
        barred["fire"] = "sight", "can see no militia"
    if not in_contact(state, team):
        barred["melee"] = "contact", "is not in the same place as any militia"
    if not partners(state, team):
        barred["combine"] = "pairs", "is not one of two Delta teams that are together and have yet to act"
    elif not any(place in city.rooms for place in city.buildings_by[here]):
        barred["combine"] = "combine", "is not next to a room, and teams combine only to take one"
    elif not moving_partners(state, team):
        barred["combine"] = "creed", "and its partner would leave a stable man unattended"
    if here not in city.rooms or not occupants(state, here):
        barred["take-down"] = "take-down", "is not in a room with occupants"
    return barred


def _nobody_to_tend(state: State, team: Unit, lying: list[Casualty], carried: list[Casualty]) -> dict[str, Bar]:
    barred: dict[str, Bar] = {}
    if not (lying and carrying.can_take(state, team, lying)):
        barred["collect"] = "carrying", "has nobody here to collect, or no man free to carry him"
    if not (carried and carrying.takers(state, team)):
        barred["hand-over"] = "carrying", "has nobody to hand over, or no team here that could take him"
    if not (carried or lying):
        barred["load"] = "convoy", "has nobody to load"
    return barred
