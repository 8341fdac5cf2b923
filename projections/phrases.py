"""Display names of units, places and rules, and the phrases that the story, the prompt and the reports share."""

from collections.abc import Iterable, Mapping

from hotwash.domain import events as ev
from hotwash.domain.appearance import VASSAL
from hotwash.domain.engine.questions import Roll
from hotwash.domain.model import Value, is_bookkeeping, plain, titled
from hotwash.domain.rulebook import SETUP
from hotwash.domain.state import Casualty, State, Unit
from hotwash.projections.glossary import glossary

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def name_of(state: State, thing: str | None) -> str:
    """What players call a unit, a side, a casualty or a place. Any other word stays as it is."""
    if unit := state.anyone(thing):
        return unit_name(state, unit)
    if side := state.opening.rulebook.sides.get(thing or ""):
        return side.name
    if casualty := state.casualties.get(thing or ""):
        return man_of(state, casualty.id, casualty.name, casualty.unit)
    return state.opening.map.name(thing)


def group_name(stem: str, members: Iterable[str]) -> str:
    """A group's id as its members' names spell it: `fapla` is `FAPLA` if one of them is `FAPLA SA-8 Battery`."""
    starts = (name[: len(stem)] for name in members)
    return next((start for start in starts if plain(start).replace(" ", "-") == stem), titled(stem))


def word_name(state: State, word: str) -> str:
    """What players call any word of the log: a unit or a place, and also an option, a card or a weapon."""
    name = name_of(state, word)
    return glossary(state.opening).name(word) if name == word and word not in state.opening.map.places else name


def result_name(state: State, result: str) -> str:
    """A roll's result, which may be a place or a unit. A number is a score, even where places are numbered."""
    return result if result.isdigit() else word_name(state, result)


def value_name(state: State, value: Value | list[str] | None) -> str:
    """A marker's or a trait's value, in names."""
    if isinstance(value, tuple | list):
        return spelled([word_name(state, word) for word in value])
    return word_name(state, value) if isinstance(value, str) else spelled(value)


def namesakes(state: State, name: str) -> list[Unit]:
    """The units, in play or gone, that must be told apart from others of this name."""
    if state.opening.ruleset == VASSAL:  # whole armies share a name there, and a flip would renumber them
        return []
    return [unit for units in (state.units, state.gone) for unit in units.values() if unit.name == name]


def unit_name(state: State, unit: Unit | ev.WholeUnit) -> str:
    """A unit's name, with its side or a number if others have the same: 'Scouts (Red)', 'Scouts (no. 2)'."""
    own = unit.id if isinstance(unit, Unit) else unit.unit
    others = [other for other in namesakes(state, unit.name) if other.id != own]
    allies = [other.id for other in others if other.side == unit.side]
    marks = [side_name(state.opening, unit.side)] if len(allies) < len(others) else []
    if allies:
        marks.append(f"no. {1 + sum((len(ally), ally) < (len(own), own) for ally in allies)}")
    return f"{unit.name} ({' '.join(marks)})" if marks else unit.name


def casualty_name(state: State, casualty: Casualty) -> str:
    """A casualty's name in a list. Those who go by their unit's name are numbered: 'Red 1, second casualty'."""
    owner = state.anyone(casualty.unit)
    if owner is None or owner.name != casualty.name:
        return casualty.name
    ordinal = _ordinal(state, casualty.id)
    return unit_name(state, owner) + (f", {ordinal} casualty" if ordinal else "")


def marker_name(state: State, marker: str, place: str | None) -> str:
    """A marker's name, with its place unless the name says so: 'Trap at the Barn'."""
    word = marker.removesuffix(f"-{place}")
    name = glossary(state.opening).name(word)
    for side, named in state.opening.rulebook.sides.items():
        if word.startswith(f"{side}-"):
            name = f"{named.name} {spaced(word.removeprefix(f'{side}-'))}"
    if place and name.lower() not in name_of(state, place).lower():
        name += f" at {name_of(state, place)}"
    return capital(name)


