"""Attacks: the dice must reach the range, less the weapon's bonus and any Aim Points."""

from hotwash.domain.kit import Objection, Unit, at_least, procedure
from hotwash.domain.rulesets.space_marines.map.ground import FireLane
from hotwash.domain.rulesets.space_marines.scenario import Game, GameView
from hotwash.domain.rulesets.space_marines.units import (
    AMBASSADOR,
    APC,
    MARINES,
    WARRIOR,
    aboard,
    bugs,
    cannot_act,
    cannot_pay,
    exposed,
    marines,
    points,
    spend,
    weapon_of,
)
from hotwash.domain.rulesets.space_marines.wounds import damage


def added_range(view: GameView, lane: FireLane) -> int:
    if lane.cover is None:
        return 0
    return lane.range if view.state.readings["doubled-range"] == "whole-range" else lane.covered_spaces


def _lane(view: GameView, firer: Unit, space: str, *, allowed: bool) -> FireLane | None:
    ground = view.scenario.ground
    return ground.lane_through(firer.at, space) if allowed else ground.lane(firer.at, space)


def needs(view: GameView, firer: Unit, space: str, *, allowed: bool = False) -> int | None:
    """The roll that hits a space with no aim. None if it is out of sight or reach, unless the umpire `allowed` it."""
    lane, weapon = _lane(view, firer, space, allowed=allowed), weapon_of(view, firer)
    if lane is None or (lane.range > (weapon.reach or lane.range) and not allowed):
        return None
    return lane.range + added_range(view, lane) - weapon.bonus


def most_aim(view: GameView, firer: Unit) -> int:
    weapon = weapon_of(view, firer)
    return max(0, min(view.scenario.most_aim, int(points(view, firer) - weapon.cost))) if weapon.aimed else 0


def targets(view: GameView, firer: Unit) -> dict[str, int]:
    """The enemies that a figure has some chance of hitting, each with the roll that it needs unaimed."""
    hardest = view.scenario.to_hit.best + most_aim(view, firer)
    enemies = bugs(view) if firer.side == MARINES else marines(view)
    allowed = firer.allowed
    rolls = {
        enemy.id: needs(view, firer, enemy.at, allowed=enemy.id in allowed) for enemy in enemies if exposed(view, enemy)
    }
    return {enemy: need for enemy, need in rolls.items() if need is not None and need <= hardest}


def cannot_hit(view: GameView, firer: Unit, word: str) -> Objection | None:
    """Why a figure is not among the targets."""
    target, ground = view.state.units.get(word), view.scenario.ground
    if word == AMBASSADOR:
        return Objection("dropped", "Nobody may harm the Ambassador.")
    if target is None or target.place is None or target.side == firer.side:
        return None
    if not exposed(view, target):
        return Objection("inside", f"{target.name} is out of harm's way, behind stone or armour.")
    lane, need = ground.lane_through(firer.at, target.at), needs(view, firer, target.at, allowed=True) or 0
    if word not in firer.allowed and needs(view, firer, target.at) is None:
        if ground.lane(firer.at, target.at):
            weapon = weapon_of(view, firer).name
            barred = Objection("fire", f"{target.name} is {lane.range} spaces off, beyond the {weapon}.")
        else:
            enclosure = any(ground.board.terrain[at] == "enclosure" for at in ground.board.between(firer.at, target.at))
            barred = Objection("enclosures" if enclosure else "sight", f"{firer.name} cannot see {target.name}.")
        could_hit = need <= view.scenario.to_hit.best + most_aim(view, firer)
        return barred.unless_allowed(firer, target) if could_hit else barred
    cover = f", with the range doubled by {lane.cover}" if lane.cover else ""
    need, dice = need - most_aim(view, firer), view.scenario.to_hit
    return Objection(lane.cover or "fire", f"{firer.name} would need {need} on {dice.dice}d{dice.sides}{cover}.")


def cannot_use_weapon(view: GameView, marine: Unit) -> Objection | None:
    if busy := cannot_act(marine):
        return busy
    if aboard(view, marine) and view.state.units[APC].traits.flag("_acted"):
        return Objection("inside", "The APC's rifle has been used this turn.")
    return out_of_ammo(view, marine) or cannot_pay(view, marine, weapon_of(view, marine).cost, "points")


def out_of_ammo(view: GameView, marine: Unit) -> Objection | None:
    empty = weapon_of(view, marine).ammo is not None and marine.traits.number("ammo") < 1
    return Objection("fire", f"{marine.name} has no ammo left.") if empty else None


