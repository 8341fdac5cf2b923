"""Turning points: the expected final score through a played game, and whether the plan or the dice moved it."""

from collections.abc import Iterable
from time import perf_counter
from typing import Literal, TypeAlias, TypedDict

from hotwash.domain.errors import Refused
from hotwash.projections.statistics import Estimate, excludes_zero, margin_of
from hotwash.replays.log.lines import Line
from hotwash.replays.whatif.alternatives import Viewpoint, first_player
from hotwash.replays.whatif.expected_score import Curve, Stretch, estimate
from hotwash.replays.whatif.players import assign_bots
from hotwash.replays.whatif.playouts import SEED, check_games
from hotwash.replays.whatif.results import FEWEST_TO_JUDGE, bots_text, fault_text, figure, measure_name
from hotwash.replays.whatif.runner import Runner
from hotwash.replays.whatif.starts import first_secret
from hotwash.replays.whatif.swing import Causes, Swing, is_clear, swing, total_causes

STRETCHES = 10
BISECTIONS = 12
LARGEST = 5

EVENT_BUDGET = 400_000
"""When no number of games is given, it is set so as to play about this many events in all."""

MOST_BY_DEFAULT = 50
MOST_GAMES = 10_000

_MainCause: TypeAlias = Literal["choices", "dice", "both", "inconclusive"]


class CurvePoint(Estimate):
    """The expected final lead just after event `n`."""

    n: int
    turn: int


class _Measurements(Viewpoint, Causes):
    side: str
    measure: str
    over: bool
    curve: list[CurvePoint]
    swings: list[Swing]
    games: int
    """The games played from each point of the curve."""
    playouts: int
    unfinished: int
    fault: str | None
    """The first fault in a rule, with its file and line."""
    stopped: bool
    seed: int
    bots: dict[str, str]


class _Verdict(TypedDict):
    verdict: _MainCause
    text: str


class Swings(_Measurements, _Verdict):
    """The expected final lead through a game, its largest changes, and what caused them."""

    method: str
    seconds: float


def swings(
    line: Line,
    games: int | None = None,
    side: str | None = None,
    *,
    scored_for: str | None = None,
    bots: Iterable[str] = (),
    seed: int = SEED,
    runner: Runner | None = None,
) -> Swings:
    """Bots play `games` games on from each of some twenty marks, knowing only what `side` knew there."""
    began, runner, opening = perf_counter(), runner or Runner(), line.opening
    if games is not None:
        check_games(games, MOST_GAMES)
    side = line.playing_side(side)
    focus = line.playing_side(scored_for) or side or first_player(opening)
    curve = Curve(line, side, focus, assign_bots(opening, bots), seed, runner)
    if not curve.moments:
        raise Refused("Nothing has been ordered or rolled yet, so this game has no turning points.")
    marks = _first_marks(curve)
    trials = len(marks) + BISECTIONS + (STRETCHES + BISECTIONS) * curve.deviates
    each = games or _default_games(curve, trials)
    runner.expect(trials * each)
    curve.play_more(marks, each)
    _bisect(curve)
    # What the bisections did not need goes to narrow the band.
    spare = each * (len(marks) + BISECTIONS) // len(curve.leads) - each
    if games is None and spare and not runner.stop.is_set():
        curve.play_more(curve.leads, spare)
    causes = curve.causes()
    largest = sorted(curve.stretches(), key=lambda stretch: _rank(curve, stretch), reverse=True)[:LARGEST]
    alone = not any(points for other, points in line.state().vp.items() if other != focus)
    found: _Measurements = {
        "branch": line.name,
        "as": side,
        "redealt": first_secret(line, side) is not None,
        "side": focus,
        "measure": measure_name(opening, focus, alone),
        "over": line.state().over,
        "curve": [_point(curve, mark) for mark in sorted(curve.leads)],
        "swings": [swing(curve, s, causes[s] if causes else None) for s in largest if sum(curve.change(s))],
        **total_causes(causes.values() if causes else [], curve.games),
        "games": curve.games,
        "playouts": curve.playouts,
        "unfinished": curve.unfinished,
        "fault": curve.fault,
        "stopped": runner.stop.is_set(),
        "seed": seed,
        "bots": dict(curve.seats),
    }
    return {**found, **_verdict(found), "method": _method(line, found), "seconds": perf_counter() - began}


