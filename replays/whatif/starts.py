"""Where generated games start from, and whether they can start there without using a side's secrets."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hotwash.domain import events as ev
from hotwash.domain.errors import Refused
from hotwash.domain.model import sees
from hotwash.domain.state import State
from hotwash.replays.log.journal import GAME_MASTER
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import edit_input, is_forced_draw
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
    interventions: Sequence[tuple[int, ev.Intervention]] = ()
    """What the side has seen the umpire do in that step, each with the number of those answers that came before it."""
    revealed: Sequence[ev.UmpireEdited] = ()
    """Edits that come before the deal, and keep units out of it."""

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
    repeated: dict[str, str] = {}
    interventions: list[tuple[int, ev.Intervention]] = []
    for event in logged:
        if not sees(side, event.seen_by):
            continue
        if isinstance(event, ev.Intervention):
            interventions.append((len(repeated), event))
        elif isinstance(event, ev.Answer) and event.key and (word := _word(event)):
            repeated[event.key] = word
    return Start(state, (), side, repeated, interventions)


def with_reveals(start: Start, logged: Sequence[ev.Event], side: str) -> Start:
    """The same start, with the units that its step has shown to the side revealed first, so that no deal moves them."""
    shown = [event for event in logged if isinstance(event, ev.UnitRevealed) and event.seen_by is None]
    # One that has changed on the way would tell the side where it came from.
    kept = [
        e.unit
        for e in shown
        if (was := start.state.units.get(e.unit)) and (was.place, was.strength) == (e.place, e.strength)
    ]
    reason = f"{start.state.opening.rulebook.sides[side].name} had seen it by the time of the what-if"
    return start._replace(revealed=[edit_input(start.state, ["reveal", unit], GAME_MASTER, reason) for unit in kept])


def within_step(key: str) -> str:
    """A question's key without its step's number, which a what-if counts afresh, or its actor, which may be hidden."""
    turn, _, _, asked = key.split("/", 3)
    return f"{turn}/{asked}"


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
