"""Makes a branch that replays later play after a corrected die or order (`correct`), or a new reading (`same_dice`)."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence

from hotwash.domain import events as ev
from hotwash.domain.engine.emitter import Diverged
from hotwash.domain.errors import Refused, quoted
from hotwash.domain.model import new_word
from hotwash.domain.scenarios.amendments import Amendment
from hotwash.domain.scenarios.loading import check_readings
from hotwash.projections.secrecy import keeps_secrets
from hotwash.projections.views import seen
from hotwash.replays.correction.overrides import CarryWithOverrides
from hotwash.replays.correction.summary import Summary, summarise
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import GAME_MASTER
from hotwash.replays.log.lines import Line
from hotwash.replays.play.branching import branch_readings, fresh_key
from hotwash.replays.play.words import split


class Correction(Summary):
    """The summary of a corrected branch, with its name. A preview is not `written`."""

    name: str
    written: bool


def correct(
    log: GameLog,
    line: Line,
    n: int,
    words: str | Iterable[str],
    name: str,
    *,
    then: Sequence[str] = (),
    bot: str | None = None,
    preview: bool = False,
    author: str = GAME_MASTER,
    reason: str | None = None,
    side: str | None = None,
) -> Correction:
    """Answer event `n`'s question with these words instead, and say what becomes of later play.

    Where a person is needed, the next row of words in `then` answers; with none left, the `bot` does.
    """
    name, typed, fork = _new_branch_name(log, name), split(words), n - 1
    _check_correctable(line, n, side)
    if not typed:
        raise Refused(f"Say what event {n} should have been: its faces, its card, or the words of the order.")
    if preview and keeps_secrets(line.events, side):
        raise Refused(f"This game keeps secrets from {side}, and a preview could give them away. Ask the umpire.")
    replay = CarryWithOverrides(line, fork, typed, then, bot=bot, side=side)
    events = _carry(replay, line, fork, fresh_key(log, line, fork))
    found = summarise(line, fork, replay.carried, replay.state, side)
    if not preview:
        log.fork(line, fork, name, events, why="correction", author=author, reason=reason or f"Corrects event {n}")
    return {"name": name, "written": not preview, **found}


def same_dice(
    log: GameLog,
    line: Line,
    n: int,
    name: str,
    *,
    readings: Mapping[str, str] | None = None,
    amendment: Amendment | None = None,
    then: Sequence[str] = (),
    bot: str | None = None,
    author: str = GAME_MASTER,
    reason: str | None = None,
    side: str | None = None,
) -> Correction:
    """Share events 1 to `n`, and play the later orders and dice again, under these readings from there on."""
    name, pinned = _new_branch_name(log, name), check_readings(line.opening.rulebook, readings or {})
    replay = CarryWithOverrides(
        line, n, (), then, bot=bot, pinned=[*pinned, *(amendment.pins if amendment else ())], side=side
    )
    events = _carry(replay, line, n, [*fresh_key(log, line, n), *branch_readings(line, n, pinned, author, amendment)])
    found = summarise(line, n, replay.carried, replay.state, side)
    log.fork(line, n, name, events, why="correction", author=author, reason=reason or "The same orders and dice")
    return {"name": name, "written": True, **found}


def _carry(replay: CarryWithOverrides, line: Line, fork: int, inputs: Sequence[ev.Input]) -> list[ev.Event]:
    """The new line's events after the fork."""
    start, correction = replay.state.n, replay.correction
    script = deque([*line.events[start:fork], *inputs])
    try:
        if script or correction.words:
            replay.step(script)
    except Diverged:
        raise Refused(
            "Today's rules do not play that step as it was logged, so it cannot be picked up half-way. "
            f"`hotwash audit` says how it differs, and `hotwash branch --at {start}` starts it again."
        ) from None
    if left := correction.words[correction.used :]:
        raise Refused(f"{quoted(left[0])} answers nothing in that step. Give later orders with --then.")
    replay.play(script)
    if replay.unused:
        raise Refused(f"Nothing was left for {quoted(replay.unused[0])} to answer. Leave it out of --then.")
    return replay.carried.events[fork - start :]


def _new_branch_name(log: GameLog, name: str) -> str:
    log.check_unused(new_word(name))
    return new_word(name)


def _check_correctable(line: Line, n: int, side: str | None) -> None:
    if not 1 <= n <= len(line):
        raise Refused(f"There is no event {n}. The line {line.name} has events 1 to {len(line)}.")
    visible = dict(seen(line.events, side, line.step_start(n - 1), n))
    if n not in visible:
        raise Refused(f"Event {n} is hidden from {side}. The umpire can correct it.")
    if isinstance(line.events[line.step_start(n - 1)], ev.StepImported):
        raise Refused(
            f"Event {n} was played in VASSAL, so Hotwash has no rules to say what would follow from another. "
            "Branch there, and move the pieces as they should have gone."
        )
    at = n
    while at in visible and not isinstance(visible[at], ev.Answer):
        at = min(visible[at].cause or 0, at - 1)
    if at != n:
        remedy = f"It follows from event {at}: correct that." if at in visible else "`hotwash umpire` edits the board."
        raise Refused(f"Event {n} is not a roll, a draw or an order. {remedy}")
