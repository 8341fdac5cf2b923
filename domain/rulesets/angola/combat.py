"""The combat phase: one attack to a step."""

import math
from collections.abc import Iterator, Sequence

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.angola.forces import FLYING
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.losses import take_losses
from hotwash.domain.rulesets.angola.options import amphibious, base_capture, cia_aviation, special_forces
from hotwash.domain.rulesets.angola.pool import CLOSE_SUPPORT, DRAWN, FOUGHT
from hotwash.domain.rulesets.angola.prompts import ask, enemy_hint, unit_hint
from hotwash.domain.rulesets.angola.retreats import advance, retreat
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.sides import ENEMY, player
from hotwash.domain.rulesets.angola.stacks import expose
from hotwash.domain.rulesets.angola.wording import after, column_used, columns, joined

END = "end-combat"
TABLES = {"assault": "Bloodier for both sides", "skirmish": "More retreats, fewer losses"}


def attack_one(table: Game, side: str) -> bool:
    """Make one attack. False if the side makes no more."""
    front = Front(table.state, table.scenario, side)
    fought = table.state.markers.words(FOUGHT)
    able = [u for u in front.active() if u.id not in fought and u.strength and front.symbols[u.kind] != "base"]
    near = {there for unit in able for there in _within_reach(front, unit)}
    places = [place for place in front.targets() if place in near and place not in table.state.acted]

    def why_not(word: str) -> Objection | None:
        cause = (
            "An attack needs an enemy hex not yet attacked this phase, next to activated units that have not fought."
        )
        if able and word in front.targets() and word not in table.state.acted:
            steps = front.ground.board.distances(word)
            nearest = min(able, key=lambda unit: (steps.get(unit.at, math.inf), unit.id))
            return Objection("combat", cause).unless_allowed(nearest, word)
        return Objection("combat", cause) if word in front.ground.board.places else None

    prompt = f"{player(side)} names a hex to attack, or ends the phase."
    # Logged even with nothing to attack, or the gap in the enemy's log would show that a covered unit could have.
    with table.secretly(side):
        place = table.pick(
            "combat", side, "attack", prompt, places, or_else=(END, ""), hint=enemy_hint(front), why_not=why_not
        )
    if place is None:
        return False
    table.act(place)
    attackers = _commit(table, front, able, place)
    with table.secretly(side):
        for unit in attackers:
            table.use_allowance(unit, place)
    fight(table, front, attackers, place)
    return True


def _within_reach(front: Front, unit: Unit) -> tuple[str, ...]:
    return (*front.ground.adjacent[unit.at], *unit.allowed)


def _commit(table: Game, front: Front, able: list[Unit], place: str) -> list[Unit]:
    attackers: list[Unit] = []
    describe = unit_hint(table)

    def why_not(word: str) -> Objection | None:
        unit = table.state.units.get(word)
        if not unit or unit.side != front.side:
            return None
        objection = _cannot_join(front, unit, place)
        return objection.unless_allowed(unit, place) if unit in able and unit not in attackers else objection

    while True:
        left = {u.id: u for u in able if u.place and place in _within_reach(front, u) and u not in attackers}
        prompt = f"Which {'other ' if attackers else ''}unit attacks {front.name(place)}?"
        hints = {"all": _names([*left.values()])} if left else {}
        if len(left) + len(attackers) > 1:
            hints |= {unit.id: describe(unit) for unit in left.values()}
        options = [*hints, "go"] if attackers else [*hints]
        word = ask(table, "combat", front.side, "attackers", prompt, options, hints, why_not)
        if word in ("all", "go"):
            return attackers + (list(left.values()) if word == "all" else [])
        attackers.append(left.pop(word))


