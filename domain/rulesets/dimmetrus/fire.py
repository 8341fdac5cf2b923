"""One figure's shot: whom he can fire at, the dice, and the burst."""

from collections.abc import Callable

from hotwash.domain.kit import Objection, State, Unit, at_least
from hotwash.domain.rulesets.dimmetrus.hiding import expose, hidden
from hotwash.domain.rulesets.dimmetrus.scenario import Dimmetrus, Game
from hotwash.domain.rulesets.dimmetrus.tables import Weapon
from hotwash.domain.rulesets.dimmetrus.units import (
    COALITION,
    ENEMY,
    INSURGENTS,
    is_civilian,
    is_fanatic,
    is_guard,
    is_hidden,
    is_retreating,
    is_vehicle,
    on_table,
)
from hotwash.domain.rulesets.dimmetrus.wounds import hit, penalty


def cannot_fire(figure: Unit) -> Objection | None:
    if is_fanatic(figure):
        return Objection("fanatic", f"{figure.name} is a fanatic, and must charge.")
    if is_retreating(figure):
        return Objection("rally", f"{figure.name} is retreating, and must rally first.")
    if figure.traits.number("_wounds") >= 2:
        return Objection("shooting", f"{figure.name} has two light wounds, and can only melee.")
    return None


def cannot_hit(scenario: Dimmetrus, figure: Unit, weapon: Weapon, target: Unit) -> Objection | None:
    if is_civilian(target):
        return Objection("shooting", f"{target.name} is a civilian, and nobody aims at civilians.")
    if weapon.blast and figure.at == target.at:
        return Objection("blast-indoors", f"{figure.name} cannot use the {weapon.name} within one room.")
    if is_vehicle(target) and not weapon.blast:
        return Objection("vehicle-damage", f"Only a blast can harm {target.name}.")
    if target.id in figure.allowed:
        return None
    inches = scenario.ground.range(figure.at, target.at)
    if inches is None:
        return Objection("sight", f"{figure.name} cannot see {target.name}.").unless_allowed(figure, target)
    if inches > weapon.range:
        cause = f'{target.name} is {inches:.1f}" away. The {weapon.name} reaches {weapon.range:g}".'
        return Objection("shooting", cause).unless_allowed(figure, target)
    return None


def shots(state: State, scenario: Dimmetrus, figure: Unit) -> dict[str, list[Unit]]:
    """Each weapon that a figure can use now, with its targets."""
    if cannot_fire(figure):
        return {}
    enemies = _known_enemies(state, figure)
    seen = {place: scenario.ground.range(figure.at, place) is not None for place in {u.at for u in enemies}}
    allowed = figure.allowed
    enemies = [u for u in enemies if seen[u.at] or u.id in allowed]
    found = {
        name: [u for u in enemies if not cannot_hit(scenario, figure, scenario.weapons[name], u)]
        for name in scenario.weapons_of.get(figure.kind, ())
    }
    return {name: targets for name, targets in found.items() if targets}


def no_target(state: State, scenario: Dimmetrus, figure: Unit, weapon: str | None = None) -> Objection:
    """Why a figure has no shot with a weapon, or with any: he sees nobody, or cannot hit the nearest that he sees."""
    ranges = ((scenario.ground.range(figure.at, enemy.at), enemy) for enemy in _known_enemies(state, figure))
    seen = [(inches, enemy) for inches, enemy in ranges if inches is not None]
    if not seen:
        return Objection("sight", f"{figure.name} can see no enemy.").unless_allowed(figure)
    _, nearest = min(seen, key=lambda sighting: sighting[0])
    names = [weapon] if weapon else scenario.weapons_of.get(figure.kind, ())
    bars = filter(None, (cannot_hit(scenario, figure, scenario.weapons[name], nearest) for name in names))
    cause = " ".join([f"{figure.name} can hit no enemy that he sees.", *dict.fromkeys(bar.reason for bar in bars)])
    return Objection("shooting", cause).unless_allowed(figure)


def _known_enemies(state: State, figure: Unit) -> list[Unit]:
    return [unit for unit in on_table(state, ENEMY[figure.side]) if not is_hidden(unit) and not is_civilian(unit)]


def _range(scenario: Dimmetrus, figure: Unit, target: Unit, *, allowed: bool) -> float | None:
    """Along the sight line. Where the umpire has allowed one that the map lacks, it is measured with a ruler."""
    inches = scenario.ground.range(figure.at, target.at)
    return max(1, scenario.ground.apart(figure.at, target.at)) if inches is None and allowed else inches


def need(scenario: Dimmetrus, figure: Unit, target: Unit, *, allowed: bool = False) -> int:
    """The d20 that hits at this range, before modifiers."""
    inches = _range(scenario, figure, target, allowed=allowed or target.id in figure.allowed)
    ranges = scenario.shooting.ranges
    if not inches:
        return scenario.shooting.same_room
    return next((band.need for band in ranges if inches <= band.up_to), ranges[-1].need)


