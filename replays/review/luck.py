"""What rolls were worth: the model's value after them, less its mean over what could have been rolled."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, variance
from typing import NamedTuple

from hotwash.domain import events as ev
from hotwash.domain.errors import Refused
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


def measure(curve: Curve, runs: Sequence[tuple[int, ...]], models: Mapping[int, Model], samples: int) -> list[Luck]:
    """Each run's luck, by the last of `models` whose key is an event before it."""
    work = _Rerolls(curve.line.events, curve.secret, curve.seats, curve.seed, runs, models, samples)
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
        before, after = (self._values(line, model, start) for start in starts)
        changes = [b - a for a, b in zip(before, after, strict=True)]
        return Luck(rolls, around(fmean(changes), _Z * sqrt(variance(changes) / len(changes))))

    def _values(self, line: Line, model: Model, start: Start) -> list[float]:
        """The model's value at the end of the step, under each run's dice."""
        trial, values = Trial(start, self.seats, self.seed), []
        for run in range(1, self.samples + 1):
            played = trial.play(line.referee, run, lambda _: True)
            values.append(model.lead(line.referee, played.state, model.side))
            if not start.redeal and not any(isinstance(event, ev.Answer) for event in played.events):
                return values * self.samples
        return values
