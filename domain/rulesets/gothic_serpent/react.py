"""React: to fire that misses, and to an enemy who moves into sight."""

from hotwash.domain.kit import Objection, Unit, procedure
from hotwash.domain.rulesets.gothic_serpent import falling_back, fire, militia, orders
from hotwash.domain.rulesets.gothic_serpent.checks import check
from hotwash.domain.rulesets.gothic_serpent.scenario import Game
from hotwash.domain.rulesets.gothic_serpent.sight import in_sight
from hotwash.domain.rulesets.gothic_serpent.units import US, can_fight


@procedure
def react(table: Game, unit: Unit, enemy: Unit) -> None:
    if unit.id in _have_reacted(table):
        table.apply("reactions", "spent", f"{unit.name} has already reacted.", unit=unit)
        return
    match check(table, unit, "react", enemy):
        case 0:
            falling_back.give_way(table, unit, enemy.at)
        case 1 if any(seen is enemy for seen in in_sight(table.state, table.scenario.city, unit)):
            fire.fire(table, unit, enemy)
        case 1:
            table.apply("reactions", "no-shot", f"{unit.name} has no shot at {enemy.name}.", unit=unit)
        case _ if unit.side == US:
            orders.give_order(table, unit, reacting=True)
        case _:
            militia.free_action(table, unit)


@procedure
def to_move(table: Game, mover: Unit, origin: str) -> None:
    """Each enemy whose sight the mover has come into may react, for as long as it is still there to be seen."""
    city, arrived = table.scenario.city, mover.place
    seeing = in_sight(table.state, city, mover)
    watching = {enemy.id for enemy in in_sight(table.state, city, mover, origin)} if seeing else set()
    while seeing and can_fight(mover) and mover.place == arrived and "hiding" not in mover.traits:
        spent = watching | _have_reacted(table)
        ready = [enemy for enemy in seeing if enemy.id not in spent]
        if not ready or not (unit := ready[0] if mover.side == US else _volunteer(table, mover, ready)):
            return
        react(table, unit, mover)
        seeing = in_sight(table.state, city, mover, arrived)


def _volunteer(table: Game, mover: Unit, ready: list[Unit]) -> Unit | None:
    """The militia always react. The US players may decline."""
    units = table.state.units
    return table.pick(
        "react",
        US,
        "reaction",
        f"{mover.name} has come into sight at {mover.place}. Who reacts?",
        ready,
        or_else=("none", "nobody else reacts"),
        why_not=lambda word: (
            Objection("reactions", f"{word} has already reacted, or {mover.id} has not just come into its sight.")
            if word in units
            else None
        ),
    )


def _have_reacted(table: Game) -> set[str | None]:
    this_step = table.events[table.step_start :]
    return {event.unit for event in this_step if event.rule == "react" and event.type == "dice_rolled"}