def cover(scenario: Dimmetrus, figure: Unit, target: Unit) -> list[tuple[int, str]]:
    ground, shooting = scenario.ground, scenario.shooting
    if target.at in ground.house_of:
        if target.side == COALITION:
            return []
        if target.traits.flag("prepared"):
            return [(shooting.medium_cover, "medium cover in a prepared position")]
        return [(shooting.light_cover, "light cover indoors")]
    if is_vehicle(target) or target.at not in ground.outdoors:
        return []
    house = ground.house_of.get(figure.at)
    source = ground.board.ids[house.first] if house else figure.at
    in_front = [square for square in ground.board.between(target.at, source)[:1] if not ground.is_level(square)]
    for square in (target.at, *in_front):
        if square in ground.outdoors and (kind := ground.outdoors[square].cover):
            value = shooting.light_cover if kind == "light" else shooting.medium_cover
            return [(value, f"{kind} cover from the {ground.board.terrain[square].replace('-', ' ')} at {square}")]
    return []


def choose_target(table: Game, figure: Unit, weapon: Weapon, targets: list[Unit], *, in_room: bool = False) -> Unit:
    state, scenario = table.state, table.scenario

    def why_not(word: str) -> Objection | None:
        target = state.units.get(word)
        if target and target.place and target.side == ENEMY[figure.side] and not is_hidden(target):
            if in_room and target.place != figure.place:
                return Objection("combat", f"In an assault, {figure.name} fights only those in his own room.")
            return cannot_hit(scenario, figure, weapon, target)
        return None

    def hint(target: Unit) -> str:
        reasons = "".join(f", {value:+} for {reason}" for value, reason in cover(scenario, figure, target))
        return f"Needs {need(scenario, figure, target)}{reasons}"

    prompt = f"{figure.name} aims the {weapon.name} at whom?"
    return table.pick("shooting", figure, "target", prompt, targets, hint=hint, why_not=why_not)


def shoot(table: Game, figure: Unit, weapon: Weapon, target: Unit, *, allowed: bool = False) -> None:
    """Roll each of the weapon's shots. When the target falls or runs, the rest go to the next enemy in his room."""
    scenario, place, order, aimed_at = table.scenario, target.at, table.cause, target
    marks = [target, *(u for u in on_table(table.state, target.side) if u.at == place and is_guard(u))]
    for _ in range(weapon.shots):
        marks = [unit for unit in marks if unit.in_play and unit.place == place and not is_hidden(unit)]
        if not figure.in_play or not marks:
            return
        target = marks[0]
        table.cause = order
        modifiers = [(weapon.modifier, weapon.name), *cover(scenario, figure, target), *penalty(table, figure)]
        bands = at_least(need(scenario, figure, target, allowed=allowed), "hit", "miss")
        explain = _explain_shot(
            scenario, figure, target, aimed_at, sum(value for value, _ in modifiers), allowed=allowed
        )
        shot = table.roll("shooting", figure, 1, 20, against=target, modifiers=modifiers, bands=bands, explain=explain)
        if shot.result == "hit" and weapon.blast:
            _burst(table, figure, weapon, target)
        elif shot.result == "hit":
            hit(table, target, figure, weapon.name)
        elif shot.faces[0] <= scenario.shooting.stray:
            _stray(table, figure, weapon, place)


def _explain_shot(
    scenario: Dimmetrus, figure: Unit, target: Unit, aimed_at: Unit, modifier: int, *, allowed: bool
) -> Callable[[str], str]:
    inches, shelter = _range(scenario, figure, target, allowed=allowed), cover(scenario, figure, target)
    distance = f'{inches:.1f}" away' if inches else "in the same room"
    indoors = target.at in scenario.ground.house_of
    bare = "has no cover, since only defenders get it indoors" if indoors else "is in the open"
    switch = "" if target is aimed_at else f"{aimed_at.name} is down or gone, so the shot goes to the next man. "
    facts = (
        f"{switch}{target.name} is {distance}, at {scenario.board.name(target.at)}, and "
        f"{f'has {shelter[0][1]}' if shelter else bare}. "
        f"The die needs {need(scenario, figure, target, allowed=allowed) - modifier} or more"
    )
    return lambda result: f"{facts}: a {result}."


def _stray(table: Game, figure: Unit, weapon: Weapon, place: str) -> None:
    for other in on_table(table.state, INSURGENTS):
        if other.at == place and is_civilian(other) and not is_hidden(other):
            text = f"A miss with {table.scenario.shooting.stray} or less on the die hits a bystander: {other.name}."
            table.apply("stray-shot", "hit", text, unit=other)
            hit(table, other, figure, weapon.name)
            return


def _burst(table: Game, figure: Unit, weapon: Weapon, target: Unit) -> None:
    ground, state, centre = table.scenario.ground, table.state, target.at

    def is_under(unit: Unit) -> bool:
        return unit.at == centre if centre in ground.house_of else ground.within(centre, unit.at, weapon.blast)

    expose(table, filter(is_under, hidden(state)))
    everyone = on_table(state, target.side) + on_table(state, ENEMY[target.side])
    caught = [target, *(unit for unit in everyone if unit is not target and is_under(unit))]
    extent = f'everyone within {weapon.blast:g}" of {target.name}'
    if centre in ground.house_of:
        del caught[table.scenario.shooting.blast_indoors :]
        extent = f"up to {table.scenario.shooting.blast_indoors} figures in the room"
    text = f"The burst catches {extent}: {', '.join(unit.name for unit in caught)}."
    table.apply("blast", "burst", text, unit=figure)
    for unit in caught:
        if unit.in_play:
            hit(table, unit, figure, weapon.name)
