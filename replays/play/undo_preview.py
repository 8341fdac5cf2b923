"""What an undo would take back, found before anything is written."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias, TypedDict

from hotwash.domain import events as ev
from hotwash.domain.errors import Refused
from hotwash.domain.model import sees
from hotwash.domain.state import State
from hotwash.projections.narrative import EventText, narrate, story
from hotwash.projections.orders import Order, orders
from hotwash.projections.phrases import attempt, side_name, word_name
from hotwash.projections.readings import reading_in_words
from hotwash.projections.rule_changes import changes_text
from hotwash.projections.sentences import edit_text
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import question_id
from hotwash.replays.play.words import faces_word

What: TypeAlias = Literal["order", "die", "last", "action"]
"""The last order, edit or reading that a person chose; the last typed roll or card; or whichever of those is later.

An `action` is all that a unit was told in the step of the last order, where a roll has split that into several orders.
"""


class UndoPreview(TypedDict):
    what: Literal["order", "die", "action"]
    n: int
    """The first event that would be taken back."""
    words: str
    text: str
    """The same in names, to follow "Take back": `the order “Chalk 2 Alpha: move”`."""
    also: list[EventText]
    """The story of all that would go with it, as far as the viewer knows it."""
    rolls: int
    """How many rolls and draws that story has, besides a die that is itself taken back."""
    needs_reason: bool
    """False for a mere misclick: nothing has been rolled or revealed since."""
    expect: str
    """Give this to `undo`, which is then refused if the game has moved on."""


class Target(NamedTuple):
    """An order or a die, by its first event."""

    n: int
    words: str


def preview_undo(log: GameLog, line: Line, what: What = "order", side: str | None = None) -> UndoPreview:
    """Say what `branching.undo` would take back. It is refused if there is nothing, or if it is not the side's own."""
    n, words = target(line, what, side)
    event, before = line.events[n - 1], line.state(n - 1, side)
    text = describe(line.events, side, before) + (", and all that came of it" if what == "action" else "")
    later = [passage for passage in story(narrate(line.events, side, before)) if passage.first.n > n]
    shown = [passage for passage in later if not isinstance(passage.first.event, ev.TurnStarted | ev.PhaseStarted)]
    return {
        "what": "action" if what == "action" else "die" if _is_typed(event) else "order",
        "n": n,
        "words": words,
        "text": text,
        "also": [{"n": passage.first.n, "text": passage.text} for passage in shown],
        "rolls": sum(isinstance(e, ev.DiceRolled | ev.CardDrawn) and sees(side, e.seen_by) for e in line.events[n:]),
        "needs_reason": reason_needed(line, n) is not None,
        "expect": question_id(log, line),
    }


def target(line: Line, what: What, side: str | None) -> Target:
    order, die = _last_by_a_person(line), _last_typed(line)
    last = max(filter(None, (order, die)), default=None)
    found = {"order": order, "die": die, "last": last, "action": order and _start_of_action(line, order)}[what]
    if found is None and order and what == "action":
        raise Refused("The last order is not the rest of an earlier one, so take back just that order.")
    if found is None and what == "die":
        raise Refused(
            f"No die has been typed in on {line.name}, so there is none to take back. "
            "The engine's rolls go back with the order that led to them."
        )
    if found is None:
        raise Refused(
            f"No person has given an order on {line.name}, so there is nothing to undo. `branch` goes anywhere."
        )
    if side:
        first, *later = line.events[found.n - 1 :]
        sides = line.opening.rulebook.sides
        name, whose = side_name(line.opening, side), getattr(first, "side", "")
        # People throw the dice of a side that the rules play, so any of them may have misread one.
        thrown_for_rules = found == die and whose in sides and sides[whose].automatic
        if isinstance(first, ev.Intervention) and sees(side, first.seen_by):
            raise Refused("The last thing done was an edit or a change of reading. Only the umpire can take that back.")
        if not (whose == side or thrown_for_rules) or not sees(side, first.seen_by):
            last_done = "die was not typed in for" if what == "die" else "order was not given by"
            raise Refused(f"The last {last_done} {name}, and a side can take back only its own. Ask the umpire.")
        if found != order and any(_is_anothers(event, side) for event in later):
            since = "that die" if found == die else "that order"
            raise Refused(f"Someone else has played since {since}, so {name} cannot take it back. Ask the umpire.")
    return found


