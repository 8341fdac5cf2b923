import pytest

from hotwash.adapters.testing import covers, piece
from hotwash.domain.rulesets.gothic_serpent.support import deck
from tests.domain.rulesets.gothic_serpent.positions import NONE, ONE, TWO, black_hawk, delta, position, rangers


def support_phase(turn, scenario="gothic-serpent-crash"):
    rescue = piece("rescue-seals", "us", "seal", None), delta("rescue-delta", None, men=3)
    pieces = rangers(), black_hawk(), black_hawk("super-64"), *rescue
    return position(*pieces, scenario=scenario, phase="support", turn=turn)


@covers("crash")
def test_the_black_hawk_leaves_the_deck_its_crew_are_casualties_and_the_target_climbs():
    game = support_phase(3)
    game.step(2, dice=[NONE, ONE, TWO, TWO])
    assert deck(game.state, game.scenario) == ["super-64"]
    assert [man.status for man in game.casualties("super-61-crew")] == ["dead", "stable", "patched-up", "patched-up"]
    assert (game.unit("super-61-crew").strength, game.unit("super-61-crew").place) == (2, "marehan-2")
    assert game.state.markers["reinforcement-target"] == 3
    assert (game.state.phase_over, game.unit("rescue-seals").place) == (True, None)


def test_the_rescue_team_ropes_in_at_the_wreck_on_its_turn():
    game = support_phase(4)
    game.step(3, dice=[ONE] * 4)
    assert [game.unit(unit).place for unit in ("rescue-seals", "rescue-delta")] == ["marehan-2"] * 2
    assert [man.place for man in game.casualties("super-61-crew")] == ["marehan-2"] * 4


@pytest.mark.parametrize(("turn", "scenario"), [(2, "gothic-serpent-crash"), (4, "gothic-serpent")])
def test_nothing_falls_before_its_turn_or_in_the_plain_scenario(turn, scenario):
    game = support_phase(turn, scenario)
    game.step()
    assert game.state.phase_over