def _first_marks(curve: Curve) -> list[int]:
    """Marks evenly spaced, and on both sides of the umpire's edits, which are neither the plan nor the dice."""
    count = len(curve.moments)
    edits = [index for index, moment in enumerate(curve.moments) if "umpire" in moment.kinds]
    return sorted({count * part // STRETCHES for part in range(STRETCHES + 1)} | {*edits} | {i + 1 for i in edits})


def _default_games(curve: Curve, trials: int) -> int:
    """The games to play from each mark. It depends on a game's length, not the clock, so all machines agree."""
    whole = len(curve.trial(0).play(curve.line.referee, 1).events)
    on_average = max(whole - len(curve.line) // 2, whole // 2, 1)
    return max(FEWEST_TO_JUDGE, min(MOST_BY_DEFAULT, EVENT_BUDGET // (trials * on_average)))


def _bisect(curve: Curve) -> None:
    """Halve the stretch with the largest clear change, again and again, towards the one order or roll behind it."""
    for _ in range(BISECTIONS):
        wide = [s for s in curve.stretches() if s.stop - s.start > 1 and excludes_zero(estimate(curve.change(s)))]
        if not wide or curve.runner.stop.is_set():
            return
        start, stop = max(wide, key=lambda stretch: abs(sum(curve.change(stretch))))
        curve.add((start + stop) // 2)


def _rank(curve: Curve, stretch: Stretch) -> tuple[bool, float]:
    """The sort key for swings. Clear changes come first, or one freak game among a dozen would crowd them out."""
    change = estimate(curve.change(stretch))
    return is_clear(change, curve.games), abs(change["mean"])


def _point(curve: Curve, mark: int) -> CurvePoint:
    state = curve.line.state(curve.events[mark])
    return {"n": state.n, "turn": state.turn, **estimate(curve.leads[mark])}


def _verdict(found: _Measurements) -> _Verdict:
    first, last = found["curve"][0], found["curve"][-1]
    now = f"It ended at {last['mean']:.0f}" if found["over"] else f"That is now {figure(last)}"
    summary = f"At the start, the bots would expect a final {found['measure']} of {figure(first)}. {now}."
    choices, dice, umpire = found["choices"], found["dice"], found["umpire"]
    if choices is None or dice is None or umpire is None:
        return {"verdict": "inconclusive", "text": f"{summary} It was stopped before choices and dice were told apart."}
    verdict = _main_cause(choices, dice, found["games"])
    luck = "the dice and the other side's doings" if found["redealt"] else "the dice"
    answer = {
        "choices": "It was the plan.",
        "dice": f"It was {luck}.",
        "both": f"The plan counted, and so did {luck}.",
        "inconclusive": "Plan or dice? It is inconclusive.",
    }[verdict]
    zero = Estimate(mean=0, low=0, high=0)
    chosen = "The choices made no difference against the bot's own"
    if choices != zero:
        chosen = f"Against the bot's own, the choices were worth {figure(choices, '+')}"
    edits = "" if umpire["mean"] == 0 else f" The umpire's edits were worth {figure(umpire, '+')}."
    return {
        "verdict": verdict,
        "text": f"{answer} {summary} {chosen}, and {luck} were worth {figure(dice, '+')}.{edits}",
    }


def _main_cause(choices: Estimate, dice: Estimate, games: int) -> _MainCause:
    """Both if both are clear, or else the larger if it is clear."""
    if is_clear(choices, games) and is_clear(dice, games):
        return "both"
    if abs(choices["mean"]) >= abs(dice["mean"]):
        return "choices" if is_clear(choices, games) else "inconclusive"
    return "dice" if is_clear(dice, games) else "inconclusive"


def _method(line: Line, found: _Measurements) -> str:
    widest = max(margin_of(point) or 0 for point in found["curve"])
    band = f"The band is a 95% interval, up to {widest:.1f} either way." if found["games"] > 1 else "There is no band."
    unfinished = f" {found['unfinished']:,} did not finish, and count as they stood." if found["unfinished"] else ""
    if found["fault"]:
        unfinished += f" {fault_text(found['fault'])}"
    return (
        f"{'Stopped early. ' if found['stopped'] else ''}{found['playouts']:,} generated games, {found['games']:,} "
        f"from each mark, played by {bots_text(line.opening, found['bots'])} (seed {found['seed']}). {band}{unfinished}"
    )
