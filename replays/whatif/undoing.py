"""Finds where a bot took back what was tried: a unit sent straight back, or a trait or a marker put as it was."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from hotwash.domain import events as ev
from hotwash.domain.model import Value, is_bookkeeping, sees
from hotwash.projections.phrases import name_of
from hotwash.replays.whatif.plan import EDIT_REASON, LaterOrder, Moment, Part, Window
from hotwash.replays.whatif.starts import Start, within_step

LONGEST_HALT = 1
"""In turns. A unit that halts for longer on its way is not going straight back."""

_TRIED, _BOT, _COMBAT = "tried", "bot", "combat"
"""Whose doing an event is. After a roll against someone it is the combat's: a retreat is no change of mind."""


class _Move(NamedTuple):
    """What was tried took a unit from `origin`, to a place so many steps from it."""

    origin: str
    steps: int
    deadline: float
    """The last turn in which the bot's next move counts as straight after it."""


def undoings(start: Start, parts: Sequence[Part], events: Sequence[ev.Event], viewer: str | None) -> list[str]:
    """A sentence for each thing that the bot undid in the game that these events are."""
    return list(dict.fromkeys(_Watch(start, parts).run(events, viewer)))


def _doers(start: Start, events: Sequence[ev.Event]) -> Iterator[str | None]:
    """For each event, whose word brought it about with no roll between. What is only played again is nobody's."""
    repeated = {within_step(key): word for key, word in (start.repeated or {}).items()}
    doer, direct = None, False
    for event in events:
        if event.type == "choice_made":
            direct = True
            if event.by == ev.PERSON:
                doer = None if event.key and repeated.pop(within_step(event.key), None) else _TRIED
            elif event.by != ev.FORCED and doer != _COMBAT:
                doer = _BOT
        elif event.type == "umpire_edited":
            doer, direct = _TRIED if event.reason == EDIT_REASON else None, True
        elif event.type == "dice_rolled":
            doer, direct = _COMBAT if event.against or event.opposed else doer, False
        elif event.type == "step_ended":
            doer = None
        yield doer if direct else None


class _Watch:
    """Follows one game, and remembers how things stood before what was tried changed them."""

    def __init__(self, start: Start, parts: Sequence[Part]) -> None:
        self._start, self._parts, self._state = start, parts, start.state.copy()
        for event in start.logged:
            self._state.apply(event)
        self._moves: dict[str, _Move] = {}
        self._values: dict[tuple[str | None, str], tuple[Value | None, float]] = {}
        """By unit and trait, or None and marker: the value before it was tried, and the deadline."""

    def run(self, events: Sequence[ev.Event], viewer: str | None) -> Iterator[str]:
        began = False
        for event, doer in zip(events, _doers(self._start, events), strict=True):
            began = began or doer == _TRIED
            if event.type == "turn_started" and began and not self._parts and event.turn > self._last_deadline():
                return
            if doer in (_TRIED, _BOT) and sees(viewer, event.seen_by):
                yield from self._see(event, doer == _TRIED)
            self._state.apply(event)

    def _last_deadline(self) -> float:
        return max([0, *(move.deadline for move in self._moves.values()), *(last for _, last in self._values.values())])

    def _see(self, event: ev.Event, tried: bool) -> Iterator[str]:
        state = self._state
        if event.type == "unit_moved":
            yield from self._see_move(event, tried)
        elif event.type == "unit_changed":
            for trait, value in (event.traits or {}).items():
                if self._is_put_back(event.unit, trait, state.units[event.unit].traits.get(trait), value, tried):
                    yield f"Its order to {name_of(state, event.unit)} put '{trait}' back as it had been."
        elif event.type == "marker_changed" and self._is_put_back(
            None, event.marker, state.markers.get(event.marker), event.value, tried
        ):
            yield f"Its order put the marker '{event.marker}' back as it had been."

    def _see_move(self, event: ev.UnitMoved, tried: bool) -> Iterator[str]:
        state, unit = self._state, event.unit
        # While a unit is under orders, the bot moves it only if the rules leave it no other course.
        if not tried and any(window.holds(Moment.of(state)) for window in self._windows(unit)):
            return
        move, here = self._moves.pop(unit, None), state.units[unit].place
        move = move if move and state.turn <= move.deadline else None
        if here is None or event.place is None or not (tried or move):
            return
        origin = move.origin if move else here
        steps = state.opening.map.distances(origin)
        if tried:
            self._moves[unit] = _Move(origin, steps.get(event.place, 0), self._deadline(unit))
        elif move and steps.get(event.place, inf) < steps.get(here, inf):
            if 2 * steps[event.place] < move.steps:
                how = "to" if event.place == origin else "towards"
                yield f"It moved {name_of(state, unit)} straight back {how} {name_of(state, origin)}."
            else:
                self._moves[unit] = move._replace(deadline=state.turn + LONGEST_HALT + 1)

    def _is_put_back(self, unit: str | None, name: str, old: Value | None, new: Value | None, tried: bool) -> bool:
        """Numbers are left out, since play uses them up."""
        if is_bookkeeping(name) or old == new or any(type(value) in (int, float) for value in (old, new)):
            return False
        before = self._values.pop((unit, name), None)
        restored = before is not None and before[0] == new and self._state.turn <= before[1]
        if tried and not restored:
            self._values[unit, name] = old, self._deadline(unit)
        return restored and not tried

    def _windows(self, unit: str | None) -> list[Window]:
        return [part.window for part in self._parts if isinstance(part, LaterOrder) and unit in part.units]

    def _deadline(self, unit: str | None) -> float:
        """The turn after the plan lets go of a unit."""
        turn = max(self._state.turn, 1)
        return max([turn + 1, *(w.stop.turn if w.stop else inf for w in self._windows(unit) if w.start.turn <= turn)])
