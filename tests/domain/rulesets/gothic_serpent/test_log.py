"""The exported log, read as a user's script would read it: plain JSON, and the published target numbers."""

import pytest

from hotwash.adapters.testing.commands import hotwash

CHECKS = {"call-support", "fire", "medic", "melee", "move", "react", "support", "take-down", "militia-act"}
TARGETS = {"ranger": 4, "technical": 4, "humvee": 4, "aircrew": 4, "delta": 5, "seal": 5}
MEDIC = {"0": "dead", "1": "stable", "2": "patched-up"}


@pytest.fixture(scope="module", params=[("gothic-serpent", "random"), ("gothic-serpent-crash", "sensible")])
def log(request, tmp_path_factory):
    scenario, bot = request.param
    game = tmp_path_factory.mktemp("log") / "raid.hotwash"
    hotwash("new", game, "--scenario", scenario, "--seed", 3)
    hotwash("auto", game, "--bot", bot, "--turns", 9)
    return hotwash("log", game, "--json").lines()


def checks(log):
    """Each check's roll, its result, the event after that, and the target that it should have had."""
    kinds, men, alarm = {}, {}, None
    for place, event in enumerate(log):
        unit = event.get("unit")
        if event["type"] == "unit_placed":
            kinds[unit] = event["kind"]
        if event["type"] in ("unit_placed", "unit_changed") and event.get("strength") is not None:
            men[unit] = event["strength"]
        if event.get("marker") == "reinforcement-target":
            alarm = event["value"]
        if event["type"] == "dice_rolled" and event["rule"] in (*CHECKS, "reinforcements"):
            target = alarm if unit is None else men[unit] - 1 if kinds[unit] == "clump" else TARGETS[kinds[unit]]
            yield event, log[place + 1], log[place + 2], target


def test_every_check_is_two_dice_against_its_number_and_its_result_is_the_count(log):
    found = list(checks(log))
    assert len(found) > 200
    for roll, applied, _, target in found:
        assert (len(roll["faces"]), roll["sides"], roll["target"]) == (2, 6, target)
        assert (applied["type"], applied["rule"], applied["cause"]) == ("rule_applied", roll["rule"], roll["n"])
        assert applied["result"] == str(sum(face <= target for face in roll["faces"]))


def test_a_medic_result_is_followed_by_the_casualtys_status(log):
    found = [(roll, applied, then) for roll, applied, then, _ in checks(log) if roll["rule"] == "medic"]
    assert len(found) > 1
    for roll, applied, then in found:
        assert (then["type"], then["unit"], then["cause"]) == ("casualty_changed", roll["unit"], applied["n"])
        assert then["status"] == MEDIC[applied["result"]]
