"""Turns what was typed into a trial, and refuses one that cannot be played before any game is counted."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from hotwash.domain.errors import Illegal, Refused, quoted
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import look_ahead
from hotwash.replays.whatif.offers import offers
from hotwash.replays.whatif.plan import LaterOrder, Part, PartOutcome
from hotwash.replays.whatif.plan_results import commonest
from hotwash.replays.whatif.plan_text import PartRefused, Try, TryReader
from hotwash.replays.whatif.playouts import SEED, Trial
from hotwash.replays.whatif.starts import Start, start_at, with_reveals

DRY_RUNS = 40
"""Words that fit none of this many games are taken to be a mistake."""
PLAN_DRY_RUNS = 20
"""The same for a later order, whose games are longer."""
PLAN_HINT = 'A later order is written "from t6: UNIT to PLACE", and an edit "umpire: move UNIT PLACE".'


def check_position(line: Line, n: int) -> None:
    if line.state(n).over:
        raise Refused(f"The game is over at event {n}. Give an earlier position, such as the start of a turn.")


def position_at(line: Line, n: int, side: str | None) -> Start:
    """Where the games start. Units that a side has seen revealed in this action are kept, if it then plays the same."""
    start = start_at(line, n, side)
    if side and start.repeated is not None and (kept := with_reveals(start, line.events[start.n : n], side)).revealed:
        real = look_ahead(line, n).question
        seats = dict.fromkeys(line.opening.rulebook.sides, "sensible")
        again = Trial(kept, seats, SEED, side=side).open_question(line.referee)
        if real and again and (real.rule, real.side, real.unit) == (again.rule, again.side, again.unit):
            return kept
    return start


def read_try(line: Line, n: int, start: Start, text: str, side: str | None) -> Try:
    sample = cache(lambda: offers(line.referee, start).state)
    return TryReader(line, n, look_ahead(line, n), side, sample).read(text)


def read_trial(line: Line, n: int, base: Trial, text: str) -> Trial:
    words, parts = read_try(line, n, base.start, text, base.side)
    return replace(base, words=words, parts=parts)


def check_trial(line: Line, n: int, trial: Trial) -> str | None:
    """Refuse a trial whose words, or any part of whose plan, fit no dry run. Returns the side that it is for."""
    side = _check_words(line, n, trial) if trial.words or not trial.parts else None
    if trial.parts:
        _check_parts(line, trial)
    return side or next((part.side for part in trial.parts if isinstance(part, LaterOrder) and part.side), None)


def _check_words(line: Line, n: int, trial: Trial) -> str | None:
    first: Illegal | None = None
    for run in range(1, DRY_RUNS + 1):
        side, objection = trial.dry_run(line.referee, run)
        if objection is None:
            return side
        first = first or objection
    hint = f" {PLAN_HINT}" if trial.parts or len(trial.words) > 2 else ""
    raise Refused(f"{quoted(' '.join(trial.words))} cannot be played just after event {n}. {first}{hint}")


def _check_parts(line: Line, trial: Trial) -> None:
    seen: Mapping[int, list[PartOutcome]] = {index: [] for index in range(len(trial.parts))}
    for run in range(1, PLAN_DRY_RUNS + 1):
        played = trial.dry_run_plan(line.referee, run)
        if played.fault:
            return  # The games will report it.
        for index, outcome in enumerate(played.parts):
            seen[index].append(outcome)
        doubts = [(part, seen[index]) for index, part in enumerate(trial.parts) if not _fits(part, seen[index])]
        if not doubts:
            return
    part, outcomes = doubts[0]
    reasons = commonest(Counter(reason for outcome in outcomes for reason in outcome.missed))
    why = f" {reasons[0]['text']}" if reasons else ""
    raise PartRefused(part.text, f"It could not be carried out in any of {PLAN_DRY_RUNS} trial games.{why}", part.name)


def _fits(part: Part, outcomes: list[PartOutcome]) -> bool:
    """Words for arrival are in doubt only if the units have arrived, and waited there, and never said them."""
    waited = isinstance(part, LaterOrder) and part.on_arrival and any(one.arrived and one.missed for one in outcomes)
    stuck = waited and not any(one.finished for one in outcomes)
    return any(outcome.given for outcome in outcomes) and not stuck
