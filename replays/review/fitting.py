"""Fits a model to generated games, by least-squares temporal differences. This is the only module that needs NumPy."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from hotwash.replays.review.model import Model, Snapshot

MOST_FEATURES = 250
KNOTS = 8

MEMORY = 0.8
"""LSTD's lambda. At 1 a position is fitted to its game's result, and at 0 to the next position, with less noise."""
RIDGE = 400
SLOPE_SCALE, BASE_SCALE = 0.6, 10
"""Scales of terms, against 1 for a feature. The ridge holds back a smaller one more."""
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
        self._games: list[tuple[list[tuple[Snapshot, NDArray[np.intp]]], float]] = []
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
        games = [(kept, final) for rows, final in self._games if (kept := [r for r in rows if r[0].clock >= since])]
        chosen = [column for column, _ in self._varied.most_common(MOST_FEATURES)]
        if not (games and chosen):
            return self._blank
        clocks = [snapshot.clock for rows, _ in games for snapshot, _ in rows]
        model = replace(self._blank, span=(min(clocks), max(clocks)))
        raw = np.concatenate([self._matrix(rows)[:, chosen] for rows, _ in games])
        centre, spread = raw.mean(axis=0), np.maximum(raw.std(axis=0), LEAST_SPREAD)
        terms = _terms((raw - centre) / spread, np.array([model.progress(time) for time in clocks]))
        gains = [np.diff([*(snapshot.lead for snapshot, _ in rows), final]) for rows, final in games]
        level, slope, base = np.split(_solve(terms, gains), [len(chosen), 2 * len(chosen)])
        ends = np.stack([level - SLOPE_SCALE * slope, level + SLOPE_SCALE * slope]) / spread
        first, last = ends @ centre
        base = BASE_SCALE * base - np.linspace(first, last, KNOTS)
        names = list(self._columns)
        weights = {names[k]: (a, b) for k, (a, b) in zip(chosen, ends.T.round(DECIMALS).tolist(), strict=True)}
        return replace(model, base=base.round(DECIMALS).tolist(), weights=weights)

    def _matrix(self, rows: Sequence[tuple[Snapshot, NDArray[np.intp]]]) -> NDArray[np.float64]:
        matrix = np.zeros((len(rows), len(self._columns)))
        for row, (snapshot, columns) in zip(matrix, rows, strict=True):
            row[columns] = snapshot.values
        return matrix


def _terms(scaled: NDArray[np.float64], progress: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each feature, each again so that its weight can change with time, and a constant that does so too."""
    time = progress[:, None]
    constant = np.maximum(0, 1 - abs(time * (KNOTS - 1) - np.arange(KNOTS)))
    return np.hstack([scaled, SLOPE_SCALE * scaled * (2 * time - 1), BASE_SCALE * constant])


def _solve(terms: NDArray[np.float64], gains: Sequence[NDArray[np.float64]]) -> NDArray[np.float64]:
    """The weights by which a position is worth the next one, plus the points gained between. `gains` is by game."""
    traces, steps, first = terms.copy(), terms.copy(), 0
    for game in gains:
        for row in range(first + 1, first + len(game)):
            traces[row] += MEMORY * traces[row - 1]
            steps[row - 1] -= terms[row]
        first += len(game)
    system = traces.T @ steps + RIDGE * np.eye(terms.shape[1])
    points = np.concatenate(gains)
    most = np.quantile(abs(points), 1 - FREAKS)
    return np.asarray(np.linalg.solve(system, traces.T @ points.clip(-most, most)), np.float64)
