"""What may come next in an order that is being put together for a unit or a group. Nothing is rolled or written."""

from collections.abc import Sequence
from typing import TypedDict

from hotwash.domain.engine.questions import Answers, Choice
from hotwash.domain.events import FORCED, ChoiceMade
from hotwash.replays.log.lines import Line
from hotwash.replays.play.draft import Draft, OneAnswer
from hotwash.replays.play.groups import groups_on_offer
from hotwash.replays.play.planned_orders import CannotObey, PlannedOrder, destination_follows, kind, rehearse
from hotwash.replays.play.words import may_answer


class Offer(TypedDict):
    """With no `options` and no `destination`, the order is whole."""

    units: list[str]
    """The units that can obey the order so far."""
    options: dict[str, list[str]]
    """Each word that may come next, with the units that it is open to."""
    hints: dict[str, str]
    destination: bool
    """Whether any place of the map may come next: a roll will decide how far towards it each unit gets."""


def offer(line: Line, words: Sequence[str], side: str | None = None, n: int | None = None) -> Offer:
    """What may follow these ids at the open question, or after event `n`: `["chalk-4", "move"]` takes a destination.

    One of the words is a group from `groups_on_offer`, or a unit. With no words, it says whether the open question is a
    roll whose destination may be given ahead.
    """
    found: Offer = {"units": [], "options": {}, "hints": {}, "destination": False}
    draft = Draft.at(line, n)
    ahead = draft.play(Answers())
    for k, word in enumerate(words):
        draft, question = draft.after(ahead.events), ahead.question
        if not isinstance(question, Choice) or not may_answer(side, question):
            return found
        groups = {group["id"]: group["units"] for group in groups_on_offer(question, ahead.state)}
        if word in groups or (word in question.options and word in ahead.state.units and not question.unit):
            for unit in groups.get(word, [word]):
                _add(found, draft, PlannedOrder(unit, {kind(question): unit}, list(words[k + 1 :])), side)
            return found
        ahead = draft.play(OneAnswer(word))
    if ahead.question and may_answer(side, ahead.question):
        found["destination"] = destination_follows(draft.after(ahead.events), ahead.question)
    return found


def _add(found: Offer, draft: Draft, order: PlannedOrder, side: str | None) -> None:
    try:
        stop = rehearse(draft, order, side)
    except CannotObey:
        return
    found["units"].append(order.unit)
    question = stop.question
    if question is None or not may_answer(side, question) or stop.words_left:
        return
    if isinstance(question, Choice) and kind(question) in order.opening:
        return
    if isinstance(question, Choice) and question.unit in (order.unit, None):
        for word in question.options:
            found["options"].setdefault(word, []).append(order.unit)
        found["hints"] |= {word: hint for word, hint in (question.hints or {}).items() if word in question.options}
    elif destination_follows(stop.draft, question):
        found["destination"] = True
    else:
        # A unit with one target is not asked for it, yet its group must be able to name that target.
        last = stop.draft.events[-1] if stop.draft.events else None
        if isinstance(last, ChoiceMade) and last.by == FORCED and last.choice not in (order.unit, *order.words):
            found["options"].setdefault(last.choice, []).append(order.unit)
