"""Turning points: the expected final score through a played game, and whether the plan or the dice moved it."""

from collections.abc import Iterable, Mapping
from time import perf_counter
from typing import Any

from hotwash.domain.errors import Refused
from hotwash.projections.statistics import Estimate, excludes_zero, margin_of
from hotwash.replays.log.lines import Line
from hotwash.replays.whatif.alternatives import first_player
from hotwash.replays.whatif.expected_score import Curve, Stretch, estimate
from hotwash.replays.whatif.moments import Kind, headline
from hotwash.replays.whatif.players import seating
from hotwash.replays.whatif.playouts import SEED, check_games
from hotwash.replays.whatif.results import FEWEST_TO_JUDGE, bots_text, figure, measure_name
from hotwash.replays.whatif.runner import Runner
from hotwash.replays.whatif.starts import first_secret

STRETCHES = 10
HALVINGS = 12
LARGEST = 5

EVENT_BUDGET = 400_000
"""When no number of games is given, it is set so as to play about this many events in all."""

MOST_BY_DEFAULT = 50
MOST_GAMES = 10_000
KINDS: tuple[Kind, ...] = ("choices", "dice", "umpire")


def swings(
    line: Line,
    games: int | None = None,
    side: str | None = None,
    *,
    scored_for: str | None = None,
    bots: Iterable[str] = (),
    seed: int = SEED,
    runner: Runner | None = None,
) -> dict[str, Any]:
    """Bots play `games` games on from each of some twenty marks, knowing only what `side` knew there."""
    began, runner, opening = perf_counter(), runner or Runner(), line.opening
    if games is not None:
        check_games(games, MOST_GAMES)
    focus = line.side(scored_for) or side or first_player(opening)
    curve = Curve(line, side, focus, seating(opening, bots), seed, runner)
    if not curve.moments:
        raise Refused("Nothing has been ordered or rolled yet, so this game has no turning points.")
    marks = _first_marks(curve)
    trials = len(marks) + HALVINGS + (STRETCHES + HALVINGS) * curve.departs
    each = games or _affordable(curve, trials)
    runner.expect(trials * each)
    curve.deepen(marks, each)
    _narrow(curve)
    # What the halvings did not need goes to narrow the band.
    spare = each * (len(marks) + HALVINGS) // len(curve.leads) - each
    if games is None and spare and not runner.stop.is_set():
        curve.deepen(curve.leads, spare)
    causes = curve.causes()
    largest = sorted(curve.stretches(), key=lambda stretch: _standing(curve, stretch), reverse=True)[:LARGEST]
    alone = not any(points for other, points in line.state().vp.items() if other != focus)
    found: dict[str, Any] = {
        "branch": line.name,
        "as": side,
        "redealt": first_secret(line, side) is not None,
        "side": focus,
        "measure": measure_name(opening, focus, alone),
        "over": line.state().over,
        "curve": [_point(curve, mark) for mark in sorted(curve.leads)],
        "swings": [_swing(curve, s, causes[s] if causes else None) for s in largest if sum(curve.change(s))],
        **{kind: causes and _total(causes.values(), kind, curve.games) for kind in KINDS},
        "games": curve.games,
        "playouts": curve.playouts,
        "unfinished": curve.unfinished,
        "stopped": runner.stop.is_set(),
        "seed": seed,
        "bots": dict(curve.seats),
    }
    return found | _verdict(found) | {"method": _method(line, found), "seconds": perf_counter() - began}


