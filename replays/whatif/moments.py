"""A played game cut into moments, each of which holds one order, one roll or draw, or the umpire's edits."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from hotwash.domain import events as ev
from hotwash.domain.bots import Automatic
from hotwash.domain.questions import Choice, Question
from hotwash.domain.state import State
from hotwash.projections.narrative import Told, narrate, story
from hotwash.projections.orders import orders
from hotwash.projections.views import seen
from hotwash.replays.lines import Line
from hotwash.replays.playing import is_foregone, look_ahead
from hotwash.replays.whatif.starts import first_secret

Kind: TypeAlias = Literal["choices", "dice", "umpire"]

WHIMS = 3
"""An order is the bot's own if the bot gives it every time in this many."""


class Moment(NamedTuple):
    after: int
    """The event just before it."""
    kinds: frozenset[Kind]


def moments(line: Line, side: str | None) -> list[Moment]:
    """Where a side's secrets must be dealt afresh, a game can be cut only between steps."""
    visible = list(seen(line.events, side))
    found: list[tuple[int, Kind]] = [
        (next(n for n, choice in order.choices if choice.by != ev.FORCED), "choices")
        for order in orders(visible)
        if order.by != ev.FORCED
    ]
    found += [(n, "dice") for n, e in visible if isinstance(e, ev.DiceRolled | ev.CardDrawn) and not is_foregone(e)]
    found += [(n, "umpire") for n, e in visible if isinstance(e, ev.UmpireEdited | ev.ReadingChanged)]
    secret, cut = first_secret(line, side), list[Moment]()
    for n, kind in sorted(found):
        whole_step = secret is not None and n > line.step_start(secret - 1)
        after = line.step_start(n - 1) if whole_step else n - 1
        kinds = frozenset[Kind]([kind, "dice"] if whole_step and kind == "choices" else [kind])
        if cut and (cut[-1].after == after or cut[-1].kinds == kinds == {"umpire"}):
            cut[-1] = Moment(cut[-1].after, cut[-1].kinds | kinds)
        else:
            cut.append(Moment(after, kinds))
    return cut


class _Guessing(Automatic):
    _whim = 0

    def chance(self, question: Question, state: State) -> tuple[str | None, object]:
        self._whim += 1
        return "whim", self._whim

    def always(self, word: str, question: Choice, state: State) -> bool:
        return bool(question.options) and all(self.choose(question, state).word == word for _ in range(WHIMS))


def departures(line: Line, seats: Mapping[str, str], side: str | None) -> list[tuple[int, str, str]]:
    """Each choice that the bot might not have made: its event, its question's key, and its word."""
    bots, found = _Guessing(line.referee, seats), []
    # What the bot would do for another side depends on that side's secrets.
    own_only = first_secret(line, side) is not None
    for n, event in enumerate(line.events, 1):
        if not isinstance(event, ev.ChoiceMade) or event.by == ev.FORCED or (own_only and event.side != side):
            continue
        ahead = look_ahead(line, n - 1)
        if not (isinstance(ahead.question, Choice) and bots.always(event.choice, ahead.question, ahead.state)):
            found.append((n, event.key or "", event.choice))
    return found


def headline(line: Line, start: int, stop: int, side: str | None, single: bool) -> tuple[int, str]:
    """The event to link to, and its story: a single moment's order or roll, or a longer stretch's weightiest event."""
    narrated = list(narrate(line.events, side, line.state(start, side), stop))
    passages = list(story(narrated))
    if not passages:
        return stop, "Nothing that could be seen."
    weightiest = max(passages, key=lambda passage: _weight(passage.told))
    first = next((p for p in passages if isinstance(p.first.event, ev.Answer | ev.Input)), passages[0])
    if not single:
        chosen = weightiest if _weight(weightiest.told) else first
        return chosen.first.n, chosen.text
    follows = weightiest is not first and _weight(weightiest.told)
    return first.first.n, f"{first.text} {weightiest.text}" if follows else first.text


def _weight(passage: Sequence[Told]) -> float:
    """How much a line of the story is likely to have mattered."""
    match passage[0].event:
        case ev.UmpireEdited() | ev.ReadingChanged():
            return float("inf")
        case ev.PointsScored(points=points):
            return 1 + abs(points)
        case ev.UnitRemoved():
            return 0.9
        case ev.CasualtyChanged():
            return 0.5
        case ev.UnitRevealed():
            return 0.2
    return 0
