"""What rolls were worth: the model's value after them, less its mean over what could have been rolled."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, product
from math import prod, sqrt
from statistics import NormalDist, fmean, variance
from typing import NamedTuple

from hotwash.domain import events as ev
from hotwash.domain.errors import Refused
from hotwash.domain.state import State
from hotwash.projections.statistics import RISK, Estimate
from hotwash.projections.views import seen
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import is_chance
from hotwash.replays.review.curve import Curve
from hotwash.replays.review.estimates import around
from hotwash.replays.review.model import Model
from hotwash.replays.review.sampling import PROBE_STEPS
from hotwash.replays.whatif.playouts import Trial
from hotwash.replays.whatif.starts import Start, replayed

FEWEST_SAMPLES, MOST_SAMPLES = 2, 96
FEW_THROWS = 20
"""A roll that can fall in no more ways than this is worth trying in each, whatever the budget."""
LAST_STEPS = 4
"""So near the end, playing a game out costs no more than asking the model."""
_Z = NormalDist().inv_cdf(1 - RISK / 2)


class Luck(NamedTuple):
    """Rolls and draws that follow one another in a step, and what they did to the expected lead."""

    rolls: tuple[int, ...]
    worth: Estimate


def runs_of_rolls(line: Line, viewer: str | None) -> Iterator[tuple[int, ...]]:
    """The rolls and draws that a side saw, in runs that no choice, edit or end of a step comes between."""
    run: list[int] = []
    for n, event in seen(line.events, viewer):
        chosen = isinstance(event, ev.ChoiceMade) and event.by != ev.FORCED
        if is_chance(event):
            run.append(n)
        elif run and (chosen or isinstance(event, ev.Intervention | ev.StepEnded)):
            yield tuple(run)
            run = []
    if run:
        yield tuple(run)


def samples_within(budget: float, curve: Curve, runs: int) -> int:
    """How often each of so many runs of rolls can be rolled again. The position after one is mostly certain."""
    affordable = budget * curve.sampler.length / (1.3 * PROBE_STEPS * max(runs, 1))
    return max(FEWEST_SAMPLES, min(MOST_SAMPLES, int(affordable)))


def measure(
    curve: Curve, runs: Sequence[tuple[int, ...]], models: Mapping[int, Model], samples: int, *, closely: bool = False
) -> list[Luck]:
    """Each run's luck, by the last of `models` whose key is an event before it.

    With `closely`, a run's first roll falls in each way equally often, if it has few enough, and a roll in the
    last few steps is played out. That is exact for a game's last roll.
    """
    work = _Rerolls(curve.line.events, curve.secret, curve.seats, curve.seed, runs, models, samples, closely)
    return curve.sampler.each(work, len(runs), 1.3 * PROBE_STEPS * samples / curve.sampler.length)


@dataclass(frozen=True)
class _Rerolls:
    """Work for a runner, with a job for each run of rolls."""

    events: list[ev.Event]
    secret: int | None
    seats: Mapping[str, str]
    seed: int
    runs: Sequence[tuple[int, ...]]
    models: Mapping[int, Model]
    samples: int
    closely: bool

    def __call__(self, jobs: range) -> list[Luck]:
        line = Line("", "", self.events, [])
        return [self._luck(line, self.runs[job - 1]) for job in jobs]

    def _luck(self, line: Line, rolls: tuple[int, ...]) -> Luck:
        model = self.models[max((n for n in self.models if n < rolls[0]), default=min(self.models))]
        step = line.step_start(rolls[0])
        state = line.state(step)
        logs = [line.events[step:n] for n in (rolls[0] - 1, rolls[-1])]
        viewer = model.viewer if self.secret and self.secret <= rolls[-1] else None
        try:
            starts = [replayed(state, logged, viewer) if viewer else Start(state, logged) for logged in logs]
        except Refused:
            return Luck(rolls, around(0, 0))
        before, after = (Trial(start, self.seats, self.seed) for start in starts)
        throws, steps = self._throws(line.events[rolls[0] - 1]), self._steps(line, rolls[-1])
        ways = len(throws)
        runs = range(1, max(FEWEST_SAMPLES, self.samples // ways) * ways + 1)
        real, changes = self._values(line, model, after, runs, steps), []
        for k, words in enumerate(throws):
            others = self._values(line, model, replace(before, words=words), runs[k::ways], steps)
            changes.append([b - a for a, b in zip(others, real[k::ways], strict=True)])
        return Luck(rolls, around(fmean(map(fmean, changes)), _Z * sqrt(fmean(map(variance, changes)) / len(runs))))

    def _throws(self, roll: ev.Event) -> list[tuple[str, ...]]:
        """The words for each way that it can fall, or no words, which leave it to chance."""
        if self.closely and isinstance(roll, ev.DiceRolled) and prod(roll.sizes) <= max(FEW_THROWS, self.samples):
            return list(product(*([str(face) for face in range(1, size + 1)] for size in roll.sizes)))
        return [()]

    def _steps(self, line: Line, n: int) -> int:
        """How many to play, with the roll's own, before the model is asked."""
        if self.closely and line.state().over:
            left = sum(isinstance(event, ev.StepEnded) for event in line.events[n:])
            return left if 0 < left <= LAST_STEPS else 1
        return 1

    def _values(self, line: Line, model: Model, trial: Trial, runs: range, steps: int) -> list[float]:
        """The model's value after so many steps, under each run's dice."""
        values = []
        for run in runs:
            played = trial.play(line.referee, run, _after(steps))
            values.append(model.lead(line.referee, played.state, model.side))
            if not trial.start.redeal and not any(isinstance(event, ev.Answer) for event in played.events):
                return values * len(runs)
        return values


def _after(steps: int) -> Callable[[State], bool]:
    played = count(1)
    return lambda _: next(played) >= steps
