"""A played game cut into moments, each of which holds one order, one roll or draw, or the umpire's edits."""

from collections.abc import Collection, Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias

from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.questions import Choice, Question
from hotwash.domain.model import sees
from hotwash.domain.state import State
from hotwash.projections.narrative import narrate, story
from hotwash.projections.orders import orders
from hotwash.projections.views import seen
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import is_forced_draw, look_ahead
from hotwash.replays.play.bots import advisers
from hotwash.replays.whatif.starts import first_secret

Kind: TypeAlias = Literal["choices", "dice", "umpire"]

SAMPLES = 4
"""How often a bot is asked the same question."""


class Moment(NamedTuple):
    after: int
    """The event just before it."""
    kinds: frozenset[Kind]


def moments(line: Line, side: str | None) -> list[Moment]:
    """A line's moments, as a side saw them. Where secrets must be dealt afresh, it is cut only between steps."""
    visible = list(seen(line.events, side))
    found: list[tuple[int, Kind]] = [
        (next(n for n, choice in order.choices if choice.by != ev.FORCED), "choices")
        for order in orders(visible)
        if order.by != ev.FORCED
    ]
    found += [(n, "dice") for n, e in visible if isinstance(e, ev.DiceRolled | ev.CardDrawn) and not is_forced_draw(e)]
    found += [(n, "umpire") for n, e in visible if isinstance(e, ev.Intervention)]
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


class _BotPredictor(Automatic):
    """Asks a bot the same question several times, each with different randomness."""

    _samples = 0

    def chance(self, question: Question, state: State) -> tuple[str | None, object]:
        self._samples += 1
        return "whim", self._samples

    def would_choose(self, made: ev.ChoiceMade, question: Choice, state: State) -> bool:
        """A bot that has whims is taken at its word. Anyone else must have done what it does every time."""
        same = (self.choose(question, state).word == made.choice for _ in range(SAMPLES))
        return bool(question.options) and (any(same) if made.by == self.seats[made.side] else all(same))


def deviations(line: Line, seats: Mapping[str, str], side: str | None) -> Iterator[int]:
    """The event of each choice that the bot might not have made."""
    bots = _BotPredictor(line.referee, seats, advisers(line.referee, seats))
    # What the bot would do for another side depends on that side's secrets.
    own_only = first_secret(line, side) is not None
    for n, event in enumerate(line.events, 1):
        if not isinstance(event, ev.ChoiceMade) or event.by == ev.FORCED or not sees(side, event.seen_by):
            continue
        ahead = None if own_only and event.side != side else look_ahead(line, n - 1)
        if not (ahead and isinstance(ahead.question, Choice) and bots.would_choose(event, ahead.question, ahead.state)):
            yield n


def consequences_end(line: Line, n: int) -> int:
    """The last event that follows from the roll at event `n` alone."""
    others = ev.Answer | ev.Intervention | ev.StepEnded
    return next((k for k, event in enumerate(line.events[n:], n) if isinstance(event, others)), len(line))


def headline(
    line: Line, start: int, stop: int, side: str | None, gainers: Collection[str], single: bool
) -> tuple[int, str]:
    """The event to link to, and its story: a single moment's order or roll, or a longer stretch's main event."""
    passages = list(story(narrate(line.events, side, line.state(start, side), stop)))
    if not passages:
        return stop, "Nothing that could be seen."
    after = line.state(stop, side)
    first = next((p for p in passages if isinstance(p.first.event, ev.Answer | ev.Input)), passages[0])
    main = max([first, *passages], key=lambda passage: _importance(passage.first.event, after, gainers))
    if not single or main is first:
        return main.first.n, main.text
    return first.first.n, f"{first.text} {main.text}"


def _importance(event: ev.Event, after: State, gainers: Collection[str]) -> float:
    """How well an event stands for a swing towards these sides: points first, then lost units, then lost men."""
    match event:
        case ev.UmpireEdited() | ev.ReadingChanged() | ev.RulesChanged():
            return float("inf")
        case ev.PointsScored(side=side, points=points) if (side in gainers) == (points > 0):
            return 2 + abs(points)
        case ev.UnitRemoved() if (unit := after.anyone(event.unit)) and unit.side not in gainers:
            return 2
        case ev.CasualtyChanged(side=side) if side not in gainers:
            return 1
    return 0
