"""A person who answers from a seat: which questions are theirs, and their name on what they answer."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from hotwash.domain import events as ev
from hotwash.domain.engine.questions import Choice, Question
from hotwash.domain.errors import Illegal
from hotwash.domain.state import State, Unit
from hotwash.replays.play.groups import stems
from hotwash.replays.play.words import may_answer


class NotYours(Illegal):
    """An answer that the rules allow, and that is not this person's to give."""


@dataclass(frozen=True)
class Player:
    """With no `side`, the umpire. `units` has ids and the stems of groups; with None, the whole side is theirs."""

    name: str
    side: str | None = None
    units: tuple[str, ...] | None = None

    def commands(self, unit: Unit) -> bool:
        if self.side != unit.side:
            return self.side is None
        return self.units is None or not {unit.id, *stems(unit)}.isdisjoint(self.units)

    def is_asked(self, question: Question, state: State, bots: Collection[str] = ()) -> bool:
        """Whether they may answer. Anyone may throw the dice of a side that the rules or one of the `bots` play."""
        if self.side is None:
            return True
        if not may_answer(self.side, question):
            return False
        if question.side != self.side:
            return isinstance(question, Choice) or question.side in bots or not _is_peoples(state, question.side)
        if unit := state.anyone(question.unit):
            return unit.side != self.side or self.commands(unit)
        if isinstance(question, Choice) and question.about and self.units is not None:
            return question.about in self.units
        offered = units_offered(question, state)
        return not offered or any(map(self.commands, offered))

    def check_choice(self, question: Choice, word: str, state: State) -> None:
        if self.side is None:
            return
        if not self.is_asked(question, state):
            raise NotYours("That question is for another player.")
        offered, unit = units_offered(question, state), state.units.get(word)
        # An entry that anyone may begin goes on to name whom it is for.
        names_its_subject = question.anyone and question.topic in ("unit", "side")
        if unit and (unit in offered or names_its_subject):
            if _is_peoples(state, unit.side) and not self.commands(unit):
                raise NotYours(f"{unit.name} takes its orders from another player.")
        elif names_its_subject and word != self.side and _is_peoples(state, word):
            raise NotYours(f"That is for {state.opening.rulebook.sides[word].name} to enter.")
        elif word == declining_word(question, state) and not all(map(self.commands, offered)):
            raise NotYours("That would answer for other players too. Give it by itself, and it will wait for them.")

    def signed(self, events: Iterable[ev.Event]) -> list[ev.Event]:
        """New events, with this name on each choice that a person made and each roll that one typed."""
        return [event.model_copy(update={"player": self.name}) if _is_persons(event) else event for event in events]


def units_offered(question: Question, state: State) -> list[Unit]:
    """The units of its own among which a side is asked to pick."""
    if not isinstance(question, Choice) or question.unit or question.anyone:
        return []
    return [unit for word in question.options if (unit := state.units.get(word)) and unit.side == question.side]


def declining_word(question: Question, state: State) -> str | None:
    """The one option, such as `done`, by which a side picks none of its units."""
    if not (isinstance(question, Choice) and units_offered(question, state)):
        return None
    others = [word for word in question.options if word not in state.units]
    return others[0] if len(others) == 1 else None


def _is_peoples(state: State, side: str) -> bool:
    about = state.opening.rulebook.sides.get(side)
    return about is not None and not about.automatic


def _is_persons(event: ev.Event) -> bool:
    if isinstance(event, ev.ChoiceMade):
        return event.by == ev.PERSON
    return isinstance(event, ev.DiceRolled) and event.source == "typed"
