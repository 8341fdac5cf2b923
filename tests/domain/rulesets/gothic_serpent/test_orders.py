import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.gothic_serpent.positions import NONE, black_hawk, clump, humvee, position, rangers


@covers("us-act")
def test_each_team_acts_once_in_any_order_and_then_the_phase_ends():
    game = position(rangers("alpha"), rangers("bravo"), rangers("charlie"))
    game.step(choices="bravo hold")
    assert "already acted" in str(game.refuses(choices="bravo"))
    game.step(3, choices="charlie hold alpha hold")
    assert game.state.phase_over


def test_done_lets_all_the_other_teams_hold():
    game = position(rangers("alpha"), rangers("bravo"))
    game.step(choices="done")
    assert game.state.phase_over


def test_a_turn_goes_us_militia_support_reinforcements():
    game = position(rangers())
    game.step(11, choices="hold", dice=[NONE] * 3)
    phases = [event.phase for event in game.events if event.type == "phase_started"]
    assert phases == ["militia", "support", "reinforcements"]
    game.step()
    assert (game.state.turn, game.state.phase) == (3, "us")


@pytest.mark.parametrize(
    ("word", "rule"),
    [("clump-1", "militia-act"), ("humvee-1", "support-cards"), ("super-61", "support-cards"), ("reserve-1", "us-act")],
)
def test_only_teams_on_the_table_take_orders(word, rule):
    game = position(rangers("alpha"), rangers("bravo"), rangers("reserve-1", None), clump(), humvee(), black_hawk())
    assert game.refuses(choices=word).rule == rule


@pytest.mark.parametrize(
    ("action", "rule"),
    [
        ("fire", "sight"),
        ("melee", "contact"),
        ("combine", "pairs"),
        ("take-down", "take-down"),
        ("call-support", "call-support"),
        ("call-convoy", "call-support"),
        ("collect", "carrying"),
        ("hand-over", "carrying"),
        ("load", "convoy"),
        ("board", "convoy"),
        ("alight", "convoy"),
        ("leave", "extraction"),
    ],
)
def test_an_action_that_cannot_be_taken_is_refused_with_its_rule_and_the_choices(action, rule):
    refusal = position(rangers()).refuses(choices=f"alpha {action}")
    assert refusal.rule == rule
    assert str(refusal).partition(" If the real")[0].endswith("The choices are: move, hold.")
