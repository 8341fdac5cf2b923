"""One unit's part in a plan: the word that it gives to a question, and whether the unit can obey at all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import dist, inf
from typing import NamedTuple

from hotwash.domain import events as ev
from hotwash.domain.engine.questions import Answers, Choice, Question, Roll
from hotwash.domain.errors import quoted
from hotwash.domain.state import State, Unit
from hotwash.replays.play import names
from hotwash.replays.play.draft import Draft, OneAnswer
from hotwash.replays.play.words import may_answer


class CannotObey(Exception):
    """The message is a sentence that says why."""


def kind(asked: Choice | ev.ChoiceMade) -> str:
    return f"{asked.side}/{asked.rule}/{asked.topic}"


@dataclass
class PlannedOrder:
    """`opening` gives the answer to each `kind` of question up to the one that picks the unit, until it is picked."""

    unit: str
    opening: dict[str, str]
    words: list[str]
    """What the unit is still to say. Each is an option, or a name."""

    def copy(self) -> "PlannedOrder":
        return replace(self, opening=dict(self.opening), words=list(self.words))

    def word_for(self, question: Choice, view: State) -> str | None:
        """This order's answer, or None if the question is not its own. Raises `CannotObey`."""
        if self.opening:
            word = self.opening.get(kind(question))
        elif self.words and question.unit == self.unit:
            word = self._option(question, view) or self._nearest(question, view) or self._meant(view)
        else:
            return self._option(question, view) if self.words and not question.unit else None
        if word is None or question.allows(word):
            return word
        objection = question.why_not(word) if question.why_not else None
        if objection:
            raise CannotObey(names.in_names(view, objection.reason))
        raise CannotObey("Not among those who can act now.") if self.opening else _not_open(view, word)

    def follow(self, choice: ev.ChoiceMade, view: State) -> None:
        """Strike out what a logged choice has said, whoever made it."""
        if self.opening:
            if choice.choice == self.unit == self.opening.get(kind(choice)):
                self.opening = {}
        elif self.words and choice.unit in (self.unit, None):
            arrives = choice.unit and choice.choice in view.opening.map.places and self.destination(view)
            if arrives or choice.choice in (self.words[0], self._meant(view)):
                del self.words[0]
            elif spelt := names.option_spelt([choice.choice], self.words):
                del self.words[: spelt.length]

    def destination(self, view: State) -> str | None:
        """The place that it is to go to, once that is all that is left to say."""
        named = names.find(view, self.words, units=False) if len(self.words) == 1 and not self.opening else None
        return named.ids[0] if named and len(named.ids) == 1 else None

    def _meant(self, view: State) -> str:
        named = names.find(view, self.words[:1])
        return named.ids[0] if named and len(named.ids) == 1 else self.words[0]

    def _option(self, question: Choice, view: State) -> str | None:
        if word := next(filter(question.allows, (self.words[0], self._meant(view))), None):
            return word
        spelt = names.option_spelt(question.options, self.words)
        return spelt.ids[0] if spelt else None

    def _nearest(self, question: Choice, view: State) -> str | None:
        goal, unit = self.destination(view), view.units.get(self.unit)
        places = [option for option in question.options if option in view.opening.map.places]
        return nearest(view, unit, goal, places) if goal and places and unit else None


def remoteness(view: State, place: str | None, goal: str) -> tuple[float, float]:
    """The steps from a place to a goal, and then the distance as the crow flies."""
    board = view.opening.map
    if place is None:
        return inf, inf
    return board.distances(goal).get(place, inf), dist(board.places[place].at, board.places[goal].at)


def nearest(view: State, unit: Unit, goal: str, places: Sequence[str]) -> str:
    """The place that is fewest steps from the goal. Raises `CannotObey` if none is nearer than the unit is now."""
    best = min(places, key=lambda place: remoteness(view, place, goal))
    if remoteness(view, best, goal) >= remoteness(view, unit.place, goal):
        name = view.opening.map.name(goal)
        raise CannotObey("Already there." if unit.place == goal else f"No move leads nearer to {name}.")
    return best


