"""Display names of units, places and rules, and the phrases that the story, the prompt and the reports share."""

from collections.abc import Mapping

from hotwash.domain import events as ev
from hotwash.domain.engine.questions import Roll
from hotwash.domain.model import Value, is_bookkeeping, titled
from hotwash.domain.rulebook import SETUP
from hotwash.domain.state import State


def name_of(state: State, thing: str | None) -> str:
    """What players call a unit, a side, a casualty or a place. Any other word stays as it is."""
    if unit := state.anyone(thing):
        return unit.name
    if side := state.opening.rulebook.sides.get(thing or ""):
        return side.name
    if casualty := state.casualties.get(thing or ""):
        return man_of(state, casualty.name, casualty.unit)
    return state.opening.map.name(thing)


def phase_name(opening: ev.GameStarted, phase: str) -> str:
    return "Set-up" if phase == SETUP else opening.rulebook.phases.get(phase, phase)


def side_name(opening: ev.GameStarted, side: str) -> str:
    return opening.rulebook.sides[side].name if side in opening.rulebook.sides else side


def rule_title(opening: ev.GameStarted, rule: str | None) -> str:
    return opening.rulebook.rules[rule].title if rule in opening.rulebook.rules else titled(rule or "umpire")


def status_name(opening: ev.GameStarted, status: str) -> str:
    return opening.rulebook.statuses[status].name if status in opening.rulebook.statuses else status


def attempt(state: State, rule: str | None, who: str, against: str | None) -> str:
    """What a roll is for: 'Alpha fires at Clump 3'."""
    written = state.opening.rulebook.rules.get(rule or "")
    tells = written and written.tells
    if not tells or (against is None and "{against}" in tells):
        tells = f"{{unit}} rolls for {rule_title(state.opening, rule)}" + (" against {against}" if against else "")
    # Not str.format, which would let a stranger's file reach into attributes.
    pieces = [piece.replace("{against}", name_of(state, against)) for piece in tells.split("{unit}")]
    return capital(name_of(state, who).join(pieces))


def drawing(state: State, who: str, deck: str) -> str:
    """It has no verb, since a side's name may be plural."""
    return f"A draw from the {spaced(deck).removeprefix('the ')} for {name_of(state, who)}"


def terms(state: State, roll: Roll | ev.DiceRolled) -> str:
    """What a roll needs, and why: ', needing 3 or less (-1 in cover)'."""
    target, least, modifiers, bands = roll.target, roll.least, roll.modifiers, roll.bands
    each_die = target is not None or least is not None
    notes = [modifier_text(value, reason) for value, reason in modifiers or () if reason or each_die]
    needing = ""
    if least is not None:
        needing = f", needing {least} or more"
    elif target is not None:
        needing = f", needing {target} or less" if target > 0 else ", with no chance"
    elif bands and len(bands) == 2:
        low, high = (spaced(row) if name_of(state, row) == row else name_of(state, row) for _, row in bands)
        possible = modifiers or roll.opposed or bands[0][0] > 0
        notes.append(f"{low} up to {bands[0][0]}, else {high}" if possible else f"always {high}")
    return needing + (f" ({', '.join(notes)})" if notes else "")


def modifier_text(value: int, reason: str) -> str:
    return f"{value:+} {reason}".rstrip()


def spelled(value: Value | list[str] | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return ", ".join(value) or "none"
    return "none" if value is None else str(value)


def traits_text(traits: Mapping[str, Value | list[str] | None]) -> str:
    """A unit's traits for a roster: 'running, weapon: m60'."""
    return ", ".join(
        spaced(name) if value is True else f"{spaced(name)}: {spelled(value)}"
        for name, value in traits.items()
        if value and not is_bookkeeping(name)
    )


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def spaced(name: str) -> str:
    return name.lstrip("_").replace("-", " ").replace("_", " ")


def man_of(state: State, name: str, unit: str) -> str:
    owner = state.anyone(unit)
    if owner is None or owner.name != name or state.opening.rulebook.strength == "points":
        return name
    many = owner.strength > 1 or owner.strength + sum(c.men for c in state.casualties.values() if c.unit == unit) > 1
    return f"a man of {name}" if many else name
