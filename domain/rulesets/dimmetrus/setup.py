"""Setting up: the decks, and each squad at its entrance. The insurgents come only from the occupation chart."""

from itertools import cycle

from hotwash.domain.kit import Objection, titled
from hotwash.domain.rulesets.dimmetrus.assault_plan import stun_marker
from hotwash.domain.rulesets.dimmetrus.reserve import TEAM, entrance_marker, free_squares
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.units import COALITION

_FIGURES = 3 * TEAM + 2


def deploy_next(table: Game) -> bool:
    """Bring on one squad, and say whether there was any left."""
    state, scenario = table.state, table.scenario
    used = {state.markers.text(entrance_marker(squad)): squad for squad in scenario.squads}
    squad = next((squad for squad in scenario.squads if entrance_marker(squad) not in state.markers), None)
    if squad is None:
        return False
    table.act(squad)
    free, usual = [name for name in scenario.map.entrances if name not in used], scenario.squads[squad].entrance
    entrance = table.pick(
        "entrances", COALITION, "entrance", f"{titled(squad)} squad comes in by which entrance?", free,
        default=usual if usual in free else free[0],
        why_not=lambda word: Objection("entrances", f"{titled(used[word])} squad comes in there.")
        if word in scenario.map.entrances else None,
    )  # fmt: skip
    table.mark(entrance_marker(squad), entrance)
    table.cite("forces")
    table.mark(stun_marker(squad), scenario.squads[squad].stun_grenades)
    _muster(table, squad, entrance)
    return True


def _muster(table: Game, squad: str, entrance: str) -> None:
    numbers, squares = table.scenario.squads[squad], cycle(free_squares(table, entrance))
    roster = [("humvee", "humvee", "", numbers.humvee), ("officer", "officer", "", numbers.officer)]
    roster += [
        (f"{team}{man}", "rifleman", f"{squad}-{team}", black)
        for team, black in enumerate(numbers.teams, 1)
        for man in "abcd"
    ]
    for position, (tag, kind, team, black) in enumerate(roster, list(table.scenario.squads).index(squad) * _FIGURES):
        name, place = f"{squad}-{tag}", None if team == f"{squad}-3" else next(squares)
        traits: dict[str, str | int] = {"_squad": squad, "black": black, "red": position % 6 + 1}
        traits["_counter"] = squad[0].upper() + (tag if team else f" {kind[:3].title()}")
        if name not in table.state.units:
            table.place(
                name,
                COALITION,
                kind,
                place,
                name=f"{titled(squad)} {tag.replace('humvee', 'Humvee')}",
                traits=traits | ({"team": team} if team else {}),
            )