def reason_needed(line: Line, n: int) -> str | None:
    """Why an undo from event `n` on must give a reason, if it must."""
    if isinstance(line.events[n - 1], ev.ReadingChanged):
        return "takes back a reading"
    if isinstance(line.events[n - 1], ev.RulesChanged):
        return "takes back a change of rules"
    if _is_typed(line.events[n - 1]):
        return "takes back a roll or a draw"
    passed = [e for e in line.events[n:] if isinstance(e, ev.DiceRolled | ev.CardDrawn | ev.UnitRevealed)]
    if not passed:
        return None
    return "goes back past " + (
        "a reveal" if all(isinstance(e, ev.UnitRevealed) for e in passed) else "a roll or a draw"
    )


def describe(events: Sequence[ev.Event], side: str | None, before: State) -> str:
    """What begins just after a side's view `before`, in names."""
    match event := events[before.n]:
        case ev.DiceRolled():
            aim = attempt(before, event.rule or "", event.unit or event.side, event.against)
            return f"the roll of {' '.join(map(str, event.faces))} ({aim})"
        case ev.CardDrawn():
            return f"the draw of {word_name(before, event.card)}"
        case ev.ChoiceMade():
            return f"the order “{next(story(narrate(events, side, before))).text.removesuffix('.')}”"
        case ev.UmpireEdited():
            return f"the edit “{edit_text(event, before)}”"
        case ev.ReadingChanged():
            return reading_in_words(before.opening, event.reading, event.value)
        case ev.RulesChanged():
            return f"the change of rules: {changes_text(event.changes, before.opening)}"
    return "the set-up"


def _is_typed(event: ev.Event) -> bool:
    return getattr(event, "source", None) == "typed"


def _is_anothers(event: ev.Event, side: str) -> bool:
    chosen = isinstance(event, ev.ChoiceMade) and event.by == ev.PERSON and event.side != side
    return chosen or isinstance(event, ev.Intervention)


def _last_typed(line: Line) -> Target | None:
    for n in range(len(line), 0, -1):
        if isinstance(event := line.events[n - 1], ev.DiceRolled | ev.CardDrawn) and event.source == "typed":
            return Target(n, faces_word(event) if isinstance(event, ev.DiceRolled) else event.card)
    return None


def _last_by_a_person(line: Line) -> Target | None:
    stop = len(line)
    while stop > 1:
        start = line.step_start(stop - 1)
        step = list(enumerate(line.events[start:stop], start + 1))
        found: list[tuple[int, str]] = [*filter(None, map(_persons_part, orders(step)))]
        found += [(n, "umpire " + " ".join(e.words)) for n, e in step if isinstance(e, ev.UmpireEdited)]
        found += [(n, f"{e.reading}={e.value}") for n, e in step if isinstance(e, ev.ReadingChanged)]
        found += [(n, changes_text(e.changes)) for n, e in step if isinstance(e, ev.RulesChanged)]
        if found:
            return Target(*max(found))
        stop = start
    return None


def _start_of_action(line: Line, last: Target) -> Target | None:
    """The first order that a person gave the same unit in the same step, if that is an earlier one."""
    choice, start = line.events[last.n - 1], line.step_start(last.n - 1)
    if not (isinstance(choice, ev.ChoiceMade) and choice.unit):
        return None
    earlier = (
        _persons_part(order)
        for order in orders(enumerate(line.events[start : last.n - 1], start + 1))
        if order.side == choice.side and any(choice.unit in (said.unit, said.choice) for _, said in order.choices)
    )
    return next(filter(None, earlier), None)


def _persons_part(order: Order) -> Target | None:
    return next((Target(n, order.words) for n, choice in order.choices if choice.by == ev.PERSON), None)