def cannot_fire(view: GameView, marine: Unit) -> Objection | None:
    objection = cannot_use_weapon(view, marine)
    if objection is None and not targets(view, marine):
        seen = any(exposed(view, bug) and view.scenario.ground.lane(marine.at, bug.at) for bug in bugs(view))
        cause = "sees no Bug that is near enough to hit" if seen else "has no Bug in sight"
        return Objection("fire", f"{marine.name} {cause}.").unless_allowed(marine)
    return objection


def choose_target(table: Game, firer: Unit) -> Unit:
    rolls = targets(table, firer)
    return table.pick(
        "fire",
        firer,
        "target",
        f"What does {firer.name} fire at?",
        [table.state.units[enemy] for enemy in sorted(rolls, key=rolls.__getitem__)],
        hint=lambda enemy: f"unaimed, {describe_chance(table, rolls[enemy.id])}",
        why_not=lambda word: cannot_hit(table, firer, word),
    )


def take_aim(table: Game, marine: Unit, space: str, *, allowed: bool = False) -> int:
    """Ask for Aim Points, and pay for them and for the shot."""
    need = needs(table, marine, space, allowed=allowed) or 0
    most, weapon = most_aim(table, marine), weapon_of(table, marine)
    aims = {f"aim-{aim}": aim for aim in range(most + 1)}
    in_apc = aboard(table, marine)
    rule = "apc-rifle" if in_apc else "fire"

    def why_not(word: str) -> Objection | None:
        limit = f"{marine.name} can spend {most} on aim." if weapon.aimed else f"The {weapon.name} takes no Aim Points."
        return Objection(rule, limit) if word.startswith("aim-") else None

    prompt = f"How many Points does {marine.name} spend on aim?"
    hints = {word: describe_chance(table, need - aim) for word, aim in aims.items()}
    aim = aims[table.choose(rule, marine, "aim", prompt, list(aims), hints=hints, why_not=why_not)]
    spend(table, marine, weapon.cost + aim, action=True)
    if in_apc:
        table.change(table.state.units[APC], _acted=True)
    return aim


def fire(table: Game, marine: Unit) -> None:
    target = choose_target(table, marine)
    allowed = table.use_allowance(marine, target)
    attack(table, marine, target, take_aim(table, marine, target.at, allowed=allowed), allowed=allowed)


@procedure
def attack(table: Game, attacker: Unit, target: Unit, aim: int = 0, motive: str = "", *, allowed: bool = False) -> None:
    """`motive` says why this target, when no player chose it."""
    weapon, lane = weapon_of(table, attacker), _lane(table, attacker, target.at, allowed=allowed)
    if lane is None:
        return
    rule = "claws" if attacker.kind == WARRIOR else "apc-rifle" if aboard(table, attacker) else "fire"
    need, modifiers = lane.range, [(aim, "aim"), (-added_range(table, lane), f"range doubled by {lane.cover}")]
    if attacker.kind == WARRIOR:
        # Claws have only one range, so their bonus is part of the number to reach.
        need -= weapon.bonus
    else:
        modifiers.insert(0, (weapon.bonus, f"{weapon.name} at range {lane.range}"))
    dice, rows = table.scenario.to_hit, at_least(need, "hit", "miss")

    def explain(result: str) -> str:
        who = f"{target.name} ({motive})" if motive else target.name
        cover = f"covered by the {lane.cover} at {lane.cover_at}" if lane.cover else "in the open"
        natural = need - sum(value for value, _ in modifiers)
        chance = f"the dice need {natural} or more" if natural > dice.dice else "any roll will do"
        return f"{who} is at range {lane.range} and {cover}, so {chance}: a {result}."

    roll = table.roll(
        rule, attacker, dice.dice, dice.sides, against=target, modifiers=modifiers, bands=rows, explain=explain
    )
    if weapon.ammo is not None:
        table.change(attacker, ammo=max(0, attacker.traits.number("ammo") - 1))
    if roll.result == "hit":
        damage(table, "damage", attacker, target, weapon.damage, weapon.name, lane)


def describe_chance(view: GameView, need: int) -> str:
    """A shot's chances, for a hint."""
    dice = view.scenario.to_hit
    if need <= dice.dice:
        return "cannot miss"
    return f"needs {need}" if need <= dice.best else f"cannot hit ({need})"
