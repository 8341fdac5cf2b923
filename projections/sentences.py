"""One event in a wargamer's words. Every sentence is made from the event and the state just before it."""

from collections.abc import Callable
from typing import Any

from hotwash.domain import events as ev
from hotwash.domain.appearance import MASK, look_marker
from hotwash.domain.model import is_bookkeeping
from hotwash.domain.state import Mark, State
from hotwash.projections.dice_text import dice_shown
from hotwash.projections.phrases import (
    attempt,
    capital,
    counted,
    drawing,
    fate_name,
    man_of,
    marker_name,
    marker_text,
    name_of,
    phase_name,
    rule_title,
    scored_for,
    spaced,
    status_name,
    terms,
    unit_name,
    value_name,
    with_full_stop,
    word_name,
)
from hotwash.projections.readings import reading_in_words
from hotwash.projections.rule_changes import changes_text


def sentence(event: ev.Event, state: State) -> str:
    return capital(_SENTENCES[event.type](event, state))


def _lower(text: str) -> str:
    return text if text[1:2].isupper() else text[:1].lower() + text[1:]


def _arrival(event: ev.WholeUnit, state: State, verb: str) -> str:
    strength = "" if event.strength == 1 else f" ({event.strength})"
    where = f"at {state.opening.map.name(event.place)}" if event.place else "off the map"
    return f"{unit_name(state, event)}{strength} {verb} {where}."


def _choice(event: ev.ChoiceMade, state: State) -> str:
    verb = "can only take" if event.by == ev.FORCED else "chooses"
    return f"{name_of(state, event.unit or event.side)} {verb} {word_name(state, event.choice)}."


def _roll(event: ev.DiceRolled, state: State) -> str:
    opening = attempt(state, event.rule, event.unit or event.side, event.against)
    return f"{opening}{terms(state, event)}: {dice_shown(state, event)}."


def _card(event: ev.CardDrawn, state: State) -> str:
    return f"{drawing(state, event.unit or event.side, event.deck)}: {word_name(state, event.card)}."


def _ruling(event: ev.RuleApplied, state: State) -> str:
    rule = state.opening.rulebook.rules.get(event.rule or "")
    text = event.text or (rule and rule.rows.get(event.result))
    return text or f"{rule_title(state.opening, event.rule)}: {word_name(state, event.result)}."


def _placed(event: ev.UnitPlaced, state: State) -> str:
    verb = "waits" if event.place is None else "appears" if state.turn else "starts"
    return _arrival(event, state, verb)


def _moved(event: ev.UnitMoved, state: State) -> str:
    who, board = name_of(state, event.unit), state.opening.map
    if event.place is None:
        return f"{who} {event.how or 'leaves the map'}."
    verb = event.how or (f"moves from {board.name(event.origin)} to" if event.origin else "comes on at")
    return f"{who} {verb} {board.name(event.place)}."


def _changed(event: ev.UnitChanged, state: State) -> str:
    unit, parts, notes, dropped = state.anyone(event.unit), [], [], []
    if event.strength is not None:
        parts.append(f"is {'down' if unit and event.strength < unit.strength else 'back up'} to {event.strength}")
    if event.name is not None:
        parts.append(f"is now called {event.name}")
    if event.side is not None:
        parts.append(f"belongs to {name_of(state, event.side)}")
    traits = event.traits or {}
    for trait, value in traits.items():
        if is_bookkeeping(trait) and (parts or not all(map(is_bookkeeping, traits))):
            continue
        if isinstance(value, bool) or (value is None and unit and unit.traits.get(trait) is True):
            parts.append(f"is {'now' if value else 'no longer'} {spaced(trait)}")
        elif value in (None, ()):
            dropped.append(f"{spaced(trait)}: none")
        else:
            notes.append(f"{spaced(trait)}: {value_name(state, value)}")
    return (
        ", ".join(
            [
                " ".join([name_of(state, event.unit), " and ".join(parts)]).strip(),
                *(notes if parts or notes else dropped),
            ]
        )
        + "."
    )


def _casualty(event: ev.CasualtyChanged, state: State) -> str:
    before, status = state.casualties.get(event.casualty), _lower(status_name(state.opening, event.status))
    who = man_of(state, event.casualty, event.name, event.unit, event.men)
    part = counted(event.men, "strength point") if state.opening.rulebook.strength == "points" and event.men else ""
    if before is None or (event.hit_by, event.weapon) != (before.hit_by, before.weapon):
        by = f" by {name_of(state, event.hit_by)}" if event.hit_by else ""
        weapon = f" ({word_name(state, event.weapon)})" if event.weapon else ""
        if not by and not weapon:
            return f"{who} has {part} {status}." if part else f"{who} is {status}."
        outcome = f": {part} {status}" if part else "" if status == "hit" else f": {status}"
        return f"{who} is hit{by}{weapon}{outcome}."
    who += f" ({part})" if part else ""
    parts = [f"is {status}"] if event.status != before.status else []
    if event.fate and event.fate != before.fate:
        parts.append(f"is {fate_name(event.fate)}")
    elif event.carrier and event.carrier != before.carrier:
        parts.append(f"is in the care of {name_of(state, event.carrier)}")
    elif event.place and event.place != before.place:
        parts.append(f"lies at {name_of(state, event.place)}")
    return f"{who} {' and '.join(parts) or f'is still {status}'}."


def _marker(event: ev.MarkerChanged, state: State) -> str:
    old = state.marked.get(event.marker)
    place = event.place or (old.place if old and event.value is None else None)
    if look_marker(event.marker) in state.markers:
        return _mask(event, old, state)
    if event.value is None:
        return f"{marker_name(state, event.marker, place)} is removed."
    return f"{marker_text(state, event.marker, event.value, place)}."


