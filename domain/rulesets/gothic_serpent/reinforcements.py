"""Militia reinforcements: a check for each US player, and a direction die for the edge."""

from typing import Final

from hotwash.domain.kit import State, Unit, procedure, titled
from hotwash.domain.rulesets.gothic_serpent.checks import SUCCESSES
from hotwash.domain.rulesets.gothic_serpent.forces import Player
from hotwash.domain.rulesets.gothic_serpent.map.ground import EDGES
from hotwash.domain.rulesets.gothic_serpent.scenario import Game
from hotwash.domain.rulesets.gothic_serpent.units import MILITIA, US, can_fight, fighters

TARGET: Final = "reinforcement-target"
FIRED: Final = "_fired"
DIRECTIONS: Final = tuple(enumerate(EDGES, 1))


def note_fire(table: Game, firer: Unit) -> None:
    """Remember whose teams have fired in this turn."""
    player, fired = table.scenario.player_of.get(firer.id, US), table.state.markers.words(FIRED)
    if player not in fired:
        table.mark(FIRED, (*fired, player))


@procedure
def raise_alarm(table: Game, rise: int, news: str) -> None:
    if rise:
        target = table.state.markers.number(TARGET, table.scenario.reinforcements.target) + rise
        table.apply("alarm", "raised", f"{news}, and more militia will come.")
        table.mark(TARGET, target)


def reinforce(table: Game) -> bool:
    state, raid = table.state, table.scenario
    if state.turn in raid.reinforcements.turns and "_alarm" not in state.acted:
        table.act("_alarm")
        raise_alarm(table, raid.reinforcements.turns.count(state.turn), "The whole city is up in arms")
        return True
    player = next((player for player in raid.players if player.id not in state.acted), None)
    if player is None:
        return False
    table.act(player.id)
    reinforcement_check(table, player)
    return True


def reinforcement_check(table: Game, player: Player) -> None:
    markers, first = table.state.markers, table.scenario.reinforcements.target
    under = 1 if table.reading("reinforcement-target") == "under" else 0
    # The log gives the highest face that succeeds, however far the alarm has gone.
    highest = min(max(markers.number(TARGET, first) - under, 0), 6)
    modifiers = [(highest + under - first, "the alarm has spread"), (-under, "dice must be under the number")]
    successes = table.roll(
        "reinforcements",
        US,
        2,
        against=player.id,
        target=first,
        modifiers=modifiers,
        explain=lambda result: _explain(table, player, int(result)),
    ).total
    if arrivals := _arrivals(successes, fired=_has_fired(table, player)):
        _arrive(table, player, arrivals)


def _has_fired(table: Game, player: Player) -> bool:
    shooters = table.state.markers.words(FIRED)
    return bool(shooters) if table.reading("fired-this-turn") == "anyone" else player.id in shooters


def _arrivals(successes: int, *, fired: bool) -> list[str]:
    match successes:
        case 0:
            return ["clump"] if fired else []
        case 1:
            return ["clump"]
        case _:
            return ["technical"] if fired else ["clump", "clump"]


def _explain(table: Game, player: Player, successes: int) -> str:
    if successes == 1:
        return "One success brings a clump, whether or not there has been firing."
    fired = _has_fired(table, player)
    arrivals = _arrivals(successes, fired=fired)
    who = "The US side" if table.reading("fired-this-turn") == "anyone" else f"The {titled(player.id)} player"
    comes = "nobody comes" if not arrivals else "two clumps come" if arrivals[1:] else f"a {arrivals[0]} comes"
    return f"{who} has {'' if fired else 'not '}fired in this turn, so with {SUCCESSES[successes]} {comes}."


def _arrive(table: Game, player: Player, arrivals: list[str]) -> None:
    state, raid = table.state, table.scenario
    room = max(raid.militia.most_units - len(fighters(state, MILITIA)), 0)
    if room < len(arrivals):
        table.apply("crowding", "full", f"The table holds {raid.militia.most_units} militia units at most.")
    if not room:
        return
    edge = raid.city.edges[table.roll("direction", US, 1, len(EDGES), against=player.id, bands=DIRECTIONS).result]
    own = [unit for name in player.teams if (unit := state.units.get(name)) and can_fight(unit)]
    held = {unit.at for unit in own} or {raid.map.front.room}
    street = table.tie_break("tie-break", MILITIA, raid.city.closest(edge, held))
    table.cite("reinforcements")
    for kind in arrivals[:room]:
        if kind == "clump":
            place_clump(table, street)
        else:
            table.place(
                f"{kind}-{_next_number(state, kind)}", MILITIA, kind, street, strength=raid.militia.technical_men
            )


def place_clump(table: Game, street: str) -> None:
    militia, number = table.scenario.militia, _next_number(table.state, "clump")
    weapons = ("rpg",) if militia.rpg_every and number % militia.rpg_every == 0 else ("rifles",)
    table.place(f"clump-{number}", MILITIA, "clump", street, strength=militia.clump_men, traits={"weapons": weapons})


def _next_number(state: State, kind: str) -> int:
    number = 1
    while (name := f"{kind}-{number}") in state.gone or name in state.units:
        number += 1
    return number