def _first_marks(curve: Curve) -> list[int]:
    """Evenly spaced, and on both sides of the umpire's edits, which are neither the plan nor the dice."""
    count = len(curve.moments)
    edits = [index for index, moment in enumerate(curve.moments) if "umpire" in moment.kinds]
    return sorted({count * part // STRETCHES for part in range(STRETCHES + 1)} | {*edits} | {i + 1 for i in edits})


def _affordable(curve: Curve, trials: int) -> int:
    """From the length of a game, and not from the clock, so that every machine gives the same numbers."""
    whole = len(curve.trial(0).play(curve.line.referee, 1).events)
    on_average = max(whole - len(curve.line) // 2, whole // 2, 1)
    return max(FEWEST_TO_JUDGE, min(MOST_BY_DEFAULT, EVENT_BUDGET // (trials * on_average)))


def _narrow(curve: Curve) -> None:
    """Halve the stretch with the largest clear change, again and again, towards the one order or roll behind it."""
    for _ in range(HALVINGS):
        wide = [s for s in curve.stretches() if s.stop - s.start > 1 and excludes_zero(estimate(curve.change(s)))]
        if not wide or curve.runner.stop.is_set():
            return
        start, stop = max(wide, key=lambda stretch: abs(sum(curve.change(stretch))))
        curve.add((start + stop) // 2)


def _standing(curve: Curve, stretch: Stretch) -> tuple[bool, float]:
    """Clear changes come first, or one freak game among a dozen would crowd them out."""
    change = estimate(curve.change(stretch))
    return _clear(change, curve.games), abs(change["mean"])


def _point(curve: Curve, mark: int) -> dict[str, Any]:
    state = curve.line.state(curve.events[mark])
    return {"n": state.n, "turn": state.turn, **estimate(curve.leads[mark])}


def _swing(curve: Curve, stretch: Stretch, causes: Mapping[Kind, list[int]] | None) -> dict[str, Any]:
    start, stop, single = curve.events[stretch.start], curve.events[stretch.stop], stretch.stop - stretch.start == 1
    change = estimate(curve.change(stretch))
    gainers = {side for side in curve.line.opening.rulebook.sides if (side == curve.side) == (change["mean"] > 0)}
    n, text = headline(curve.line, start, stop, curve.viewer, gainers, single)
    return {
        "n": n,
        "turn": curve.line.state(n).turn,
        "text": text,
        "from": start,
        "to": stop,
        "single": single,
        **change,
        "clear": _clear(change, curve.games),
        "cause": causes and _cause(causes, sum(curve.change(stretch))),
        **{kind: causes and _total([causes], kind, curve.games) for kind in KINDS},
    }


def _cause(causes: Mapping[Kind, list[int]], change: int) -> str:
    """The only cause there was, or the one that clearly did more than the other."""
    if len(causes) == 1:
        return next(iter(causes))
    gap = estimate(a - b for a, b in zip(causes["choices"], causes["dice"], strict=True))
    if not _clear(gap, len(causes["dice"])):
        return "mixed"
    return "choices" if gap["mean"] * change > 0 else "dice"


def _total(parts: Iterable[Mapping[Kind, list[int]]], kind: Kind, games: int) -> Estimate:
    return estimate(map(sum, zip([0] * games, *(part[kind] for part in parts if kind in part), strict=True)))


def _clear(change: Estimate, games: int) -> bool:
    return games >= FEWEST_TO_JUDGE and excludes_zero(change)


def _verdict(found: Mapping[str, Any]) -> dict[str, str]:
    first, last = found["curve"][0], found["curve"][-1]
    now = f"It ended at {last['mean']:.0f}" if found["over"] else f"That is now {figure(last)}"
    told = f"At the start, the bots would expect a final {found['measure']} of {figure(first)}. {now}."
    if found["dice"] is None:
        return {"verdict": "inconclusive", "text": f"{told} It was stopped before choices and dice were told apart."}
    moved = [kind for kind in ("choices", "dice") if _clear(found[kind], found["games"])]
    larger = max(("choices", "dice"), key=lambda kind: abs(found[kind]["mean"]))
    verdict = "both" if len(moved) == 2 else larger if larger in moved else "inconclusive"
    luck = "the dice and the other side's doings" if found["redealt"] else "the dice"
    answer = {
        "choices": "It was the plan.",
        "dice": f"It was {luck}.",
        "both": f"The plan counted, and so did {luck}.",
        "inconclusive": "Plan or dice? It is inconclusive.",
    }[verdict]
    nothing = Estimate(mean=0, low=0, high=0)
    chosen = "The choices made no difference against the bot's own"
    if found["choices"] != nothing:
        chosen = f"Against the bot's own, the choices were worth {figure(found['choices'], '+')}"
    edits = "" if found["umpire"]["mean"] == 0 else f" The umpire's edits were worth {figure(found['umpire'], '+')}."
    dice = f"{luck} were worth {figure(found['dice'], '+')}"
    return {"verdict": verdict, "text": f"{answer} {told} {chosen}, and {dice}.{edits}"}


def _method(line: Line, found: Mapping[str, Any]) -> str:
    widest = max(margin_of(point) or 0 for point in found["curve"])
    band = f"The band is a 95% interval, up to {widest:.1f} either way." if found["games"] > 1 else "There is no band."
    unfinished = f" {found['unfinished']:,} did not finish, and count as they stood." if found["unfinished"] else ""
    return (
        f"{'Stopped early. ' if found['stopped'] else ''}{found['playouts']:,} generated games, {found['games']:,} "
        f"from each mark, played by {bots_text(line.opening, found['bots'])} (seed {found['seed']}). {band}{unfinished}"
    )
