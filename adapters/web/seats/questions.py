"""The question that a seat may answer now: the open one, or ahead of its turn, which of its units acts next."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from hotwash.domain import events as ev
from hotwash.domain.engine.questions import Choice, Question
from hotwash.domain.engine.referee import Progress
from hotwash.domain.state import State
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import look_ahead
from hotwash.replays.play.draft import Draft
from hotwash.replays.play.planned_orders import kind
from hotwash.replays.play.players import Player, units_offered

MOST_STEPS_BACK = 12
MOST_KEPT = MOST_STEPS_BACK + 2


class Asked(NamedTuple):
    """A question as it stood after event `n`."""

    n: int
    question: Question
    state: State
    opens: bool
    """Whether it picks the unit that a step begins with, and so comes round again until the phase is over."""

    def moment(self, line: Line) -> str:
        """For how long an answer that is given ahead holds."""
        return phase_moment(line, self.state) if self.opens else question_moment(line, self.n)

    @property
    def progress(self) -> Progress:
        return Progress([], self.state, self.question)


def phase_moment(line: Line, state: State) -> str:
    return f"{line.stream}/{state.turn}/{state.phase}"


def question_moment(line: Line, n: int) -> str:
    return f"{line.stream}/{n}"


_OPEN: WeakKeyDictionary[Line, dict[int, Asked | None]] = WeakKeyDictionary()
"""The questions lately found on each line. A line only grows, so they never change."""


def open_at(line: Line, n: int) -> Asked | None:
    """The question after event `n`. Every seat is given the same one, so it is for reading only."""
    found = _OPEN.setdefault(line, {})
    found[n] = found.pop(n) if n in found else _find(line, n)
    if len(found) > MOST_KEPT:
        del found[next(iter(found))]
    return found[n]


def _find(line: Line, n: int) -> Asked | None:
    ahead = look_ahead(line, n)
    if ahead.question is None:
        return None
    opens = bool(units_offered(ahead.question, ahead.state)) and not any(
        isinstance(event, ev.Answer) for event in Draft.at(line, n).after(ahead.events).events
    )
    return Asked(n, ahead.question, ahead.state, opens)


def put_to(player: Player, log: GameLog, line: Line, now: Asked) -> Asked | None:
    """What a player may answer while `now` is open. Only those who share a side compose their orders ahead."""
    if player.is_asked(now.question, now.state, log.journal.settings.bots):
        return now
    if player.units is None or now.opens:
        return None
    start = now.n + 1
    for _ in range(MOST_STEPS_BACK):
        start = line.step_start(max(start - 1, 1))
        earlier = open_at(line, start)
        if earlier is None or phase_moment(line, earlier.state) != phase_moment(line, now.state):
            return None
        if earlier.opens:
            left = [unit for unit in units_offered(earlier.question, earlier.state) if player.commands(unit)]
            picked = picked_since(line, earlier, now.n)
            return earlier if any(unit.id not in picked for unit in left) else None
    return None


def picked_since(line: Line, asked: Asked, n: int) -> set[str]:
    """The answers that this kind of question has had since, up to event `n`."""
    wanted = kind(asked.question) if isinstance(asked.question, Choice) else None
    return {e.choice for e in line.events[asked.n : n] if isinstance(e, ev.ChoiceMade) and kind(e) == wanted}
