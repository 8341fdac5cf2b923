"""Fits a model to generated games, by least-squares temporal differences. This is the only module that needs NumPy."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from hotwash.replays.review.model import Bend, Model, Snapshot

Array: TypeAlias = NDArray[np.float64]
_Row: TypeAlias = tuple[Snapshot, NDArray[np.intp]]
"""A snapshot, and the column of each of its features."""

MOST_FEATURES = 250
KNOTS = 8
BEND_LEADS, BEND_TIMES = 5, 3

MEMORY = 0.5
"""LSTD's lambda. At 1 a position is fitted to its game's result, and at 0 to the next position, with less noise."""
RIDGE, BEND_RIDGE, CONSTANT_RIDGE = 200, 10, 0.01
SLOPE_SCALE = 0.6
"""Under 1, so that the ridge holds back the change in a weight more than the weight."""
SCORE_SCALE = {"lead": 5, "ending": 5}
"""Over 1, so that the ridge hardly holds back what the rules themselves count."""
LEAST_SPREAD = 0.5
"""A feature that seldom varies is not scaled up, or a few games would decide its weight."""
FREAK, REFITS = 3, 2
"""A surprise of more standard deviations is cut down to so many, or one disaster would decide every weight."""
DECIMALS = 6
"""Weights are rounded, so that the order in which a machine adds changes nothing."""


class Fitter:
    """Collects games, and fits a model to those that it has so far."""

    def __init__(self, blank: Model) -> None:
        self._blank = blank
        self._columns: dict[str, int] = {}
        self._games: list[tuple[list[_Row], float]] = []
        self._varied = Counter[int]()
        """For each feature, the games in which it changed."""

    def add(self, snapshots: Sequence[Snapshot], final: float) -> None:
        columns = self._columns
        rows = [(s, np.array([columns.setdefault(name, len(columns)) for name in s.names])) for s in snapshots]
        if rows:
            self._games.append((rows, final))
            self._varied.update(np.flatnonzero(np.ptp(self._matrix(rows), axis=0)).tolist())

    def fit(self, since: float = 0) -> Model:
        """The model for positions from this time on."""
        later = (([row for row in rows if row[0].clock >= since], final) for rows, final in self._games)
        games = [game for game in later if game[0]]
        chosen = [column for column, _ in self._varied.most_common(MOST_FEATURES)]
        if not (games and chosen):
            return self._blank
        clocks, leads = np.array([(one.clock, one.lead) for rows, _ in games for one, _ in rows]).T
        model = replace(self._blank, span=(float(clocks.min()), float(clocks.max())))
        progress = np.array([model.progress(time) for time in clocks])
        names = np.array(list(self._columns), object)[chosen]
        raw = np.concatenate([self._matrix(rows)[:, chosen] for rows, _ in games])
        centre = raw.mean(axis=0)
        spread = np.maximum(raw.std(axis=0), LEAST_SPREAD) / [SCORE_SCALE.get(name, 1) for name in names]
        terms = _terms((raw - centre) / spread, progress)
        paths = _Paths([len(rows) for rows, _ in games], [final for _, final in games])
        # On a busy machine BLAS's threads spin while they wait for each other, and take twenty times as long as one.
        with threadpool_limits(1):
            solved = paths.solve(terms, leads, [RIDGE] * 2 * len(chosen) + [CONSTANT_RIDGE] * KNOTS)
            bend = _bend(paths, leads + terms @ solved, progress)
        level, slope, constant = np.split(solved, [len(chosen), 2 * len(chosen)])
        ends = np.stack([level - SLOPE_SCALE * slope, level + SLOPE_SCALE * slope]) / spread
        first, last = ends @ centre
        base = constant - np.linspace(first, last, KNOTS)
        weights = {name: (a, b) for name, (a, b) in zip(names, ends.T.round(DECIMALS).tolist(), strict=True)}
        return replace(model, base=base.round(DECIMALS).tolist(), weights=weights, bend=bend)

    def _matrix(self, rows: Sequence[_Row]) -> Array:
        matrix = np.zeros((len(rows), len(self._columns)))
        for row, (snapshot, columns) in zip(matrix, rows, strict=True):
            row[columns] = snapshot.values
        return matrix


class _Paths:
    """Which position follows which, in an array with a row for each position of one game after another."""

    def __init__(self, lengths: Sequence[int], finals: Sequence[float]) -> None:
        self._lasts, self._finals = np.cumsum(lengths) - 1, finals
        places = np.concatenate([np.arange(length) for length in lengths])
        self._by_place = [np.flatnonzero(places == place) for place in range(1, max(lengths))]

    def solve(self, terms: Array, guesses: Array, ridges: Sequence[float]) -> Array:
        """The weights that correct guesses at the final lead, so that each position is worth the next one."""
        traces = terms.copy()
        for rows in self._by_place:
            traces[rows] += MEMORY * traces[rows - 1]
        steps, gains = terms - self._next(terms, 0), self._next(guesses, self._finals) - guesses
        left = traces.T @ steps + np.diag(ridges)
        weights = np.linalg.solve(left, traces.T @ gains)
        for _ in range(REFITS):
            surprises = gains - steps @ weights
            most = FREAK * surprises.std()
            weights = np.linalg.solve(left, traces.T @ (gains - surprises + surprises.clip(-most, most)))
        return np.asarray(weights, np.float64)

    def _next(self, values: Array, at_end: float | Sequence[float]) -> Array:
        following = np.roll(values, -1, axis=0)
        following[self._lasts] = at_end
        return following


def _terms(scaled: Array, progress: Array) -> Array:
    """Each feature, each again so that its weight can change with time, and a constant that does so too."""
    slopes = SLOPE_SCALE * scaled * (2 * progress[:, None] - 1)
    return np.hstack([scaled, slopes, _shares(progress, np.linspace(0, 1, KNOTS))])


def _bend(paths: _Paths, guesses: Array, progress: Array) -> Bend:
    leads = np.unique(np.quantile(guesses, np.linspace(0.01, 0.99, BEND_LEADS)).round(DECIMALS))
    times = _shares(progress, np.linspace(0, 1, BEND_TIMES))
    terms = (_shares(guesses, leads)[:, :, None] * times[:, None, :]).reshape(len(guesses), -1)
    solved = paths.solve(terms, guesses, [BEND_RIDGE] * terms.shape[1])
    return Bend(leads.tolist(), solved.reshape(len(leads), BEND_TIMES).round(DECIMALS).tolist())


def _shares(values: Array, knots: Array) -> Array:
    """Each value, shared between the two knots that it lies between."""
    return np.stack([np.interp(values, knots, one) for one in np.eye(len(knots))], axis=1)
