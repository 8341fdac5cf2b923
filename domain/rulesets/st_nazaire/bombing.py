"""16.3, the sea assault during a bombing raid."""

from collections.abc import Callable, Mapping

from hotwash.domain.kit import State, at_most, banded
from hotwash.domain.rulesets.st_nazaire.losses import lose
from hotwash.domain.rulesets.st_nazaire.scenario import Game, Raid
from hotwash.domain.rulesets.st_nazaire.units import BRITISH, GERMAN, ashore

ACTIVATION, MOVEMENT = -1, +1
"""16.34: what the bombs do to the Germans' dice."""

_BOMBS = {
    "may-hit": "The first die is 3 or less, so the bombs fall close. The other two, read in order, give an ID.",
    "misses": "The first die is over 3, so the bombs fall wide.",
}


def _against_the_turn(state: State, outcomes: Mapping[str, str]) -> Callable[[str], str]:
    return lambda result: f"It takes a roll under the turn's number, which is {state.turn}: {outcomes[result]}."


def bombs_falling(state: State) -> bool:
    return state.markers.flag("air-raid")


def undetected(state: State, raid: Raid) -> bool:
    return raid.bombing and not state.markers.flag("detected")


def detection(table: Game) -> None:
    """16.31: the turn begins with a look-out's chance of seeing the boats."""
    if undetected(table.state, table.scenario):
        seen = at_most(table.state.turn - 1, "detected", "undetected")
        explain = _against_the_turn(table.state, {"detected": "they see the boats", "undetected": "they see nothing"})
        if table.roll("detection", GERMAN, bands=seen, explain=explain).result == "detected":
            table.apply("detected", "for-good", "The harbour's defences are awake for the rest of the night.")
            table.mark("detected", True)
        else:
            table.apply("undetected", "skipped", "No searchlight shines and no gun fires this turn.")
    table.end_phase()


def bombs(table: Game) -> None:
    """16.32: once the commandos have moved, a Triad says whether the RAF hits one of them."""
    if bombs_falling(table.state):
        falls = at_most(366, "may-hit", "misses")
        triad = table.roll("bombing", BRITISH, 3, digits=True, bands=falls, explain=_BOMBS.get)
        if triad.result == "may-hit":
            _bomb_falls(table, triad.total % 100)
    table.end_phase()


def _bomb_falls(table: Game, number: int) -> None:
    state, raid = table.state, table.scenario
    boat = raid.by_number.get(number)
    brought = _brought_by(state, raid, boat)
    if boat and len(brought) > 1:
        rule = "bombing-passenger" if raid.fleet[boat].charge and len(brought) == 6 else "bombing-shared-id"
        brought = [table.roll(rule, BRITISH, 1, len(brought), bands=tuple(enumerate(brought, 1))).result]
    party = next((party for party in ashore(state, raid) if party.id in brought), None)
    if party is None:
        table.apply("bombing-no-effect", "no-effect", f"The bombs find no party with ID {number} ashore.")
        return
    table.apply("bomb-hit", "hit", f"{party.name} has ID {number}, and is caught by the RAF's bombs.", unit=party)
    points = int(table.roll("bomb-losses", party, bands=banded(raid.land.bomb_losses)).result)
    lose(table, party, points, weapon="bombs")


def _brought_by(state: State, raid: Raid, boat: str | None) -> list[str]:
    """The parties that sailed in a boat, living or not, in the scenario's order."""
    listed = raid.fleet[boat].carries if boat else ()
    parties = filter(None, map(state.anyone, dict.fromkeys([*listed, *raid.commandos])))
    return [party.id for party in parties if boat and party.traits.get("_sailed_in") == boat]


def confusion(table: Game, modifier: int) -> list[tuple[int, str]]:
    """16.34: the modifier to a German activation or movement die."""
    if not bombs_falling(table.state):
        return []
    text = "Bombs keep Germans in their shelters." if modifier == ACTIVATION else "Bombs slow the Germans down."
    table.apply("bombing-confusion", f"{modifier:+}", text)
    return [(modifier, "bombs are falling")]


def raid_ends(table: Game) -> None:
    """16.33: the last thing in a turn."""
    ends = at_most(table.state.turn - 1, "ends", "continues")
    explain = _against_the_turn(table.state, {"ends": "the air raid is over", "continues": "the air raid goes on"})
    if table.roll("raid-ends", BRITISH, 2, bands=ends, explain=explain).result == "ends":
        table.mark("air-raid", None)
