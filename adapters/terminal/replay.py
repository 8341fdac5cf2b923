"""The interactive prompt of `hotwash replay`, which steps forward and back through a game."""

from bisect import bisect_left, bisect_right

from hotwash.adapters.terminal.board import show_board, show_map
from hotwash.adapters.terminal.keyboard import Keyboard
from hotwash.adapters.terminal.screen import complain, say
from hotwash.adapters.terminal.story import moment, tell_since
from hotwash.domain.errors import Refused
from hotwash.domain.model import plain
from hotwash.projections.narrative import narrate
from hotwash.projections.views import seen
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
    keyboard, last = Keyboard(keys=_KEYS), None
    say((HELP, "dim"))
    _where(line, n, side)
    while (typed := keyboard.read(f"{n}> ")) is not None:
        last = word = plain(typed) or last or "step"
        if word in ("q", "quit"):
            return
        try:
            n = _run_command(log, line, n, side, word)
        except Refused as refusal:
            complain(refusal)
    if last is None and not keyboard.interactive:
        # Nobody is there to press a key, so tell it all.
        tell_since(line, n, side)


def stride(line: Line, n: int, by: str, back: bool, side: str | None) -> int:
    """The next or last position of this kind that a side can see."""
    stops = [1, *(k for k, event in seen(line.events, side) if _STRIDES[by] in (None, event.type)), len(line)]
    return stops[max(bisect_left(stops, n) - 1, 0)] if back else stops[min(bisect_right(stops, n), len(stops) - 1)]


def _run_command(log: GameLog, line: Line, n: int, side: str | None, word: str) -> int:
    by = next((name for name in _STRIDES if word.lstrip("-") in (name, name[0])), None)
    if word in ("m", "map"):
        show_map(line, line.state(n, side))
    elif word in ("b", "board", "show"):
        show_board(line, n, side)
    elif word in ("h", "help", "?"):
        say(HELP)
    else:
        to = stride(line, n, by, word.startswith("-"), side) if by else position(log, line, word, side)
        if by and by != "event" and to > n:
            tell_since(line, n, side, to)
        _where(line, to, side)
        return to
    return n


def _where(line: Line, n: int, side: str | None) -> None:
    state = line.state(n, side)
    told = next(narrate(line.events, side, line.state(n - 1, side) if n > 1 else None, n), None)
    place = f"Event {n} of {len(line)} | {moment(line.opening, state.turn, state.phase)}"
    say((place, "bold"), f" | {told.text}" if told else "")
