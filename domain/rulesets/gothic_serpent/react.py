"""React: to fire that misses, and to an enemy who moves into sight."""

from hotwash.domain.kit import Objection, Unit, procedure
from hotwash.domain.rulesets.gothic_serpent import falling_back, fire, militia, orders
from hotwash.domain.rulesets.gothic_serpent.checks import check
from hotwash.domain.rulesets.gothic_serpent.scenario import Game
from hotwash.domain.rulesets.gothic_serpent.sight import can_be_allowed, in_sight, targets
from hotwash.domain.rulesets.gothic_serpent.units import US, can_fight, where


@procedure
def react(table: Game, unit: Unit, enemy: Unit) -> None:
    if unit.id in _have_reacted(table):
        table.apply("reactions", "spent", f"{unit.name} has already reacted.", unit=unit)
        return
    match check(table, unit, "react", enemy, explain=lambda got: _explain(table, unit, enemy, got)):
        case 0:
            falling_back.give_way(table, unit, enemy.at)
        case 1 if _sees(table, unit, enemy):
            table.use_allowance(unit, enemy)
            fire.fire(table, unit, enemy)
        case 1:
            table.apply("reactions", "no-shot", f"{unit.name} has no shot at {enemy.name}.", unit=unit)
        case _ if unit.side == US:
            orders.give_order(table, unit, reacting=True)
        case _:
            militia.free_action(table, unit)


def _sees(table: Game, unit: Unit, enemy: Unit) -> bool:
    return any(seen is enemy for seen in targets(table.state, table.scenario.city, unit))


def _explain(table: Game, unit: Unit, enemy: Unit, successes: int) -> str:
    if successes == 0:
        gives_way = "ducks back" if unit.side == US else "regroups a block away"
        return f"With no success, {unit.name} at {where(table, unit)} {gives_way}."
    if successes == 2:
        return f"With two successes, {unit.name} at {where(table, unit)} may take one action."
    if _sees(table, unit, enemy):
        return f"{unit.name} can see {enemy.name} at {where(table, enemy)}, so with one success it fires at once."
    return f"One success would let {unit.name} fire, but it cannot see {enemy.name} at {where(table, enemy)}."


def newly_in_sight(table: Game, mover: Unit, origin: str, place: str) -> bool:
    """Whether any enemy would see the mover at this place who could not at its origin."""
    watching = {enemy.id for enemy in in_sight(table.state, table.scenario.city, mover, origin)}
    return any(enemy.id not in watching for enemy in in_sight(table.state, table.scenario.city, mover, place))


@procedure
def to_move(table: Game, mover: Unit, origin: str) -> None:
    """Each enemy whose sight the mover has come into may react, for as long as it is still there to be seen."""
    city, arrived = table.scenario.city, mover.place
    seeing = in_sight(table.state, city, mover)
    watching = {enemy.id for enemy in in_sight(table.state, city, mover, origin)} if seeing else set()
    while can_fight(mover) and mover.place == arrived and "hiding" not in mover.traits:
        allowed = [e for e in can_be_allowed(table.state, mover) if mover.id in e.allowed] if table.state.edited else []
        spent = _have_reacted(table) if seeing or allowed else set()
        ready = [enemy for enemy in seeing if enemy.id not in spent and enemy.id not in watching]
        ready += [enemy for enemy in allowed if enemy.id not in spent and enemy not in ready]
        if not ready or not (unit := ready[0] if mover.side == US else _volunteer(table, mover, ready)):
            return
        react(table, unit, mover)
        _use_up_allowance(table, unit, mover)
        seeing = in_sight(table.state, city, mover, arrived)


@procedure
def _use_up_allowance(table: Game, unit: Unit, mover: Unit) -> None:
    """A reaction is the one order, whether or not it came to a shot."""
    table.cite("react")
    table.use_allowance(unit, mover)


def _volunteer(table: Game, mover: Unit, ready: list[Unit]) -> Unit | None:
    """The militia always react. The US players may decline."""

    def why_not(word: str) -> Objection | None:
        if (unit := table.state.units.get(word)) is None:
            return None
        objection = Objection(
            "reactions", f"{unit.name} has already reacted, or {mover.name} has not just come into its sight."
        )
        able = word not in _have_reacted(table) and unit in can_be_allowed(table.state, mover)
        return objection.unless_allowed(unit, mover) if able else objection

    prompt = f"{mover.name} has come into sight at {where(table, mover)}. Who reacts?"
    return table.pick("react", US, "reaction", prompt, ready, or_else=("none", "nobody else reacts"), why_not=why_not)


def _have_reacted(table: Game) -> set[str | None]:
    this_step = table.events[table.step_start :]
    return {event.unit for event in this_step if event.rule == "react" and event.type == "dice_rolled"}
