"""A side's what-if, at any of its orders."""

import pytest

from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import log_of
from hotwash.domain import registry
from hotwash.replays.disputes.audit import audit
from hotwash.replays.play import answering
from hotwash.replays.whatif.alternatives import save_run, whatif
from hotwash.replays.whatif.players import assign_bots
from hotwash.replays.whatif.playouts import Trial
from hotwash.replays.whatif.trials import check_trial, position_at
from tests.replays.whatif import wager

SCENARIOS = ("angola", "dimmetrus", "frontier", "gothic-serpent", "patrol", "space-marines", "st-nazaire")


def choices(line):
    return [(n, event) for n, event in enumerate(line.events) if event.type == "choice_made" and event.by != "rule"]


def test_these_scenarios_cover_every_rule_set_that_bots_can_play():
    rulesets = [registry.ruleset(name) for name in registry.ruleset_names()]
    assert all(
        set(rules.scenarios) & set(SCENARIOS) for rules in rulesets if rules.judges and "rulesets" in rules.package
    )


@pytest.mark.slow
@pytest.mark.parametrize(("scenario", "seed"), [*((scenario, 1) for scenario in SCENARIOS), ("frontier", 2)])
def test_every_word_that_a_side_gave_can_be_tried_from_its_own_view(scenario, seed):
    line = log_of(generated(scenario, seed=seed)).line()
    assert sum(line.step_start(n) < n for n, _ in choices(line)) > 10
    for n, given in choices(line):
        trial = Trial(position_at(line, n, given.side), assign_bots(line.opening), 1, [given.choice], given.side)
        assert check_trial(line, n, trial) == given.side


@pytest.mark.long
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_sides_what_if_in_the_middle_of_an_action_ends_and_audits_clean(scenario):
    log = log_of(generated(scenario))
    line = log.line()
    within = [(n, given) for n, given in choices(line) if line.step_start(n) < n]
    for n, given in within[:: len(within) // 8]:
        found = whatif(line, n, [given.choice], 1, given.side)
        save_run(log, line, found, 0, "best", f"at-{n}")
        assert found["results"][0]["unfinished"] == 0
        assert audit(log, log.line(f"at-{n}"))["findings"] == []


def test_what_the_umpire_did_in_the_middle_of_the_action_is_done_again(monkeypatch):
    wager.install(monkeypatch, secret=True)
    log = wager.game("6 " + "safe " * 5 + "2 " + "safe " * 4 + "double")
    answering.umpire(log, log.line(), ["points", "blue", "100"], "A gift")
    answering.do(log, log.line(), "5")
    answering.umpire(log, log.line(), ["points", "blue", "1000"], "Another")
    found = whatif(log.line(), len(log.line()), ["press"], 30, "blue")
    assert found["results"][0]["vp"]["blue"] == {"mean": 1137, "low": 1137, "high": 1137}
    assert found["results"][0]["vp"]["red"]["mean"] < 50
    save_run(log, log.line(), found, 0, "best", "kept")
    assert audit(log, log.line("kept"))["findings"] == []
