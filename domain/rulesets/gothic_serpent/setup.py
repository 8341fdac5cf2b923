"""Set-up. The players' choices come before any roll."""

from hotwash.domain.kit import Value, titled
from hotwash.domain.rulesets.gothic_serpent import medic, reinforcements
from hotwash.domain.rulesets.gothic_serpent.forces import Team
from hotwash.domain.rulesets.gothic_serpent.scenario import CONVOY, RESERVE, Game
from hotwash.domain.rulesets.gothic_serpent.units import MILITIA, US


def set_up(table: Game) -> None:
    raid, acted = table.scenario, table.state.acted
    if "_forces" not in acted:
        table.act("_forces")
        _deploy(table)
    elif waiting := [name for name, team in raid.teams.items() if team.at in raid.city.doors and name not in acted]:
        table.act(waiting[0])
        _choose_a_door(table, waiting[0], raid.teams[waiting[0]])
    elif "_man-down" not in acted:
        table.act("_man-down")
        _man_down(table)
    elif "_militia" not in acted:
        table.act("_militia")
        _raise_the_militia(table)
    else:
        if raid.start.brown_out_turns:
            table.apply("brown-out", "begins", "The helicopters raise a wall of dust: everyone counts as in cover.")
        table.end_phase()


def _deploy(table: Game) -> None:
    raid, air = table.scenario, table.scenario.air
    for name, team in raid.teams.items():
        if team.at == CONVOY:
            table.cite("kit")
            _place(table, name, team, raid.start.convoy, aboard=None if team.kind == "humvee" else CONVOY)
        elif team.at == air.snipers_ride:
            table.cite("snipers")
            _place(table, name, team, air.snipers_over, aboard=air.snipers_ride)
        elif team.at not in raid.city.doors:
            table.cite("forces")
            _place(table, name, team, None if team.at == RESERVE else team.at)
    table.cite("air-support")
    fleet = dict.fromkeys(air.little_birds, "little-bird") | dict.fromkeys(air.black_hawks, "black-hawk")
    if any(team.at == air.snipers_ride for team in raid.teams.values()):
        fleet[air.snipers_ride] = "black-hawk"
    for name, kind in fleet.items():
        if name not in table.state.units:
            table.place(name, US, kind, air.snipers_over if name == air.snipers_ride else None)
    table.cite("set-up")
    empty = len(raid.city.rooms) - raid.militia.targets
    table.mark("_house", ("occupied",) * raid.militia.targets + ("empty",) * empty)
    table.mark(reinforcements.TARGET, raid.reinforcements.target)


def _choose_a_door(table: Game, name: str, team: Team) -> None:
    city, name_of = table.scenario.city, table.scenario.board.name
    door = table.choose(
        "set-up",
        US,
        "door",
        f"Does {team.name or titled(name)} start at the front or the back of the target house?",
        list(city.doors),
        default=team.at,
        hints={
            word: f"{name_of(door.street)}, by the door to {name_of(door.room)}" for word, door in city.doors.items()
        },
        about=name,
    )
    _place(table, name, team, city.doors[door].street)


def _place(table: Game, name: str, team: Team, place: str | None, aboard: str | None = None) -> None:
    traits: dict[str, Value] = {"weapons": team.weapons}
    if team.leader:
        traits["leader"] = True
    if aboard:
        traits["aboard"] = aboard
    if name not in table.state.units:
        table.place(name, US, team.kind, place, strength=team.men, name=team.name, traits=traits)


def _man_down(table: Game) -> None:
    for name in table.scenario.start.man_down:
        if (team := table.state.units.get(name)) and team.strength:
            table.apply("set-up", "man-down", f"{team.name} has a man down from the start.", unit=team)
            medic.take_casualties(table, team, 1, weapon="a fall from the rope")


def _raise_the_militia(table: Game) -> None:
    raid = table.scenario
    for _ in range(raid.militia.clumps):
        street = table.tie_break("starting-places", MILITIA, raid.clump_streets)
        table.cite("set-up")
        reinforcements.place_clump(table, street)
