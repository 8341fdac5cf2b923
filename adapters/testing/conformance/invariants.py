"""What must hold of any game, whatever its rules."""

import re
from collections import Counter
from collections.abc import Sequence

from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.questions import Choice, Question
from hotwash.domain.model import WORD, sees
from hotwash.domain.state import State
from hotwash.projections.views import opening_of, walk


class Inspecting(Automatic):
    """Bots that also check the manners of every question put to them."""

    last_forced: str | None = None

    def forced(self, word: str) -> None:
        self.last_forced = word

    def chance(self, question: Question, state: State) -> tuple[str | None, object]:
        options = getattr(question, "options", [])
        assert self.last_forced not in options, f"{self.last_forced} was forced, then offered by {question}"
        self.last_forced = None
        assert all(re.fullmatch(WORD, option) for option in options), f"not single words: {question}"
        if isinstance(question, Choice):
            assert isinstance(options, list | tuple), f"options have no stable order: {question}"
            assert len(set(options)) == len(options), f"an option is offered twice: {question}"
            assert question.default is None or question.default in options
            assert state.turn or question.default, f"a set-up choice has no default: {question}"
            assert sees(question.side, question.seen_by), f"a side cannot see its own question: {question}"
            assert not state.opening.rulebook.sides[question.side].automatic, f"nobody plays {question.side}"
            rules = state.opening.rulebook.rules
            for word in question.hints or ():
                objection = question.why_not(word) if question.why_not and word not in options else None
                assert not objection or objection.rule in rules, f"the rulebook has no such rule: {objection}"
            hidden = [o for o in options if o in state.units and not sees(question.side, state.units[o].seen_by)]
            assert not hidden, f"{question.side} is offered units that it cannot see: {hidden}"
        return super().chance(question, state)


def check_vocabulary(events: Sequence[ev.Event]) -> None:
    """Events cite real rules, rows, places and statuses, and each cause comes before its effect."""
    book, places = opening_of(events).rulebook, opening_of(events).map.places
    keys = Counter[str | None]()
    for n, event in enumerate(events, 1):
        assert event.cause is None or 0 < event.cause < n, (n, event)
        assert event.rule is None or event.rule in book.rules, f"event {n} cites no known rule: {event!r}"
        place = getattr(event, "place", None)
        assert place is None or place in places, f"event {n} names no known place: {event!r}"
        if (
            event.type.startswith(("unit_", "casualty_", "points_"))
            and events[(event.cause or 1) - 1].type != "umpire_edited"
        ):
            assert event.rule, f"event {n} cites no rule: {event!r}"
        if event.type == "casualty_changed":
            assert event.status in book.statuses, f"event {n} has no known status: {event!r}"
        if event.type == "rule_applied" and (rows := book.rules[event.rule or ""].rows):
            assert event.text or event.result in rows, f"event {n} has neither a row nor a text: {event!r}"
        if isinstance(event, ev.Answer):
            keys[event.key] += 1
    assert max(keys.values(), default=1) == 1, f"a question key came twice: {keys.most_common(1)}"


def check_men_conserved(events: Sequence[ev.Event]) -> None:
    """After each step, all who came in are in a unit, left with one, or are held by a casualty record."""
    present = Counter[str]()
    for n, event, state in walk(events):
        if event.type == "unit_placed":
            present[event.side] += event.strength
        elif event.type == "unit_removed":
            present[state.gone[event.unit].side] -= state.gone[event.unit].strength
        elif event.type == "unit_changed":
            assert state.units[event.unit].strength >= 0, (n, event)
        elif event.type == "step_ended":
            counted = dict.fromkeys(present, 0)
            for unit in state.units.values():
                counted[unit.side] += unit.strength
            for casualty in state.casualties.values():
                counted[casualty.side] += casualty.men
            assert counted == dict(present), f"after event {n} the strengths come to {counted}, not {dict(present)}"


def check_views(events: Sequence[ev.Event]) -> None:
    """A side's fold of what it saw is the umpire's state less the secrets, and no event names an unseen unit."""
    every_unit = {event.unit for event in events if event.type == "unit_placed"}
    for side in opening_of(events).rulebook.sides:
        master, met = walk(events), set[str]()
        for n, event, view in walk(events, side):
            truth = next(state for number, _, state in master if number == n)
            met.update(view.units)
            named = {getattr(event, field, None) for field in ("unit", "against", "hit_by", "carrier")}
            if event.type == "choice_made" and truth.anyone(event.choice):
                named.add(event.choice)
            assert not (named & every_unit) - met, f"event {n} shows {side} a unit that it has not seen: {event!r}"
            if event.type == "step_ended":
                assert view == truth.view(side), f"{side}'s view is wrong after event {n}"
