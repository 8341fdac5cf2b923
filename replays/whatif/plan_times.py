"""Reads when a part of a plan holds: `t6:`, `t6:support:`, `now:`, `from t6:`, `until t6:`, `from t3 until t6:`."""

import re
from typing import NamedTuple

from hotwash.domain.errors import Refused, quoted
from hotwash.domain.model import known, plain
from hotwash.domain.state import State
from hotwash.replays.play.positions import BY_TURN
from hotwash.replays.whatif.plan import Moment, Window

NOW = "now"
USAGE = "t6:, now:, from t6:, until t6: or from t3 until t6:"

_MOMENT = r"now|t(?:urn\s*)?[0-9]{1,9}(?::[\w-]+(?=\s*:|\s+until\s))?"
_WHEN = re.compile(
    rf"(?:(?P<once>{_MOMENT})|(?=from|until)(?:from\s+(?P<start>{_MOMENT}))?\s*(?:until\s+(?P<stop>{_MOMENT}))?)\s*:",
    re.IGNORECASE,
)
_MEANT_AS_A_TIME = re.compile(r"(?:from|until|turn|on|at|after|before|t[0-9]+)\b[^:\"]{0,30}:", re.IGNORECASE)


class When(NamedTuple):
    window: Window
    name: str
    repeats: bool


def read_when(part: str, state: State) -> tuple[When | None, str]:
    """The time that a part begins with, if any, and the rest of it."""
    written = _WHEN.match(part)
    if written is None:
        if meant := _MEANT_AS_A_TIME.match(part):
            raise Refused(f"{quoted(meant[0])} is not a time. Write {USAGE}")
        return None, part
    start, first = _moment(written["once"] or written["start"] or NOW, state)
    rest = part[written.end() :].strip()
    if written["once"]:
        in_phase = ":" in written["once"]
        stop = Moment(start.turn, start.phase + 1) if in_phase else Moment(max(start.turn, 1) + 1)
        return When(Window(start, stop), "Now" if first == NOW else f"In {first}", False), rest
    if not written["stop"]:
        return When(Window(start, None), f"From {first} on", True), rest
    stop, last = _moment(written["stop"], state)
    if stop <= max(start, Moment.of(state)):
        raise Refused(f"It would end before it began, since {last} is not after {first}.")
    return When(Window(start, stop), f"Until {last}" if first == NOW else f"From {first} until {last}", True), rest


def _moment(typed: str, state: State) -> tuple[Moment, str]:
    """A moment that is still to come, and its name."""
    now, opening = Moment.of(state), state.opening
    if (written := BY_TURN.fullmatch(re.sub(r"^turn\s*", "t", plain(typed)))) is None:
        return Moment(now.turn), NOW
    turn, phases = int(written[1]), opening.rulebook.phases
    if opening.turns and turn > opening.turns:
        raise Refused(f"The game ends with turn {opening.turns}, so it has no turn {turn}.")
    phase = known("phase", written[2], phases) if written[2] else None
    moment = Moment(turn, list(phases).index(phase) if phase else -1)
    name = f"turn {turn} ({phases[phase]})" if phase else f"turn {turn}"
    if turn < now.turn or (phase and moment < now):
        raise Refused(f"The games start in turn {now.turn}, when {name} is over. Start from an earlier position.")
    return moment, name
