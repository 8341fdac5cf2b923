"""A, the French citizens: help for the commandos, and partisans."""

from collections.abc import Sequence
from itertools import takewhile

from hotwash.domain.kit import Objection, Unit, at_most, procedure
from hotwash.domain.rulesets.st_nazaire import pursuit, small_arms
from hotwash.domain.rulesets.st_nazaire.bombing import bombs_falling
from hotwash.domain.rulesets.st_nazaire.scenario import Game
from hotwash.domain.rulesets.st_nazaire.steps import one_of
from hotwash.domain.rulesets.st_nazaire.units import FRENCH, germans, next_id, on_land, put_in_cup

OPTION = "french-citizens"
CHIT = "partisans"
MOVEMENT = 3
FIRST_ALARM = 2
HALF_A_DIE = ((1, "0"), (3, "1"), (5, "2"), (6, "3"))


def why_no_help(table: Game, party: Unit) -> Objection | None:
    if not table.option(OPTION):
        return Objection("commando-movement", f"French help needs the optional rule {OPTION}.")
    if bombs_falling(table.state):
        return Objection("french-wait", "The French stay in their cellars until the bombing ends.")
    if party.place not in table.scenario.map.french_zone:
        return Objection("french-zone", f"{party.name} is not in the French Zone.")
    return None


def seek_help(table: Game, party: Unit) -> bool:
    """A-1: a party in the French Zone knocks on a door before it moves."""
    return table.roll("french-help", party, bands=at_most(3, "helped", "refused")).result == "helped"


@procedure
def add_chits(table: Game, alarm_rose: bool) -> None:
    """A-2: a chit for each alarm level from 2. Under 16.35 those due during the bombing wait for it to end."""
    markers = table.state.markers
    due = markers.number("alarm") - FIRST_ALARM + 1
    owed = min(due, len(table.scenario.germans.alarms)) - markers.number("_partisan-chits")
    if not table.option(OPTION) or owed < 1:
        return
    if not bombs_falling(table.state):
        if table.scenario.bombing and (owed > 1 or not alarm_rose):
            table.apply("late-partisans", "added", "With the bombers gone, the French come up from their cellars.")
        table.apply("partisan-chits", "added", "Word of an invasion spreads among the French.")
        put_in_cup(table, *[CHIT] * owed)
        table.mark("_partisan-chits", due)
    elif alarm_rose:
        table.apply("french-wait", "waits", "The French stay in their cellars while the bombs fall.")


@procedure
def rise(table: Game, area: str) -> None:
    """A-21 and A-22: a partisan chit takes the area that a Stosstrupp rolled."""
    table.apply("partisan-placement", "placed", f"Frenchmen gather in {table.scenario.board.name(area)}.")
    strength = int(table.roll("partisan-strength", FRENCH, bands=HALF_A_DIE).result)
    if strength:
        table.place(next_id(table.state, "partisans"), FRENCH, "partisans", area, strength=strength)
    elif table.reading("partisan-zero") == "back-in-cup":
        table.apply("partisan-zero", "back-in-cup")
        put_in_cup(table, CHIT)
    else:
        table.apply("partisan-zero", "discarded")


def stay_at_home(table: Game, chits: int) -> None:
    """A-21: chits for which no area of the French Zone was rolled go back in the cup."""
    if chits:
        table.apply(
            "partisan-placement", "back-in-cup", "No area of the French Zone was rolled, so the partisans wait."
        )
        put_in_cup(table, *[CHIT] * chits)


def british_first(table: Game, troop: Unit, british: Sequence[Unit], french: Sequence[Unit]) -> Sequence[Unit]:
    """A-24: given an equal choice, a German goes for the British."""
    if british and french:
        table.apply("british-first", "british", f"{troop.name} ignores the partisans for the British.", unit=troop)
    return british or french


def partisans_move(table: Game) -> bool:
    """A-23: after the Germans, three factors towards the nearest of them, halting next to any or at the zone's edge."""
    return one_of(table, on_land(table.state, table.scenario, "partisans"), _advance)


def _advance(table: Game, band: Unit) -> None:
    enemies, zone = germans(table.state, table.scenario), table.scenario.map.french_zone
    if quarry := pursuit.nearest(table, band, enemies):
        way = pursuit.path(table, band, quarry[0], MOVEMENT, enemies)
        within = list(takewhile(lambda area: area in zone, way))
        table.cite("partisan-movement")
        pursuit.follow(table, band, quarry[0], within)
        if within != way:
            table.apply("french-zone", "halts", f"{band.name} will not leave the French Zone.", unit=band)


def partisans_fire(table: Game) -> bool:
    """A-23: after the Germans have fired."""
    return one_of(table, on_land(table.state, table.scenario, "partisans"), _snipe)


def _snipe(table: Game, band: Unit) -> None:
    raid = table.scenario
    targets = small_arms.in_range(raid, band, germans(table.state, raid))
    if not targets or band.place not in raid.map.french_zone:
        return
    target = small_arms.strongest(targets)
    table.apply("partisan-fire", "fires", f"{band.name} joins in once the Germans have fired.", unit=band)
    if target.kind != "stosstrupp" or target.place not in raid.map.french_zone:
        table.apply("partisan-targets", "in-range", f"{target.name} is within the partisans' reach.", unit=band)
    small_arms.fire(table, band, target, targets)
