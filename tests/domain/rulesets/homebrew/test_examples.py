import pytest

from hotwash.adapters.storage.checking import check_text
from hotwash.adapters.testing.generated import play_out, referee_for
from hotwash.domain import registry

EXAMPLES = ["quatre-bras", "patrol", "frontier"]


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_short_and_clean_and_says_if_bots_must_guess(name):
    text = registry.scenario_text(name)
    found = check_text(text)
    assert (found["problems"], text.count("\n") < 220) == ([], True)
    assert ("guess" in (found["bots"] or "")) == (name == "patrol")


def wins(name, bots, games):
    sides = list(referee_for(name)[0].rulebook.sides)
    winners = [play_out(name, dict(zip(sides, bots, strict=True)), seed)[1].ending.winner for seed in range(games)]
    return [winners.count(side) / games for side in sides]


@pytest.mark.long
@pytest.mark.parametrize("name", EXAMPLES)
def test_the_sensible_bot_beats_the_random_one_from_either_side(name):
    assert wins(name, ["sensible", "random"], 40)[0] >= 0.8
    assert wins(name, ["random", "sensible"], 40)[1] >= 0.8


@pytest.mark.long
@pytest.mark.parametrize("name", EXAMPLES)
def test_either_side_can_win_between_sensible_bots(name):
    assert min(wins(name, ["sensible", "sensible"], 100)) >= 0.3
