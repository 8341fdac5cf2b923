"""Each squad's third team: it takes out the wounded and the civilians, until it is sent in itself."""

from hotwash.domain.kit import Casualty, State, Unit, procedure, titled
from hotwash.domain.rulesets.dimmetrus.hiding import spot
from hotwash.domain.rulesets.dimmetrus.points import EVACUATED, award, rescore
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.units import (
    COALITION,
    INSURGENTS,
    guards,
    is_civilian,
    is_fanatic,
    is_guard,
    is_hidden,
    on_table,
    squad_of,
)

TEAM = 4


def reserves(state: State, squad: str) -> list[Unit]:
    return [unit for unit in state.units.values() if not unit.place and unit.traits.get("team") == f"{squad}-3"]


def chips_marker(squad: str) -> str:
    return f"{squad}-civilian-chips"


def entrance_marker(squad: str) -> str:
    return f"_{squad}-entrance"


def free_squares(table: Game, entrance: str) -> list[str]:
    """The squares at an entrance that nobody is seen to stand on, nearest first."""
    ground, square = table.scenario.ground, table.scenario.map.entrances[entrance]
    taken = {unit.place for unit in table.state.units.values() if not is_hidden(unit)}
    near = ground.moves.within(square, 4).costs
    return [place for place in near if ground.is_level(place) and place not in taken] or [square]


def short_teams(state: State, squad: str) -> list[str]:
    teams = [unit.traits.get("team") for unit in state.units.values()]
    return [team for team in (f"{squad}-1", f"{squad}-2") if teams.count(team) < TEAM]


def send_replacements(table: Game, squad: str) -> None:
    """Men of the third team may fill the gaps in the other two, one at a time."""
    state, plan = table.state, table.scenario.squads[squad]
    while (waiting := reserves(state, squad)) and (short := short_teams(state, squad)):
        last = " He is the last, and then nobody more can be rescued." if len(waiting) == 1 else ""
        prompt = f"{titled(squad)} squad has {len(waiting)} in reserve. Send one to which team?{last}"
        team = table.choose("reserve", waiting[0], "team", prompt, [*short, "keep"], default="keep")
        if team == "keep":
            return
        entrance = state.markers.text(entrance_marker(squad))
        square = free_squares(table, entrance if entrance in table.scenario.map.entrances else plan.entrance)[0]
        table.cite("replacements")
        table.change(waiting[0], team=team, black=plan.teams[int(team[-1]) - 1])
        table.move(waiting[0], square, how="comes up as a replacement to")
        spot(table, [square])
        if last:
            table.apply("no-rescue", "committed", f"All of {titled(squad)} squad's third team is now committed.")


def lying(table: Game, squad: str) -> list[Casualty]:
    wounded = [(c, table.state.anyone(c.unit)) for c in table.state.casualties.values() if is_lying(c)]
    return [casualty for casualty, soldier in wounded if soldier and squad_of(table.scenario, soldier) == squad]


def collect_wounded(table: Game, squad: str) -> None:
    """The third team takes out its squad's seriously wounded, except from under the eyes of insurgents."""
    for casualty in lying(table, squad):
        near = guards(table.state, table.scenario, casualty.place or "", INSURGENTS)
        if seen := ", ".join(guard.name for guard in near if not is_hidden(guard)):
            text = f"The third team cannot get to {casualty.name}, who lies under the eyes of {seen}."
            table.apply("stretcher-bearers", "cut-off", text)
        else:
            evacuate(table, casualty)


def is_lying(casualty: Casualty) -> bool:
    """Whether this is a seriously wounded soldier who is still where he fell."""
    return casualty.side == COALITION and casualty.status == "serious" and not casualty.fate and bool(casualty.place)


@procedure
def evacuate(table: Game, casualty: Casualty) -> None:
    table.apply("evacuation", "wounded", f"The third team takes {casualty.name} out of the hamlet.")
    if soldier := table.state.units.get(casualty.unit):
        table.remove(soldier, "sent back")
    rescore(table, table.set_casualty(casualty, place=None, fate=EVACUATED))


def rescue_civilians(table: Game) -> None:
    """Soldiers rescue the unguarded civilians in their room, or beside them."""
    state, scenario = table.state, table.scenario
    for civilian in on_table(state, INSURGENTS):
        if not is_civilian(civilian) or is_hidden(civilian) or is_fanatic(civilian):
            continue
        zone = scenario.ground.zone(civilian.at)
        soldiers = [soldier for soldier in on_table(state, COALITION) if soldier.at in zone and is_guard(soldier)]
        if soldiers and all(map(is_hidden, guards(state, scenario, civilian.at, INSURGENTS))):
            rescue(table, civilian, max(soldiers, key=lambda s: bool(reserves(state, squad_of(scenario, s)))))


@procedure
def rescue(table: Game, civilian: Unit, soldier: Unit) -> None:
    squad = squad_of(table.scenario, soldier)
    if reserves(table.state, squad):
        table.cite("rescue")
        table.because(table.remove(civilian, "rescued"))
        table.mark(chips_marker(squad), table.state.markers.number(chips_marker(squad)) + 1)
        award(table, "civilian-saved", f"{civilian.name} saved", unit=civilian.id)
    elif not civilian.traits.flag("freed"):
        table.apply("no-rescue", "stranded", f"{titled(squad)} squad has nobody left to take {civilian.name} out.")
        table.change(civilian, freed=True, retreating=None, fanatic=None)
