"""A Shooter that can see the live charge has a Warrior carry it away."""

from collections.abc import Sequence

from hotwash.domain.kit import Objection, Reach, Unit
from hotwash.domain.rulesets.space_marines.cover_fire import move_under_fire
from hotwash.domain.rulesets.space_marines.movement import routes, stops
from hotwash.domain.rulesets.space_marines.satchel import live_charge
from hotwash.domain.rulesets.space_marines.scenario import Game, GameView
from hotwash.domain.rulesets.space_marines.units import SATCHEL, SHOOTER, ambassador_at, bugs, points


def cannot_fetch(view: GameView, warrior: Unit) -> Objection | None:
    space = live_charge(view)
    if space is None or not any(view.scenario.ground.sees(shooter.at, space) for shooter in bugs(view, SHOOTER)):
        return Objection("move-charge", "No Shooter can see a live charge.")
    ways = routes(view, warrior, points(view, warrior))
    if space == ambassador_at(view) or (space != warrior.place and space not in stops(view, warrior, ways)):
        return Objection("satchel-handling", f"{warrior.name} cannot get into the charge's space this turn.")
    return None


def fetch(table: Game, warrior: Unit) -> Reach | None:
    """Go to the charge and lift it. Gives the ways on from there, if the Warrior lives."""
    space, ways = live_charge(table) or warrior.at, routes(table, warrior, points(table, warrior))
    table.cite("move-charge")
    if not move_under_fire(table, warrior, ways.path(space), "scuttles to"):
        return None
    table.apply("move-charge", "lifted", f"At a Shooter's bidding, {warrior.name} lifts the charge.", unit=warrior)
    return routes(table, warrior, points(table, warrior) - ways.costs[space])


def drop_spaces(view: GameView, warrior: Unit, ways: Reach) -> list[str]:
    """Where a Warrior could leave the charge."""
    return [warrior.at, *(space for space in stops(view, warrior, ways) if space != ambassador_at(view))]


def carry_off(table: Game, warrior: Unit, path: Sequence[str]) -> None:
    """The charge stays where the Warrior stops, or falls."""
    move_under_fire(table, warrior, path, "carries the charge to")
    if live_charge(table):
        table.mark(SATCHEL, table.state.markers[SATCHEL], place=warrior.place)
