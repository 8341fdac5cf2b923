"""The story of a game: a sentence for each event, and those sentences grouped into passages."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypedDict

from hotwash.domain import events as ev
from hotwash.domain.state import State
from hotwash.projections.orders import continues
from hotwash.projections.phrases import capital, name_of, word_name
from hotwash.projections.sentences import is_minor, sentence
from hotwash.projections.views import opening_of, seen


class NarratedEvent(NamedTuple):
    """An event with its number, turn, phase and sentence. The story leaves out those that are `minor`."""

    n: int
    turn: int
    phase: str
    event: ev.Event
    text: str
    minor: bool
    speaker: str
    word: str
    """For a choice: who chose, and what, by name."""


class Passage(NamedTuple):
    """A line of the story. It covers a whole order, a roll with its result, or one other event."""

    text: str
    told: tuple[NarratedEvent, ...]

    @property
    def first(self) -> NarratedEvent:
        return self.told[0]


class EventText(TypedDict):
    """An event's number, and a sentence about it."""

    n: int
    text: str


def narrate(
    events: Sequence[ev.Event], side: str | None = None, start: State | None = None, stop: int | None = None
) -> Iterator[NarratedEvent]:
    """Each event that a side may see: from the beginning, or after that side's view `start`, up to number `stop`."""
    state = start.copy() if start else State.start(opening_of(events), side)
    for n, event in seen(events, side, start.n if start else 0, stop):
        text, minor, speaker, word = sentence(event, state), is_minor(event, state), "", ""
        if isinstance(event, ev.ChoiceMade):
            speaker, word = name_of(state, event.unit or event.side), word_name(state, event.choice)
        state.n = n - 1
        state.apply(event)
        yield NarratedEvent(n, state.turn, state.phase, event, text, minor, speaker, word)


def story(narrated: Iterable[NarratedEvent]) -> Iterator[Passage]:
    run: list[NarratedEvent] = []
    for told in narrated:
        if run and not _continues_passage(run[-1], told):
            yield _passage(run)
            run = []
        if not told.minor:
            run.append(told)
    if run:
        yield _passage(run)


def _continues_passage(last: NarratedEvent, told: NarratedEvent) -> bool:
    match last.event, told.event:
        case ev.ChoiceMade() as earlier, ev.ChoiceMade() as choice:
            return continues(earlier, choice)
        case ev.ChoiceMade(unit=None) as choice, ev.UnitPlaced(cause=cause) as placed:
            # A choice made for a unit that is not on the table yet cannot name it.
            return cause == last.n and not told.turn and choice.side == placed.side and choice.choice != placed.unit
        case ev.DiceRolled(), ev.RuleApplied(cause=cause):
            return cause == last.n
        case ev.RuleApplied(text=str(), unit=unit), ev.UnitChanged(strength=None, name=None) as changed:
            return (changed.cause, changed.unit) == (last.n, unit)
        case ev.UnitConcealed(unit=unit), ev.UnitChanged(traits={"masked": True} | {"hidden": True}) as changed:
            return changed.unit == unit
        case ev.UnitPlaced(unit=unit), ev.UnitRevealed() as revealed:
            return revealed.unit == unit
    return isinstance(told.event, ev.DiceKeyed)


def _passage(run: list[NarratedEvent]) -> Passage:
    first = run[0]
    if isinstance(first.event, ev.ChoiceMade) and (results := [t for t in run if t.event.type != "choice_made"]):
        words = [told.word for told in run if told.word]
        return Passage(f"{capital(first.speaker)} chooses {', '.join(words)}: {results[-1].text}", tuple(run))
    if isinstance(first.event, ev.ChoiceMade):
        speaker = run[-1].speaker
        words = [told.word for told in run if not _only_names(told, run[-1])]
        return Passage(f"{capital(speaker)}: {', '.join(words)}.", tuple(run))
    if isinstance(run[-1].event, ev.UnitRevealed):
        return Passage(run[-1].text, tuple(run))
    # A ruling's own sentence has already said what it changes.
    said = [told for told in run if told is first or not isinstance(told.event, ev.UnitChanged)]
    if run[1:] and _only_repeats_the_total(first.event, run[1]):
        return Passage(first.text, tuple(run))
    return Passage(" ".join(told.text for told in said), tuple(run))


def _only_names(told: NarratedEvent, last: NarratedEvent) -> bool:
    """Whether a word of an order just picks the unit or side that the order is for."""
    subject = getattr(last.event, "unit", None) or getattr(last.event, "side", None)
    return told is not last and getattr(told.event, "choice", None) == subject


def _only_repeats_the_total(roll: ev.Event, told: NarratedEvent) -> bool:
    plain_total = isinstance(roll, ev.DiceRolled) and roll.read != "successes" and not roll.bands
    return plain_total and isinstance(told.event, ev.RuleApplied) and told.text.endswith(f": {told.event.result}.")
