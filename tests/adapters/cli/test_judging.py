"""The `review` and `hint` commands."""

import shlex

import pytest

from benchmarks import review as targets
from hotwash.adapters import api
from hotwash.adapters.runners import processes
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import file_of, log_of
from hotwash.domain.events import UnitMoved
from hotwash.replays.review.review import review
from hotwash.replays.whatif.runner import Runner
from tests.replays.review.games import steady
from tests.replays.whatif import wager

pytestmark = pytest.mark.usefixtures("folder")


@pytest.mark.slow
def test_a_review_prints_each_mistake_with_a_command_that_plays_it(monkeypatch, folder):
    wager.install(monkeypatch)
    file_of(folder / "my game.hotwash", wager.game("bold 3 " * 5 + "9 bold 4 bold 4 fold bold 4 bold 4").line().events)
    lines = [line.strip() for line in hotwash("review", "my game.hotwash", "-n", 200, "--workers", 1).out.splitlines()]
    assert lines[0].startswith("It was the plan.")
    assert "Played: Blue: fold." in lines
    _, *words = shlex.split(next(line for line in lines if line.startswith("hotwash whatif")))
    assert hotwash(*words, "-n", 10, "--workers", 1, "--json").json()["best"] == 1


def test_the_twins_return_the_commands_json(monkeypatch, folder):
    wager.install(monkeypatch)
    with api.Game(file_of(folder / "g.hotwash", wager.game("bold 3 safe").line().events)) as game:
        assert steady(game.review(games=9)) == steady(hotwash("review g.hotwash -n 9 --workers 1 --json").json())
        assert steady(game.hint(games=4)) == steady(hotwash("hint g.hotwash -n 4 --workers 1 --json").json())
    out = hotwash("hint g.hotwash -n 4 --workers 1").out
    assert "Against the bot's" in out
    assert out.count("its own") == 1


@pytest.mark.parametrize("command", ["review", "hint"])
def test_a_homebrew_game_that_cannot_be_won_is_refused(command, folder):
    rules = 'ruleset = "homebrew"\n[actions.fire]\ndice = "1d6"\ntable = """\n3- miss\n4+ hit\n"""\n'
    (folder / "club.toml").write_text(rules)
    hotwash("new g.hotwash --scenario club.toml")
    assert "no victory conditions" in hotwash(f"{command} g.hotwash", code=2).err


@pytest.mark.long
def test_any_number_of_workers_gives_the_same_review(monkeypatch):
    monkeypatch.setattr(processes, "PARALLEL_SECONDS", 0)
    line = log_of(generated("space-marines", "random")).line()
    with processes.ProcessRunner(3) as runner:
        assert steady(review(line, games=100, runner=runner)) == steady(review(line, games=100))


@pytest.mark.long
@pytest.mark.parametrize("scenario", ["angola", "dimmetrus", "frontier"])
def test_moving_every_hidden_unit_changes_nothing_in_a_sides_review(scenario):
    events = list(generated(scenario))
    line = log_of(events).line()
    n, side, hidden = next(
        (n, side, hidden)
        for n in range(len(events) // 8, len(events))
        for side in events[0].rulebook.sides
        if events[n - 1].type == "step_ended"
        and (hidden := [u for u in line.state(n).units.values() if u.place and not u.is_seen_by(side)])
    )

    def world(place):
        """The same game to event `n`, with the hidden units moved to one place in its last step."""
        moves = [UnitMoved(seen_by=unit.seen_by, unit=unit.id, origin=unit.place, place=place) for unit in hidden]
        return log_of([*events[: n - 1], *moves, events[n - 1]]).line()

    a, b = (review(world(place), side, games=130) for place in (None, hidden[0].place))
    assert a["redealt"]
    assert a["orders"]
    assert steady(a) == steady(b)


@pytest.mark.long
def test_the_abandoned_search_is_the_first_mistake_of_release_1s_game():
    (result,) = targets.search("gothic-serpent", 1, targets.Bench(Runner()))
    assert result.met, result.ours


@pytest.mark.long
@pytest.mark.parametrize("scenario", ["frontier", "patrol"])
def test_strong_plays_a_last_turn_that_passes_the_audit_and_a_hints_words_can_be_given(scenario):
    hotwash(f"new g.hotwash --scenario {scenario} --seed 1")
    with api.Game("g.hotwash") as game:
        game.auto(turns=1)
        game.do(game.hint(games=5)["orders"][0]["words"])
        game.auto(turns=generated(scenario)[0].turns - 2)
        game.auto("strong")
        assert any(entry.get("by") == "strong" for entry in game.log())
    hotwash("audit g.hotwash")
