"""The work behind `review` and `swings`: the curve, then luck, then mistakes, within a budget of whole games."""

from collections.abc import Callable, Iterable, Sequence
from time import perf_counter
from typing import TypeAlias

from hotwash.projections.statistics import Estimate
from hotwash.replays.log.lines import Line
from hotwash.replays.review import luck
from hotwash.replays.review.curve import Curve, Stretch
from hotwash.replays.review.estimates import estimate, negative, total
from hotwash.replays.review.features import clock
from hotwash.replays.review.mistakes import Confirmed, find_mistakes
from hotwash.replays.review.model import Model
from hotwash.replays.review.moments import deviations
from hotwash.replays.review.results import Cause, CurvePoint
from hotwash.replays.review.sampling import Sampler
from hotwash.replays.review.screening import decisions
from hotwash.replays.whatif.alternatives import first_player
from hotwash.replays.whatif.players import assign_bots
from hotwash.replays.whatif.results import FEWEST_TO_JUDGE
from hotwash.replays.whatif.runner import Runner

FIRST_CURVE, CURVE, OPENING, BISECTION, LUCK, MISTAKES = 0.055, 0.24, 0.06, 0.12, 0.08, 0.36
"""Shares of the budget. The first is part of the second. What is left over pays for snapshots and fitting."""

CURVE_FOR_A_VERDICT = 0.36
"""The share that the curve may take if a smaller one would allow no verdict. It is enough in a review of 250 games."""

BISECTION_GAMES = 16
FEWEST_TO_FIT = 3
"""With fewer games from each mark there is only a curve."""
MOST_FITTED = 200
"""The games from a mark that keep their snapshots, which bounds the memory."""

OnCurve: TypeAlias = Callable[[list[CurvePoint]], None]


class Analysis:
    """A played game, measured for one side's lead. A stop leaves whatever has been found so far."""

    def __init__(
        self, line: Line, viewer: str | None, scored_for: str | None, bots: Iterable[str], seed: int, runner: Runner
    ) -> None:
        self.began, self.line, self.viewer = perf_counter(), line, line.playing_side(viewer)
        self.side = line.playing_side(scored_for) or viewer or first_player(line.opening)
        self.sampler = Sampler(runner)
        self.curve = Curve(line, viewer, self.side, assign_bots(line.opening, bots), seed, self.sampler)
        ending = line.state().ending
        self.lost = [(aim.side, aim.text) for aim in (ending.objectives if ending else ()) if not aim.met]
        self.models: dict[int, Model] = {}
        """By the event from which each is used."""
        self.luck: list[luck.Luck] = []
        self.mistakes: list[Confirmed] = []
        self.orders = 0
        """How many were looked at."""
        self.deviations: set[int] = set()

    def run(self, budget: float, games: int | None = None, on_curve: OnCurve | None = None) -> None:
        """Do it all, once the curve has begun. `games` sets those from each mark, which the budget otherwise does."""
        curve, line = self.curve, self.line
        # With `games`, a new mark costs as much as one of the first.
        opening, halving = (0, CURVE) if games else (OPENING, BISECTION)
        self.sampler.runner.expect((CURVE + opening + halving + LUCK + MISTAKES) * budget)
        self.play_marks(budget, games, on_curve)
        spare = curve.bisect(halving * budget, games or min(curve.games, BISECTION_GAMES), self.lost)
        if self.sampler.stopped:
            return
        self.deviations = set(deviations(line, curve.seats, self.viewer))
        if curve.games < FEWEST_TO_FIT:
            return
        model = self.weigh_luck(budget)
        if line.referee.rules.judges and line.referee.scenario.can_be_won():
            wanted = list(decisions(line, self.viewer if curve.secret else None))
            self.mistakes, self.orders = find_mistakes(
                curve, model, wanted, self.deviations, self.luck, MISTAKES * budget + spare
            )

    def play_marks(self, budget: float, games: int | None = None, on_curve: OnCurve | None = None) -> None:
        """Play the games that give both the curve and the model."""
        curve = self.curve
        if games:
            curve.extend(curve.first_marks, min(games, MOST_FITTED), snapshots=True)
            curve.extend(curve.first_marks, games)
            return
        curve.extend(curve.first_marks, self._games_within(FIRST_CURVE * budget), snapshots=True)
        if on_curve:
            on_curve(curve.points())
        games = self._games_within(CURVE * budget)
        if self._games_within(CURVE_FOR_A_VERDICT * budget) >= FEWEST_TO_JUDGE:
            games = max(games, FEWEST_TO_JUDGE)
        curve.extend(curve.first_marks, games, snapshots=True)
        curve.extend([0], curve.games + min(int(OPENING * budget), MOST_FITTED), snapshots=True)

    def weigh_luck(self, budget: float) -> Model:
        """Fit the models, and weigh every roll. Returns the model that has seen every game."""
        model, runs = self._fit(), list(luck.runs_of_rolls(self.line, self.viewer))
        samples = luck.samples_within(LUCK * budget, self.curve, len(runs))
        self.luck = luck.measure(self.curve, runs, self.models, samples)
        return model

    def dice(self, span: range | None = None) -> Estimate:
        return total([one.worth for one in self.luck if span is None or one.rolls[0] in span])

    def choices(self, mistakes: Sequence[Confirmed]) -> Estimate:
        return total([negative(estimate(one.gains(self.side))) for one in mistakes if not one.repeats])

    def mistakes_in(self, span: range) -> list[Confirmed]:
        return [mistake for mistake in self.mistakes if mistake.found.decision.n in span]

    def only_cause(self, stretch: Stretch) -> Cause:
        """What alone can have moved the curve in a stretch. The bot's own orders cannot: the curve expects them."""
        curve = self.curve
        kinds = {kind for moment in curve.moments[stretch.start : stretch.stop] for kind in moment.kinds}
        if "umpire" in kinds:
            return "umpire"
        if len(kinds) == 1:
            return kinds.pop()
        hidden = curve.secret is not None and curve.secret <= curve.events[stretch.stop]
        return "mixed" if hidden or not self.deviations.isdisjoint(curve.span(stretch)) else "dice"

    def _games_within(self, budget: float) -> int:
        return max(1, min(MOST_FITTED, int(budget / self.curve.cost_of_all(self.curve.first_marks))))

    def _fit(self) -> Model:
        """Fit a model at each of the first marks, and then one to all the games.

        The model that weighs a roll knows only games from before that roll. So it cannot have learnt to blame the
        roll for what the player did afterwards, and luck averages zero.
        """
        from hotwash.replays.review.fitting import Fitter

        curve, fitter = self.curve, Fitter(Model(self.side, self.viewer))
        for mark in curve.first_marks[:-1]:
            for one in curve.outcomes[mark]:
                fitter.add(one.snapshots, one.leads[self.side])
            if mark == 0 or "umpire" not in curve.moments[mark].kinds:
                self.models[curve.events[mark]] = fitter.fit(clock(self.line.state(curve.events[mark])))
        return fitter.fit()