def marker_text(state: State, marker: str, value: Value, place: str | None) -> str:
    name = marker_name(state, marker, place)
    return name if value is True else f"{name}: {value_name(state, value)}"


def scored_for(state: State, reason: str, unit: str | None) -> str:
    """The reason for some points, with the unit that they were for if it is known and the reason leaves it out."""
    reason, about = reason.rstrip("."), state.anyone(unit)
    return f"{reason} ({unit_name(state, about)})" if about and about.name not in reason else reason


def phase_name(opening: ev.GameStarted, phase: str) -> str:
    return "Set-up" if phase == SETUP else opening.rulebook.phases.get(phase, phase)


def side_name(opening: ev.GameStarted, side: str) -> str:
    return opening.rulebook.sides[side].name if side in opening.rulebook.sides else side


def viewer_name(opening: ev.GameStarted, viewer: str) -> str:
    return opening.rulebook.sides[viewer].name if viewer in opening.rulebook.sides else "a spectator"


def rule_title(opening: ev.GameStarted, rule: str | None) -> str:
    return opening.rulebook.rules[rule].title if rule in opening.rulebook.rules else titled(rule or "umpire")


def status_name(opening: ev.GameStarted, status: str) -> str:
    return opening.rulebook.statuses[status].name if status in opening.rulebook.statuses else status


def fate_name(fate: str) -> str:
    return "left behind" if fate == "left" else spaced(fate)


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
        low, high = (word_name(state, row) for _, row in bands)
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


def traits_text(traits: Mapping[str, Value | list[str] | None], state: State | None = None) -> str:
    """A unit's traits for a roster: 'running, weapon: m60'. Given a state, in names: 'Running · Team Charlie 2'."""
    shown = {spaced(name): value for name, value in traits.items() if value and not is_bookkeeping(name)}
    if state:
        return " · ".join(capital(_trait(state, name, value)) for name, value in shown.items())
    return ", ".join(name if value is True else f"{name}: {spelled(value)}" for name, value in shown.items())


def _trait(state: State, name: str, value: Value | list[str]) -> str:
    """A number, or a numbered thing, reads as a title: 'black 4'. Anything else follows a colon."""
    if value is True:
        return name
    text = value_name(state, value)
    return f"{name} {capital(text)}" if text.split()[-1:] and text.split()[-1].isdigit() else f"{name}: {text}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def trail(names: Iterable[str]) -> str:
    """Names that lead from one to the next, such as the words of an order."""
    return " \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} ".join(names)


def with_full_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?", "”", '"')) else f"{text}."


def spaced(name: str) -> str:
    return name.lstrip("_").replace("-", " ").replace("_", " ")


def man_of(state: State, casualty: str, name: str, unit: str, men: int = 1) -> str:
    """A casualty in a sentence: 'a man of Red 1', and once it has lost another, 'the first man of Red 1'."""
    owner = state.anyone(unit)
    if owner is None or owner.name != name:
        return name
    name = unit_name(state, owner)
    many = owner.strength > 1 or owner.strength + sum(c.men for c in state.casualties.values() if c.unit == unit) > 1
    if not many or state.opening.rulebook.strength == "points":
        return name
    if men > 1:
        return f"a party of {men} from {name}"
    ordinal = _ordinal(state, casualty) if casualty in state.casualties else None
    return f"the {ordinal} man of {name}" if ordinal else f"a man of {name}"


def _ordinal(state: State, casualty: str) -> str | None:
    """Which of his unit's casualties this is, if it has had several."""
    stem, _, number = casualty.rpartition("-")
    if not number.isdecimal() or len(number) > 9 or (number == "1" and f"{stem}-2" not in state.casualties):
        return None
    k = int(number)
    if 0 < k <= len(_ORDINALS):
        return _ORDINALS[k - 1]
    return f"{k}{'th' if k % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(k % 10, 'th')}"