def _mask(event: ev.MarkerChanged, old: Mark | None, state: State) -> str:
    """What the other sides see of a masked piece."""
    was, now = (name_of(state, mark.place if mark else None) for mark in (old, event))
    if old and event.value is None:
        return f"{old.value} is removed from {was}."
    return f"{event.value} moves from {was} to {now}." if old and was != now else f"{event.value} is at {now}."


def _points(event: ev.PointsScored, state: State) -> str:
    total = state.vp.get(event.side, 0) + event.points
    return (
        f"{scored_for(state, event.reason, event.unit)}: {event.points:+} to {name_of(state, event.side)}, now {total}."
    )


def edit_text(event: ev.UmpireEdited, state: State) -> str:
    """The umpire's words as a command in names: 'give Red 50 points'."""

    def named(word: str) -> str:
        key, sign, value = word.partition("=")
        return f"{spaced(key)}: {value if key == 'name' else named(value)}" if sign else word_name(state, word)

    match [spaced(" ".join(event.words[:1])), *map(named, event.words[1:])]:
        case ["move", unit, place]:
            return f"move {unit} to {place}"
        case ["points", side, _]:
            points = event.words[-1].removeprefix("+")
            noun = "point" if points.lstrip("-") == "1" else "points"
            return f"take {points[1:]} {noun} from {side}" if points[:1] == "-" else f"give {side} {points} {noun}"
        case ["allow", unit, "none"]:
            return f"withdraw what {unit} was allowed"
        case ["allow", unit, target]:
            return f"allow {unit} to reach {target}"
        case ["place", unit, side, kind, place, *strength]:
            return f"place {capital(unit)} ({', '.join([side, kind, *(f'strength {n}' for n in strength)])}) at {place}"
        case ["marker", marker, value, *place]:
            return " at ".join([f"set the marker {capital(marker)} to {value}", *place])
        case ["casualty", who, status, *rest]:
            return ", ".join([f"record {who} as {status}", *rest])
        case words:
            return f"{words[0]} {', '.join(words[1:])}".rstrip()


def _imported(event: ev.StepImported, _: State) -> str:
    whose = f", by {event.player}" if event.player else ""
    return f"Step {event.step} of {event.file}{whose}." if event.step else f"The file {event.file} begins{whose}."


def _extended(event: ev.RulebookExtended, _: State) -> str:
    names = [*(side.name for side in event.sides.values()), *event.phases.values()]
    return f"New to this game: {', '.join([*names, *(rule.title for rule in event.rules.values())])}."


def _step(event: ev.StepEnded, _: State) -> str:
    return {
        None: "The step ends.",
        "umpire": "The umpire's edit cuts the step short.",
        "rules-changed": "The rules have changed since this step began. It stands as logged, and play goes on.",
    }[event.closed]


def is_minor(event: ev.Event, state: State) -> bool:
    """Whether an event is the rules' own bookkeeping, or says nothing new, so that the story leaves it out."""
    match event:
        case ev.UnitChanged(strength=None | 0, name=None, side=None):
            return all(value is None or is_bookkeeping(trait) for trait, value in (event.traits or {}).items())
        case ev.CasualtyChanged(place=None, carrier=None) if before := state.casualties.get(event.casualty):
            return (before.status, before.fate, before.hit_by) == (event.status, event.fate, event.hit_by)
        case ev.MarkerChanged() if look_marker(event.marker) in state.markers:
            return any(unit.traits.get(MASK) == event.marker for unit in (*state.units.values(), *state.gone.values()))
        case ev.MarkerChanged():
            return is_bookkeeping(event.marker)
        case ev.RuleApplied():
            return is_bookkeeping(event.result)
        case ev.StepEnded():
            return event.closed is None
        case ev.StepImported():
            return event.step > 0
    return isinstance(event, ev.DiceKeyed | ev.PhaseEnded | ev.RulebookExtended)


_SENTENCES: dict[str, Callable[[Any, State], str]] = {
    "game_started": lambda e, s: f"{e.title} begins.",
    "dice_keyed": lambda e, s: "The engine's dice are given a new key.",
    "reading_changed": lambda e, s: (
        f"From here on, play follows {reading_in_words(s.opening, e.reading, e.value)} ({e.author}: {e.reason})."
    ),
    "rules_changed": lambda e, s: (
        f"The rules change. From here on, {changes_text(e.changes, s.opening)} ({e.author}: {e.reason})."
    ),
    "umpire_edited": lambda e, s: f"Umpire: {edit_text(e, s)} ({e.author}: {e.reason}).",
    "step_imported": _imported,
    "rulebook_extended": _extended,
    "turn_started": lambda e, s: f"Turn {e.turn}",
    "phase_started": lambda e, s: phase_name(s.opening, e.phase),
    "phase_ended": lambda e, s: "The phase ends.",
    "step_ended": _step,
    "game_ended": lambda e, s: f"The game ends. {with_full_stop(e.result)}",
    "choice_made": _choice,
    "dice_rolled": _roll,
    "card_drawn": _card,
    "rule_applied": _ruling,
    "unit_placed": _placed,
    "unit_revealed": lambda e, s: _arrival(e, s, "is revealed"),
    "unit_concealed": lambda e, s: f"{name_of(s, e.unit)} drops out of sight.",
    "unit_moved": _moved,
    "unit_changed": _changed,
    "unit_removed": lambda e, s: f"{name_of(s, e.unit)} is {spaced(e.fate)}.",
    "casualty_changed": _casualty,
    "marker_changed": _marker,
    "points_scored": _points,
}
