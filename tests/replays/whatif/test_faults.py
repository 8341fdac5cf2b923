"""A fault in a rule leaves a generated game unfinished, and its message reaches the user."""

import dataclasses

import pytest

from hotwash.adapters.runners.processes import ProcessRunner
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.stored import file_of
from hotwash.domain import registry
from hotwash.domain.errors import Refused
from hotwash.replays.review.swings import swings
from hotwash.replays.whatif.alternatives import save_run, whatif
from hotwash.replays.whatif.balance import balance
from hotwash.replays.whatif.summary import cautions
from tests.replays.whatif import wager

LAST_TURN = "safe " * 5 + "2 " + "safe " * 4
SOUND = wager.rules()


def bonus(points):
    return {30: 0, 31: 0, 32: 0, 33: 0}[points]


WHERE = f"test_faults.py, line {bonus.__code__.co_firstlineno + 1}, in bonus"


def step(table):
    """The wager, with a table of bonuses that has no row for a last turn on which Blue has under 30."""
    SOUND.step(table)
    if table.state.turn == wager.TURNS and table.state.phase == "movement":
        bonus(min(table.state.vp["blue"], 33))


@pytest.fixture(autouse=True)
def broken(monkeypatch):
    monkeypatch.delenv("HOTWASH_DEBUG", raising=False)
    rules = dataclasses.replace(SOUND, step=step, package=__name__)
    # A fault is placed within the rule set's package, which is also where its rulebook would be read from.
    vars(rules)["rulebook"] = SOUND.rulebook
    monkeypatch.setattr(registry, "ruleset", lambda name: rules)


def tried(*tries, runner=None):
    line = wager.game(LAST_TURN).line()
    return whatif(line, len(line), tries, 12, runner=runner)


def test_each_try_keeps_its_own_fault_with_the_file_and_line():
    found = tried("fold", "safe", "bold 1")
    fold, safe, bold = found["results"]
    assert [result["unfinished"] for result in found["results"]] == [12, 0, 12]
    assert ("KeyError: -13" in fold["fault"], safe["fault"], "KeyError: 28" in bold["fault"]) == (True, None, True)
    assert [WHERE in caution for caution in cautions(found)] == [True, True]


def test_the_fault_that_is_kept_is_that_of_the_first_game_to_fail():
    line = wager.game(LAST_TURN).line()
    faults = [whatif(line, len(line), ["bold"], games)["results"][0]["fault"] for games in (1, 2, 3, 5, 8, 13, 21)]
    assert len(set(filter(None, faults))) == 1


def test_words_left_over_after_a_fault_are_not_blamed_for_it():
    (result,) = tried("fold safe")["results"]
    assert (result["cut_short"], WHERE in result["fault"]) == (0, True)


def test_a_game_that_failed_cannot_be_saved_and_the_refusal_says_where():
    log = wager.game(LAST_TURN)
    with pytest.raises(Refused, match=WHERE):
        save_run(log, log.line(), tried("fold"), 0, "worst", "kept")


def test_balance_and_turning_points_name_the_fault_too():
    assert WHERE in balance(wager.scenario(), 30)["results"][0]["fault"]
    found = swings(wager.game(LAST_TURN.replace("safe", "fold", 1)).line(), 2)
    assert (WHERE in found["fault"], WHERE in found["method"]) == (True, True)


def test_debugging_prints_one_traceback_for_a_try_however_many_games_fail(monkeypatch, capsys):
    with ProcessRunner(1) as runner:
        tried("fold", "safe", runner=runner)
        assert capsys.readouterr().err == ""
        monkeypatch.setenv("HOTWASH_DEBUG", "1")
        tried("fold", "safe", runner=runner)
    assert capsys.readouterr().err.count(", in bonus\n") == 1


def test_the_command_shows_the_fault_and_with_debugging_its_traceback(folder, monkeypatch):
    file_of(folder / "g.hotwash", wager.game(LAST_TURN).line().events)
    monkeypatch.setenv("HOTWASH_DEBUG", "1")
    ran = hotwash("whatif g.hotwash --try fold -n 2 --workers 1")
    assert WHERE in " ".join(ran.out.split())
    assert "Traceback" in ran.err
