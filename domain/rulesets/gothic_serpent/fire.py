"""Fire."""

from typing import NamedTuple

from hotwash.domain.kit import Objection, State, Unit, procedure
from hotwash.domain.rulesets.gothic_serpent import falling_back, medic, react, reinforcements, weapons
from hotwash.domain.rulesets.gothic_serpent.checks import check
from hotwash.domain.rulesets.gothic_serpent.scenario import Game
from hotwash.domain.rulesets.gothic_serpent.sight import brown_out, can_be_allowed, targets, under_cover
from hotwash.domain.rulesets.gothic_serpent.units import US, can_fight, target_hint, where
from hotwash.domain.rulesets.gothic_serpent.weapons import PIERCING, SUPPRESSING


class Shelter(NamedTuple):
    """The rule and result that the log gives for a miss, and the target's state in words."""

    rule: str
    result: str
    state: str


def choose_target_and_fire(table: Game, team: Unit) -> None:
    state = table.state
    target = table.pick(
        "fire",
        team,
        "target",
        f"Whom does {team.name} fire at?",
        targets(state, table.scenario.city, team),
        hint=lambda enemy: target_hint(table, enemy),
        why_not=lambda word: _no_shot(state, team, word),
    )
    table.use_allowance(team, target)
    fire(table, team, target)


def _no_shot(state: State, team: Unit, word: str) -> Objection | None:
    if (target := state.units.get(word)) is None:
        return None
    if target.side == team.side:
        return Objection("fire", f"{target.name} is on the same side.")
    if "wanted" in target.traits:
        return Objection("occupants", f"{target.name} are wanted alive, and only a take-down gets them.")
    if "hiding" in target.traits:
        return Objection("duck-back", f"{target.name} has ducked out of sight.")
    unseen = Objection("sight", f"{team.name} cannot see {target.name}.")
    return unseen.unless_allowed(team, target) if target in can_be_allowed(state, team) else unseen


@procedure
def fire(table: Game, firer: Unit, target: Unit) -> None:
    successes = check(table, firer, "fire", target, explain=lambda got: _explain(table, firer, target, got))
    used = weapons.used(table, firer, target)
    if "law" in used:
        weapons.spend_law(table, firer)
    if firer.side == US:
        reinforcements.note_fire(table, firer)

    def hit(men: int) -> None:
        medic.take_casualties(table, target, men, firer, weapons.named(used) or None)

    match successes:
        case 0 if "m60" in used:
            falling_back.duck_back(table, target)
        case 0:
            react.react(table, target, firer)
        case 1:
            if PIERCING.intersection(used) or not (shelter := _shelter(table, target)):
                hit(1)
            else:
                _note_miss(table, target, shelter)
            if SUPPRESSING.intersection(used) and can_fight(target):
                falling_back.duck_back(table, target)
        case _:
            hit(target.strength if _wiped_out_by(used, target) else 1)
            if can_fight(target):
                falling_back.give_way(table, target, firer.at)


def _wiped_out_by(used: tuple[str, ...], target: Unit) -> str | None:
    """The weapon with which two successes wipe the target out, if there is one."""
    return "m60" if "m60" in used else "law" if "law" in used and target.kind == "technical" else None


def _shelter(table: Game, target: Unit) -> Shelter | None:
    """What saves the target from one success with light weapons, if anything does."""
    running = "running" in target.traits
    if running and table.reading("running") == "exposes":
        return None
    if under_cover(table.scenario.city, target):
        return Shelter("sight", "cover", "in cover")
    if brown_out(table.state, table.scenario):
        return Shelter("brown-out", "cover", "hidden by the dust")
    return Shelter("running", "missed", "running") if running else None


@procedure
def _note_miss(table: Game, target: Unit, shelter: Shelter) -> None:
    table.apply(shelter.rule, shelter.result, "Nobody is hit.", unit=target)


def _explain(table: Game, firer: Unit, target: Unit, successes: int) -> str:
    used, name = weapons.used(table, firer, target), target.name
    if successes == 0:
        if "m60" in used:
            return f"The fire goes wide, but it is an M60's, so {name} ducks back."
        return f"The fire goes wide, and there is no M60 in it, so {name} reacts."
    if successes == 2:
        if weapon := _wiped_out_by(used, target):
            return f"Two successes with the {weapons.named([weapon])} wipe out {name} at {where(table, target)}."
        return f"Two successes hit one man of {name} at {where(table, target)}, in cover or not."
    shelter = _shelter(table, target)
    exposed = "running" if "running" in target.traits else "in the open"
    facts = f"{name} is {shelter.state if shelter else exposed} at {where(table, target)}"
    if not shelter:
        return f"{facts}, so one success hits."
    if piercing := [weapon for weapon in used if weapon in PIERCING]:
        return f"{facts}, but one success with the {weapons.named(piercing)} still hits."
    if "saw" in used:
        return f"{facts}, so one success with the SAW only makes it duck back."
    return f"{facts}, so one success with rifles is not enough."