def _cannot_join(front: Front, unit: Unit, place: str) -> Objection:
    if (symbol := front.symbols[unit.kind]) == "base" or symbol in FLYING:
        cause = "cannot attack on the ground"
    elif not front.is_active(unit):
        cause = "has not been activated"
    elif unit.id in front.state.markers.words(FOUGHT):
        cause = "has already fought in this phase"
    elif not unit.place or place not in _within_reach(front, unit):
        cause = f"is not next to {front.name(place)}"
    else:
        cause = "is already in this attack"
    return Objection("combat", f"{unit.name} {cause}.")


def fight(table: Game, front: Front, attackers: Sequence[Unit], place: str) -> None:
    table.cite("combat")
    for unit in attackers:
        table.reveal(unit)
    defenders = expose(table, place, ENEMY[front.side])
    table.mark(FOUGHT, (*table.state.markers.words(FOUGHT), *(unit.id for unit in attackers)))
    attack, defence = sum(unit.strength for unit in attackers), sum(unit.strength for unit in defenders)
    story = f"{_strengths(attackers)} against {_strengths(defenders)} in {front.name(place)}: {attack} to {defence}."
    table.apply("combat", "declared", story)
    declared = table.state.n
    shifts = []
    for rule, size, reason in _shifts(table, front, attackers, place):
        table.because(declared)
        table.apply(rule, "shift", f"{reason}: {columns(size)}.")
        shifts.append((size, reason))
    shifts.append((cia_aviation.defensive_support(table, ENEMY[front.side], place), "The CIA helicopter"))
    shift = sum(size for size, _ in shifts)
    chooser, rule = special_forces.table_chooser(table, defenders) or (front.side, "combat")
    prompt = f"{player(chooser)} chooses the table for {front.name(place)}: {attack} to {defence}, {columns(shift)}."
    name = table.choose(rule, chooser, "table", prompt, list(TABLES), hints=TABLES)
    columns_of = table.scenario.combat.assault if name == "assault" else table.scenario.combat.skirmish
    lead = max(attackers, key=lambda unit: unit.strength)
    odds = attack / max(defence, 1)
    table.apply("combat", "column", f"The attack is on the {columns_of.column(odds, shift).least:g} to 1 column.")
    bands = columns_of.bands(odds, shift)
    facts = f"Strength {attack} against {defence} is {column_used(columns_of, odds, shifts, '{:g} to 1')}"
    roll = table.roll(name, lead, against=place, bands=bands, explain=after(table, name, facts))
    result = table.scenario.combat.results[roll.result]
    take_losses(table, defenders, result.defender, lead)
    take_losses(table, attackers, result.attacker, max(defenders, key=lambda unit: unit.strength))
    if result.retreat:
        retreat(table, defenders, lead)
    base_capture.check(table, front.side, defenders, place)
    advance(table, attackers, place)


def _shifts(table: Game, front: Front, attackers: Sequence[Unit], place: str) -> Iterator[tuple[str, int, str]]:
    """Each column shift: its rule, its size (right is up) and its reason."""
    markers, shifts = table.state.markers, table.scenario.combat.shifts
    if cover := front.ground.cover(place):
        yield "terrain", -cover, table.scenario.map.terrains[front.ground.board.terrain[place]].name
    if front.suppressed(place):
        yield "suppression", shifts.suppressed, "The defenders are suppressed"
    if place in markers.words(CLOSE_SUPPORT):
        yield "close-support", shifts.close_support, "Close support"
    if (operation := table.scenario.operations.get(markers.text(DRAWN))) and operation.shift:
        yield "operations", operation.shift, operation.name
    regulars = [unit for unit in attackers if front.symbols[unit.kind] != "irregular"]
    if stranded := [u for u in regulars if not amphibious.supported(table, u) and not front.supporting(u.at)]:
        yield "bases", shifts.unsupported, f"No base supports {_names(stranded)}"


def _names(units: Sequence[Unit]) -> str:
    return joined(unit.name for unit in units)


def _strengths(units: Sequence[Unit]) -> str:
    return joined(f"{unit.name} ({unit.strength})" for unit in units)
