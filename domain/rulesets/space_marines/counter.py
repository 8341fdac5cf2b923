"""The counter that adds Warriors to the reinforcements as the turns pass.

It is worked out from the turn, so that an audit can judge any one turn under either reading.
"""

from hotwash.domain.rulesets.space_marines.scenario import Game, GameView

PIPS, EXTRA_WARRIORS = "counter", "extra-warriors"
MOST_EXTRA = 100
"""More than this would be a slip of the umpire's, and would make a turn that never ends."""

_AHEAD = "_counter-ahead"
"""By how many turns the umpire has put the counter forward."""


def advance(table: Game) -> int:
    """Put the counter on a pip, and say how many Warriors it adds."""
    ticks, top = max(1, table.state.turn + table.state.markers.number(_AHEAD)), table.scenario.bugs.counter
    if _rests_at_the_top(table):
        pips, extra = (ticks - 1) % top + 1, ticks // top
    else:
        pips, extra = (ticks - 1) % (top - 1) + 1, (ticks - 1) // (top - 1)
    if extra:
        more = f"{extra} more Warriors come" if extra > 1 else "one more Warrior comes"
        times = f"{extra} times" if extra > 1 else "once"
        table.apply("counter", str(extra), f"Word has spread, and the counter has come round to {top} {times}: {more}.")
    table.cite("counter")
    table.mark(PIPS, pips)
    table.mark(EXTRA_WARRIORS, extra or None)
    return extra


def reset(table: Game) -> None:
    """The umpire has changed one of its markers, and the counter runs on from what they now show."""
    state, top = table.state, table.scenario.bugs.counter
    pips = max(0, min(state.markers.number(PIPS), top))
    extra = max(0, min(state.markers.number(EXTRA_WARRIORS), MOST_EXTRA))
    ticks = extra * top + pips % top if _rests_at_the_top(table) else extra * (top - 1) + pips
    advanced = state.phase == "bugs" or (state.phase == "reinforcements" and "reinforcements" in state.acted)
    last_advance = state.turn if advanced else max(0, state.turn - 1)
    table.cite("counter")
    table.mark(_AHEAD, ticks - last_advance or None)


def _rests_at_the_top(view: GameView) -> bool:
    return view.state.readings["counter"] == "six-turns"
