"""The Bugs' phase. With a Shooter on the board their player directs them; without one they follow instinct."""

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.space_marines import satchel, tactics, warriors
from hotwash.domain.rulesets.space_marines.cover_fire import run_the_gauntlet
from hotwash.domain.rulesets.space_marines.fire import attack, choose_target, most_aim, targets
from hotwash.domain.rulesets.space_marines.movement import cannot_move, choose_route, routes
from hotwash.domain.rulesets.space_marines.orders import HOLD, Order, choose_order
from hotwash.domain.rulesets.space_marines.stolen_charge import cannot_fetch, carry_off, dumps, fetch
from hotwash.domain.rulesets.space_marines.units import BUGS, SHOOTER, WARRIOR, Game, Scene, bugs, points

AUTO = "auto"
LEFT_TO_TACTICS = "_auto"


def next_bug(table: Game) -> None:
    state, shooters = table.state, bugs(table, SHOOTER)
    waiting = [bug for bug in (*shooters, *bugs(table, WARRIOR)) if bug.id not in state.acted]
    if not waiting:
        table.end_phase()
    elif thief := next((bug for bug in waiting if _has_him_at_hand(table, bug)), None):
        table.act(thief)
        if not thief.traits.flag("carrying"):
            warriors.seize(table, thief)
        warriors.make_off(table, thief)
    elif not shooters:
        table.act(waiting[0])
        table.cite("instinct")
        warriors.go_for_the_nearest(table, waiting[0])
    elif table.option("solo") or state.markers.get(LEFT_TO_TACTICS) == state.turn:
        table.act(waiting[0])
        tactics.follow(table, waiting[0])
    else:
        hints = {bug.id: f"at {bug.place}" for bug in waiting} | {AUTO: "the rest follow the Shooters' usual tactics"}
        prompt = "A Shooter is directing the Bugs. Which acts next? Or say auto to let the rest run themselves."
        word = table.choose("direction", BUGS, "unit", prompt, list(hints), default=AUTO, hints=hints)
        if word == AUTO:
            table.mark(LEFT_TO_TACTICS, state.turn)
        else:
            bug = state.units[word]
            rule, orders = ("direction", WARRIOR_ORDERS) if bug.kind == WARRIOR else ("points", SHOOTER_ORDERS)
            choose_order(table, rule, bug, orders)


def _has_him_at_hand(scene: Scene, bug: Unit) -> bool:
    """It carries the Ambassador, or it is a Warrior at whose feet he has been dropped."""
    return bug.traits.flag("carrying") or (bug.kind == WARRIOR and bug.place == warriors.loose_ambassador(scene))


def _scuttle(table: Game, warrior: Unit) -> None:
    warriors.advance(table, warrior, *choose_route(table, "direction", warrior))


def _creep(table: Game, shooter: Unit) -> None:
    run_the_gauntlet(table, shooter, choose_route(table, "movement", shooter)[0], "creeps to")


def _cannot_claw(scene: Scene, warrior: Unit) -> Objection | None:
    prey = tactics.prey(scene, warrior, routes(scene, warrior, points(scene, warrior)))
    return None if prey else Objection("claws", f"{warrior.id} cannot get at any Marine this turn.")


def _claw(table: Game, warrior: Unit) -> None:
    ways = routes(table, warrior, points(table, warrior))
    prey = [marine.id for marine in tactics.prey(table, warrior, ways)]
    word = table.choose("direction", warrior, "target", f"Whom does {warrior.name} go for?", prey)
    warriors.hunt(table, warrior, table.state.units[word], ways)


def _move_charge(table: Game, warrior: Unit) -> None:
    if ways := fetch(table, warrior):
        prompt = f"Where does {warrior.name} leave the charge?"
        space = table.choose("move-charge", warrior, "place", prompt, dumps(table, warrior, ways))
        carry_off(table, warrior, ways.path(space))


def _cannot_shoot(scene: Scene, shooter: Unit) -> Objection | None:
    return None if targets(scene, shooter) else Objection("fire", f"{shooter.id} sees no Marine that it could hit.")


def _shoot(table: Game, shooter: Unit) -> None:
    attack(table, shooter, choose_target(table, shooter), most_aim(table, shooter))


_STAY = Order("stay where it is", lambda scene, bug: None, lambda table, bug: None)

WARRIOR_ORDERS = {
    "move": Order("go to a space, seizing the Ambassador if he is there", cannot_move, _scuttle),
    "attack": Order("close with a Marine and claw him", _cannot_claw, _claw),
    "move-charge": Order("fetch the live charge and leave it somewhere else", cannot_fetch, _move_charge),
    HOLD: _STAY,
}

SHOOTER_ORDERS = {
    "move": Order("go to a space, leaving the parapet for good", cannot_move, _creep),
    "fire": Order("shoot at a Marine", _cannot_shoot, _shoot),
    "disarm": Order("try to disarm the charge", satchel.cannot_disarm, satchel.try_to_disarm),
    HOLD: _STAY,
}
