"""The interactive prompt of `hotwash replay`, which steps forward and back through a game."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from hotwash.adapters.terminal.board import show_board, show_map
from hotwash.adapters.terminal.keyboard import Keyboard
from hotwash.adapters.terminal.screen import complain, say
from hotwash.adapters.terminal.story import moment, notes_for, tell_notes, tell_since
from hotwash.domain.errors import Refused
from hotwash.domain.model import plain
from hotwash.projections.narrative import NarratedEvent, narrate, story
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.play.positions import position

_STRIDES = {"event": None, "step": "step_ended", "phase": "phase_started", "turn": "turn_started"}
_KEYS = {
    "right": "event",
    "left": "-event",
    "down": "step",
    "up": "-step",
    "c-right": "phase",
    "c-left": "-phase",
    "pagedown": "turn",
    "pageup": "-turn",
}
HELP = """\
Forward: e (event), s (step), p (phase), t (turn). Back: -e, -s, -p, -t. Enter repeats.
Or the keys: left and right (event), up and down (step), Ctrl-left and -right (phase), Page Up and Down (turn).
Type a position to go there (212, t3, end), m for the map, b for the whole board, q to quit."""


def step_through(log: GameLog, line: Line, n: int, side: str | None) -> None:
    keyboard, last, replay = Keyboard(keys=_KEYS), None, _Replay(log, line, side)
    say((HELP, "dim"))
    replay.show_place(n)
    while (typed := keyboard.read(f"{n}> ")) is not None:
        last = word = plain(typed) or last or "step"
        if word in ("q", "quit"):
            return
        try:
            n = replay.run_command(n, word)
        except Refused as refusal:
            complain(refusal)
    if last is None and not keyboard.interactive:
        # Nobody is there to press a key, so tell it all.
        replay.tell(n)


class _Replay:
    """One side's story of a line, with its notes and the places at which each stride stops."""

    def __init__(self, log: GameLog, line: Line, side: str | None) -> None:
        self._log, self._line, self._side = log, line, side
        self._told = {told.n: told for told in narrate(line.events, side)}
        self._story = list(story(self._told.values()))
        self._notes = notes_for(log, line, side, self._story)

    def run_command(self, n: int, word: str) -> int:
        """Carry out a word typed at event `n`, and return the new position."""
        line, side = self._line, self._side
        by = next((name for name in _STRIDES if word.lstrip("-") in (name, name[0])), None)
        if word in ("m", "map"):
            show_map(line, line.state(n, side))
        elif word in ("b", "board", "show"):
            show_board(line, n, side)
        elif word in ("h", "help", "?"):
            say(HELP)
        else:
            to = self._stride(n, by, word.startswith("-")) if by else position(self._log, line, word, side)
            telling = by not in (None, "event") and to > n
            if telling:
                self.tell(n, to)
            self.show_place(to, notes=not telling)
            return to
        return n

    def tell(self, start: int, stop: int | None = None) -> None:
        tell_since(self._line, start, self._side, stop, self._notes)

    def show_place(self, n: int, *, notes: bool = True) -> None:
        """Say where event `n` is, and what it is. For the end of a step or a hidden event, say what last happened."""
        state, told = self._line.state(n, self._side), self._told.get(n)
        latest = self._story[bisect_right(self._story, n, key=lambda passage: passage.first.n) - 1]
        place = f"Event {n} of {len(self._line)} | {moment(self._line.opening, state.turn, state.phase)}"
        say((place, "bold"), f" | {told.text if told and not _only_ends_a_step(told) else latest.text}")
        if notes:
            tell_notes(self._notes.get(latest.first.n, ()))

    def _stride(self, n: int, by: str, back: bool) -> int:
        """The next or last stop of this kind."""
        stops = [1, *self._stops(by), len(self._line)]
        return stops[max(bisect_left(stops, n) - 1, 0) if back else min(bisect_right(stops, n), len(stops) - 1)]

    def _stops(self, by: str) -> Iterator[int]:
        """A step with nothing to tell is no stop."""
        news = False
        for n, told in self._told.items():
            news |= not told.minor
            if by == "event" and not _only_ends_a_step(told):
                yield n
            elif told.event.type == _STRIDES[by] and news:
                news = False
                yield n


def _only_ends_a_step(told: NarratedEvent) -> bool:
    return told.minor and told.event.type == "step_ended"
