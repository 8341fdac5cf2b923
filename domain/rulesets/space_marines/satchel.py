"""The satchel charge. A Marine has it as his gear; on the ground it is a marker, whose value is the fuse once set."""

from hotwash.domain.kit import Objection, Unit, banded
from hotwash.domain.rulesets.space_marines.scenario import Game, GameView
from hotwash.domain.rulesets.space_marines.units import (
    BUGS,
    SATCHEL,
    bugs,
    cannot_act,
    cannot_pay,
    exposed,
    hands_full,
    has_satchel,
    marines,
    spend,
    standing_towers,
)
from hotwash.domain.rulesets.space_marines.wounds import DROPPED, damage, kill

CHARGE = "satchel charge"


def live_charge(view: GameView) -> str | None:
    """Where the charge lies, while its fuse is burning."""
    marker = view.state.marked.get(SATCHEL)
    return marker.place if marker and isinstance(marker.value, int) else None


def within_reach(view: GameView, unit: Unit, space: str | None) -> bool:
    return space is not None and unit.place is not None and view.scenario.ground.range(unit.place, space) <= 1


def cannot_set(view: GameView, marine: Unit) -> Objection | None:
    if view.state.markers.get(SATCHEL) == "disarmed":
        return Objection("make-safe", "The charge has been disarmed, and can never be set again.")
    if not has_satchel(marine):
        return Objection("satchel", f"{marine.name} does not have the satchel charge.")
    return cannot_act(marine) or cannot_pay(view, marine, view.scenario.satchel.set_cost, "satchel")


def set_charge(table: Game, marine: Unit) -> None:
    board, satchel = table.scenario.board, table.scenario.satchel
    spaces = [marine.at, *(near for near in board.neighbours[marine.at] if near in table.scenario.ground.walkable)]
    towers = {tower.doorway: f"brings down Tower {number}" for number, tower in standing_towers(table).items()}
    prompt = f"Where does {marine.name} lay the charge?"
    space = table.pick("satchel-handling", marine, "place", prompt, spaces, hint=lambda space: towers.get(space, ""))
    fuses = {f"fuse-{turns}": turns for turns in range(1, satchel.longest_fuse + 1)}
    hints = {word: f"goes off as turn {table.state.turn + turns} begins" for word, turns in fuses.items()}
    fuse = fuses[table.choose("satchel", marine, "fuse", "How long is the fuse?", list(fuses), hints=hints)]
    table.apply("satchel", "set", f"{marine.name} lays the charge at {board.name(space)}, fuse {fuse}.", unit=marine)
    table.change(marine, gear=None)
    table.mark(SATCHEL, fuse, place=space)
    spend(table, marine, satchel.set_cost, action=True)


def cannot_take(view: GameView, marine: Unit) -> Objection | None:
    marker = view.state.marked.get(SATCHEL)
    if not (marker and marker.value == DROPPED and within_reach(view, marine, marker.place)):
        return Objection("satchel-handling", f"No dropped satchel lies in or next to {marine.name}'s space.")
    return hands_full(marine)


def take_charge(table: Game, marine: Unit) -> None:
    table.apply("satchel-handling", "taken", f"{marine.name} takes up the satchel charge.", unit=marine)
    table.mark(SATCHEL, None)
    table.change(marine, gear=SATCHEL)


def cannot_disarm(view: GameView, unit: Unit) -> Objection | None:
    if not within_reach(view, unit, live_charge(view)):
        return Objection("satchel-handling", f"No live charge lies in or next to {unit.name}'s space.")
    if unit.side == BUGS:
        return None
    return hands_full(unit) or cannot_pay(view, unit, view.scenario.satchel.disarm_cost, "make-safe")


def make_safe(table: Game, marine: Unit) -> None:
    table.apply("make-safe", "disarmed", f"{marine.name} disarms the charge.", unit=marine)
    table.mark(SATCHEL, "disarmed", place=live_charge(table))
    spend(table, marine, table.scenario.satchel.disarm_cost)


def try_to_disarm(table: Game, shooter: Unit) -> None:
    if table.roll("disarm", shooter, bands=banded(table.scenario.charts.disarm)).result == "disarmed":
        table.mark(SATCHEL, "disarmed", place=live_charge(table))


def burn_fuse(table: Game) -> None:
    space = live_charge(table)
    if space is None:
        return
    fuse = table.state.markers.number(SATCHEL) - 1
    if fuse > 0:
        table.apply("fuse", str(fuse), f"The fuse burns down to {fuse}.")
        table.mark(SATCHEL, fuse, place=space)
        return
    table.apply("fuse", "0", f"The charge goes off at {table.scenario.board.name(space)}.")
    table.mark(SATCHEL, None)
    _collapse(table, space)
    caught = tuple(unit.id for unit in (*marines(table), *bugs(table)) if _blast_dice(table, space, unit))
    table.mark("_blast", caught or None, place=space)


def _collapse(table: Game, space: str) -> None:
    for number, tower in standing_towers(table).items():
        if tower.doorway == space:
            table.apply("collapse", number, f"The charge lay in its doorway, so Tower {number} comes down.")
            table.mark(f"tower-{number}", "collapsed", place=tower.parapet)
            for bug in bugs(table):
                if bug.place in (tower.parapet, tower.doorway):
                    kill(table, bug, weapon=CHARGE)


def _blast_dice(view: GameView, space: str, unit: Unit) -> int:
    dice = view.scenario.satchel.damage
    lane = view.scenario.ground.lane(space, unit.at) if exposed(view, unit) else None
    return dice[lane.range] if lane and lane.range < len(dice) else 0


def blast(table: Game) -> None:
    """The next figure caught in the blast rolls for damage."""
    space, (first, *rest) = table.state.marked["_blast"].place, table.state.markers.words("_blast")
    table.cite("blast")
    table.mark("_blast", tuple(rest) or None, place=space)
    unit = table.state.units.get(first)
    if space and unit and (dice := _blast_dice(table, space, unit)):
        damage(table, "blast", None, unit, dice, CHARGE, table.scenario.ground.lane(space, unit.at))