class Rehearsal(NamedTuple):
    """Where an order stops when it is tried: at its first roll, or at a question that it has no word for."""

    draft: Draft
    question: Question | None
    """None if the unit's step is over, or if something has been revealed."""
    words_left: bool = False


def rehearse(draft: Draft, order: PlannedOrder, side: str | None) -> Rehearsal:
    """Try an order without rolling anything. Raises `CannotObey`, but never because of what is hidden."""
    order, progress, short_of = order.copy(), draft.play(Answers()), None
    for _ in range(len(order.opening) + len(order.words)):
        draft, question = draft.after(progress.events), progress.question
        if not isinstance(question, Choice) or not may_answer(side, question):
            return _stopped(Rehearsal(draft, question), order, progress.state.view(side) if side else progress.state)
        view = progress.state.view(question.side)
        goal, word = order.destination(view), order.word_for(question, view)
        if word is None:
            return Rehearsal(draft, question)
        if goal and word in view.opening.map.places and word != goal:
            short_of = goal
        progress = draft.play(OneAnswer(word))
        for event in progress.events:
            if isinstance(event, ev.UnitRevealed) or event.seen_by not in (None, question.seen_by):
                return Rehearsal(draft, None)
            if isinstance(event, ev.ChoiceMade):
                _check_forced(event, order, view)
                order.follow(event, view)
            elif isinstance(event, ev.UnitMoved) and event.unit == order.unit:
                short_of = None
            elif isinstance(event, ev.StepEnded):
                # Only a move may fall short: the place next to a target is no target.
                if short_of:
                    raise _not_open(view, short_of)
                return _stopped(Rehearsal(draft, None), order, view)
    return Rehearsal(draft.after(progress.events), progress.question)


def destination_follows(draft: Draft, question: Question | None) -> bool:
    """Whether this is a roll for a unit's order, after which it may be asked where it goes."""
    ordered = next((event for event in reversed(draft.events) if not isinstance(event, _BOOKKEEPING)), None)
    if not (isinstance(question, Roll) and question.unit and isinstance(ordered, ev.ChoiceMade)):
        return False
    if question.unit not in (ordered.unit, ordered.choice):
        return False
    for faces in ((1,) * question.count, question.sizes):
        ahead = draft.play(OneAnswer(faces))
        asked, places = ahead.question, ahead.state.opening.map.places
        if any(isinstance(event, ev.StepEnded) for event in ahead.events):
            continue
        if isinstance(asked, Choice) and asked.unit == question.unit and any(o in places for o in asked.options):
            return True
    return False


_BOOKKEEPING = ev.UnitChanged | ev.MarkerChanged | ev.DiceKeyed


def _not_open(view: State, word: str) -> CannotObey:
    return CannotObey(f"{quoted(names.spelt_out(view, word))} is not among the choices.")


def _check_forced(choice: ev.ChoiceMade, order: PlannedOrder, view: State) -> None:
    """A unit that has only one target is not asked for it, and must not take that in place of the one it was given."""
    if choice.by == ev.FORCED and choice.unit == order.unit and choice.choice in view.units and order.words:
        named = names.find(view, order.words[:1])
        if named and choice.choice not in named.ids:
            raise CannotObey(f"The only choice is {names.name_of(view, choice.choice)}.")


def _stopped(stop: Rehearsal, order: PlannedOrder, view: State) -> Rehearsal:
    """Only a destination may be left over."""
    if order.words and not order.opening:
        if not (order.destination(view) and destination_follows(stop.draft, stop.question)):
            raise _not_open(view, order.words[0])
        if (unit := view.units.get(order.unit)) and unit.place == order.destination(view):
            raise CannotObey("Already there.")
    return stop._replace(words_left=bool(order.words))
