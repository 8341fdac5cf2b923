"""Where generated games start from, and whether they can start there without using a side's secrets."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hotwash.domain import events as ev
from hotwash.domain.errors import Refused
from hotwash.domain.model import sees
from hotwash.domain.state import State
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import is_forced_draw
from hotwash.replays.play.words import faces_word


class Start(NamedTuple):
    """The position that generated games are played on from."""

    state: State
    """At the start of a step."""
    logged: Sequence[ev.Event] = ()
    """What has already happened in that step."""
    redeal: str | None = None
    """The side for which every game deals the secrets afresh."""
    repeated: Mapping[str, str] | None = None
    """The answers that the side has seen in a step that is played again, by their question's key."""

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
            f"here would use what {side} could not know. Start before it, or take the umpire's view."
        )
    last = next((event for event in reversed(logged) if not isinstance(event, ev.DiceKeyed)), None)
    if isinstance(last, ev.TurnStarted | ev.PhaseStarted):
        # These close their step, so no rule is half-way through anything.
        return Start(state, logged, side)
    if logged and (end := _end_with_no_answer(line, n)):
        return start_at(line, end, side)
    return replayed(state, logged, side)


def replayed(state: State, logged: Sequence[ev.Event], side: str) -> Start:
    """A position in mid-step as a side knew it. Secrets are drawn afresh only between steps, so it is played again."""
    step, n = state.n, state.n + len(logged)
    visible = [event for event in logged if sees(side, event.seen_by)]
    if any(isinstance(event, ev.Intervention) for event in visible):
        raise Refused(
            f"The umpire stepped in during the action at event {n}, and what {side} could not know cannot be drawn "
            f"afresh there. Start from event {step}, or after that action."
        )
    return Start(
        state, (), side, {e.key: word for e in visible if isinstance(e, ev.Answer) and e.key and (word := _word(e))}
    )


def _end_with_no_answer(line: Line, n: int) -> int | None:
    """The end of event `n`'s step, if all that is left of it follows from what has been answered."""
    for at, event in enumerate(line.events[n:], n + 1):
        if isinstance(event, ev.StepEnded):
            return at
        if isinstance(event, ev.Intervention) or _word(event):
            break
    return None


def _word(event: ev.Event) -> str:
    """What was answered, as it would be typed. Nothing, if the event is no answer or answered itself."""
    match event:
        case ev.ChoiceMade() if event.by != ev.FORCED:
            return event.choice
        case ev.DiceRolled():
            return faces_word(event)
        case ev.CardDrawn() if not is_forced_draw(event):
            return event.card
    return ""
