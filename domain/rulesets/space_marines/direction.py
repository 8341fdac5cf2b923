"""The Bugs' phase. With a Shooter on the board their player directs them; without one they follow instinct."""

from hotwash.domain.kit import Menu, Objection, Order, Unit
from hotwash.domain.rulesets.space_marines import satchel, tactics, warriors
from hotwash.domain.rulesets.space_marines.cover_fire import move_under_fire
from hotwash.domain.rulesets.space_marines.fire import attack, choose_target, most_aim, targets
from hotwash.domain.rulesets.space_marines.movement import cannot_move, choose_route, routes
from hotwash.domain.rulesets.space_marines.orders import HOLD, act
from hotwash.domain.rulesets.space_marines.scenario import Game, GameView
from hotwash.domain.rulesets.space_marines.stolen_charge import cannot_fetch, carry_off, drop_spaces, fetch
from hotwash.domain.rulesets.space_marines.units import BUGS, SHOOTER, WARRIOR, bugs, points

AUTO = "auto"
LEFT_TO_TACTICS = "_auto"


def next_bug(table: Game) -> None:
    state, shooters = table.state, bugs(table, SHOOTER)
    waiting = [bug for bug in (*shooters, *bugs(table, WARRIOR)) if bug.id not in state.acted]
    if not waiting:
        table.end_phase()
    elif thief := next((bug for bug in waiting if _has_ambassador(table, bug)), None):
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
        _direct(table, waiting)


def _direct(table: Game, waiting: list[Unit]) -> None:
    prompt = "A Shooter is directing the Bugs. Which acts next? Or say auto to let the rest run themselves."
    auto = AUTO, "the rest follow the Shooters' usual tactics"
    bug = table.pick(
        "direction", BUGS, "unit", prompt, waiting, or_else=auto, default=AUTO, hint=lambda bug: f"at {bug.place}"
    )
    if bug is None:
        table.mark(LEFT_TO_TACTICS, table.state.turn)
    elif bug.kind == WARRIOR:
        act(table, bug, WARRIOR_ORDERS, "direction")
    else:
        act(table, bug, SHOOTER_ORDERS)


def _has_ambassador(view: GameView, bug: Unit) -> bool:
    """It carries the Ambassador, or it is a Warrior at whose feet he has been dropped."""
    return bug.traits.flag("carrying") or (bug.kind == WARRIOR and bug.place == warriors.loose_ambassador(view))


def _move_warrior(table: Game, warrior: Unit) -> None:
    warriors.advance(table, warrior, *choose_route(table, "direction", warrior))


def _move_shooter(table: Game, shooter: Unit) -> None:
    move_under_fire(table, shooter, choose_route(table, "movement", shooter)[0], "creeps to")


def _cannot_claw(view: GameView, warrior: Unit) -> Objection | None:
    prey = tactics.prey(view, warrior, routes(view, warrior, points(view, warrior)))
    return None if prey else Objection("claws", f"{warrior.name} cannot get at any Marine this turn.")


def _claw(table: Game, warrior: Unit) -> None:
    ways = routes(table, warrior, points(table, warrior))
    prompt = f"Whom does {warrior.name} go for?"
    marine = table.pick("direction", warrior, "target", prompt, tactics.prey(table, warrior, ways))
    warriors.hunt(table, warrior, marine, ways)


def _move_charge(table: Game, warrior: Unit) -> None:
    if ways := fetch(table, warrior):
        prompt = f"Where does {warrior.name} leave the charge?"
        space = table.pick("move-charge", warrior, "place", prompt, drop_spaces(table, warrior, ways))
        carry_off(table, warrior, ways.path(space))


def _cannot_shoot(view: GameView, shooter: Unit) -> Objection | None:
    return None if targets(view, shooter) else Objection("fire", f"{shooter.name} sees no Marine that it could hit.")


def _shoot(table: Game, shooter: Unit) -> None:
    attack(table, shooter, choose_target(table, shooter), most_aim(table, shooter))


_STAY = Order[Unit]("stay where it is", lambda table, bug: None)

WARRIOR_ORDERS = Menu[Unit](
    {
        "move": Order("go to a space, seizing the Ambassador if he is there", _move_warrior, cannot_move),
        "attack": Order("close with a Marine and claw him", _claw, _cannot_claw),
        "move-charge": Order("fetch the live charge and leave it somewhere else", _move_charge, cannot_fetch),
        HOLD: _STAY,
    }
)

SHOOTER_ORDERS = Menu[Unit](
    {
        "move": Order("go to a space, leaving the parapet for good", _move_shooter, cannot_move),
        "fire": Order("shoot at a Marine", _shoot, _cannot_shoot),
        "disarm": Order("try to disarm the charge", satchel.try_to_disarm, satchel.cannot_disarm),
        HOLD: _STAY,
    }
)
