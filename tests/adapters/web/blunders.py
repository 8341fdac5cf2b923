"""Games with a planted bad order, which a small review finds."""

from hotwash.adapters.runners.processes import ProcessRunner
from hotwash.adapters.testing.stored import new_log
from hotwash.adapters.web import jobs
from hotwash.replays.play import answering
from tests import hill

RACE = {
    "turns = 6": "turns = 2",
    "range = 2": "range = 0",
    'squads = { blue = ["a1", "a3"], red = ["g1", "g3"] }': 'squads = { blue = ["b2"], red = ["g1"] }',
    "table.score(squad.side, 1,": "table.score(squad.side, 10,",
}
"""Nobody can shoot, and Red is too far off to score. Blue starts beside the hill, which pays 10 a turn."""

WALKED_AWAY = "a2 hold hold hold"
"""Blue steps back in turn 1, from where it cannot reach the hill in time. That costs all 20 points."""


def in_one_process(monkeypatch):
    monkeypatch.setattr(jobs, "ProcessRunner", lambda _, progress, stop, __: ProcessRunner(1, progress, stop))


def race(monkeypatch, folder, words):
    hill.install(monkeypatch, folder, RACE)
    in_one_process(monkeypatch)
    log = new_log("hill")
    answering.do(log, log.line(), words)
    return log
