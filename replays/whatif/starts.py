"""Where generated games start from, and whether they can start there without using a side's secrets."""

from collections.abc import Sequence
from typing import NamedTuple

from hotwash.domain import events as ev
from hotwash.domain.errors import Refused
from hotwash.domain.model import sees
from hotwash.domain.state import State
from hotwash.replays.log.lines import Line


class Start(NamedTuple):
    """The position that generated games are played on from."""

    state: State
    """At the start of a step."""
    logged: Sequence[ev.Event] = ()
    """What has already happened in that step."""
    redeal: str | None = None
    """The side for which every game deals the secrets afresh."""

    @property
    def n(self) -> int:
        return self.state.n + len(self.logged)


def first_secret(line: Line, side: str | None) -> int | None:
    """The first event that was kept from a side. The gap in the numbers tells it that much."""
    if side is None:
        return None
    # A dice key says nothing of the game, and nor does the end of a step in which nothing happened.
    unseen = ((n, event) for n, event in enumerate(line.events, 1) if not sees(side, event.seen_by))
    return next((n for n, event in unseen if not isinstance(event, ev.DiceKeyed | ev.StepEnded)), None)


def start_at(line: Line, n: int, side: str | None = None) -> Start:
    """The position just after event `n`, as the umpire knew it or as a side did."""
    step = line.step_start(n)
    state, logged = line.state(step), line.events[step:n]
    state.dice_key = None
    secret = first_secret(line, side)
    if side is None or secret is None or secret > n:
        return Start(state, logged)
    if line.referee.rules.redeal is None:
        raise Refused(
            f"Event {secret} was kept from {side}, and these rules cannot draw such secrets afresh, so games from "
            f"here would use what {side} could not know. Start before it, or leave out --as."
        )
    last = next((event for event in reversed(logged) if not isinstance(event, ev.DiceKeyed)), None)
    if isinstance(last, ev.TurnStarted | ev.PhaseStarted):
        # These close their step, so no rule is half-way through anything.
        return Start(state, logged, side)
    if any(_is_binding(event, side) for event in logged):
        words = " ".join(filter(None, (_typed(event, side) for event in logged)))
        again = f', and begin each --try with what {side} has answered since: "{words}"' if words else ""
        raise Refused(
            f"Event {n} is in the middle of a step, and what {side} could not know can be drawn afresh only between "
            f"steps. Use --at {step}{again}."
        )
    return Start(state, (), side)


def _is_binding(event: ev.Event, side: str) -> bool:
    """Whether running its step again could lose something that the side knows."""
    if isinstance(event, ev.DiceKeyed):
        return False
    if not sees(side, event.seen_by):
        return True
    if isinstance(event, ev.ChoiceMade):
        return event.by != ev.FORCED
    return not isinstance(event, ev.PhaseEnded | ev.MarkerChanged | ev.UnitChanged)


def _typed(event: ev.Event, side: str) -> str:
    match event:
        case ev.ChoiceMade() if event.side == side and event.by != ev.FORCED:
            return event.choice
        case ev.DiceRolled() if sees(side, event.seen_by):
            return " ".join(map(str, event.faces))
        case ev.CardDrawn() if sees(side, event.seen_by):
            return event.card
    return ""
