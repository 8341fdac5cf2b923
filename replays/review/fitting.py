"""Fits a model to generated games, by least-squares temporal differences. This is the only module that needs NumPy."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from hotwash.replays.review.model import Model, Snapshot

Array: TypeAlias = NDArray[np.float64]
_Row: TypeAlias = tuple[Snapshot, NDArray[np.intp]]
"""A snapshot, and the column of each of its features."""

MOST_FEATURES = 250
KNOTS = 8

MEMORY = 0.8
"""LSTD's lambda. At 1 a position is fitted to its game's result, and at 0 to the next position, with less noise."""
RIDGES = (100, 400, 2_000)
"""The one is used with which each half of the games best foretells the other."""
CONSTANT_RIDGE = 0.01
SLOPE_SCALE = 0.6
"""Under 1, so that the ridge holds back the change in a weight more than the weight."""
LEAST_SPREAD = 0.5
"""A feature that seldom varies is not scaled up, or a few games would decide its weight."""
FREAKS = 0.002
"""This share of the changes in points is cut down to size, or one disaster would decide every weight."""
DECIMALS = 6
"""Weights are rounded, so that the order in which a machine adds changes nothing."""


class Fitter:
    """Collects games, and fits a model to those that it has so far."""

    def __init__(self, blank: Model) -> None:
        self._blank = blank
        self._columns: dict[str, int] = {}
        self._games: list[tuple[list[_Row], float, int]] = []
        self._varied = Counter[int]()
        """For each feature, the games in which it changed."""

    def add(self, snapshots: Sequence[Snapshot], final: float, run: int) -> None:
        """Games of one `run` share their dice, so they are never used to check each other."""
        columns = self._columns
        rows = [(s, np.array([columns.setdefault(name, len(columns)) for name in s.names])) for s in snapshots]
        if rows:
            self._games.append((rows, final, run))
            self._varied.update(np.flatnonzero(np.ptp(self._matrix(rows), axis=0)).tolist())

    def fit(self, since: float = 0) -> Model:
        """The model for positions from this time on."""
        later = (([row for row in rows if row[0].clock >= since], final, run) for rows, final, run in self._games)
        games = [game for game in later if game[0]]
        chosen = [column for column, _ in self._varied.most_common(MOST_FEATURES)]
        if not (games and chosen):
            return self._blank
        clocks = [snapshot.clock for rows, *_ in games for snapshot, _ in rows]
        model = replace(self._blank, span=(min(clocks), max(clocks)))
        raw = np.concatenate([self._matrix(rows)[:, chosen] for rows, *_ in games])
        centre, spread = raw.mean(axis=0), np.maximum(raw.std(axis=0), LEAST_SPREAD)
        terms = _terms((raw - centre) / spread, np.array([model.progress(time) for time in clocks]))
        gains = [np.diff([*(snapshot.lead for snapshot, _ in rows), final]) for rows, final, _ in games]
        # On a busy machine BLAS's threads spin while they wait for each other, and take twenty times as long as one.
        with threadpool_limits(1):
            solved = _solve(terms, gains, [run % 2 == 1 for *_, run in games])
        level, slope, constant = np.split(solved, [len(chosen), 2 * len(chosen)])
        ends = np.stack([level - SLOPE_SCALE * slope, level + SLOPE_SCALE * slope]) / spread
        first, last = ends @ centre
        base, names = constant - np.linspace(first, last, KNOTS), list(self._columns)
        weights = {names[k]: (a, b) for k, (a, b) in zip(chosen, ends.T.round(DECIMALS).tolist(), strict=True)}
        return replace(model, base=base.round(DECIMALS).tolist(), weights=weights)

    def _matrix(self, rows: Sequence[_Row]) -> Array:
        matrix = np.zeros((len(rows), len(self._columns)))
        for row, (snapshot, columns) in zip(matrix, rows, strict=True):
            row[columns] = snapshot.values
        return matrix


class _Half(NamedTuple):
    """Half of the games: their equations, and their positions with the points that were still to come."""

    left: Array
    right: Array
    terms: Array
    to_come: Array


def _terms(scaled: Array, progress: Array) -> Array:
    """Each feature, each again so that its weight can change with time, and a constant that does so too."""
    time = progress[:, None]
    constant = np.maximum(0, 1 - abs(time * (KNOTS - 1) - np.arange(KNOTS)))
    return np.hstack([scaled, SLOPE_SCALE * scaled * (2 * time - 1), constant])


def _solve(terms: Array, gains: Sequence[Array], odd: Sequence[bool]) -> Array:
    """The weights by which a position is worth the next one, plus the points gained between. `gains` is by game."""
    most = np.quantile(abs(np.concatenate(gains)), 1 - FREAKS)
    points = np.concatenate(gains).clip(-most, most)
    traces, steps, to_come, first = terms.copy(), terms.copy(), points.copy(), 0
    for stop in np.cumsum([len(game) for game in gains]):
        for row in range(first + 1, stop):
            traces[row] += MEMORY * traces[row - 1]
        steps[first : stop - 1] -= terms[first + 1 : stop]
        to_come[first:stop] = points[first:stop][::-1].cumsum()[::-1]
        first = stop
    rows = np.repeat(odd, [len(game) for game in gains])
    one, other = (_Half(traces[k].T @ steps[k], traces[k].T @ points[k], terms[k], to_come[k]) for k in (rows, ~rows))

    def error(ridge: float) -> float:
        pairs = (one, other), (other, one)
        return sum(np.square(b.to_come - b.terms @ _ridged(a.left, a.right, ridge)).sum() for a, b in pairs)

    return _ridged(one.left + other.left, one.right + other.right, min(RIDGES, key=error))


def _ridged(left: Array, right: Array, ridge: float) -> Array:
    penalties = [ridge] * (len(right) - KNOTS) + [CONSTANT_RIDGE] * KNOTS
    return np.asarray(np.linalg.solve(left + np.diag(penalties), right), np.float64)
