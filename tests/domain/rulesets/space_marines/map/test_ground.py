from tests.domain.rulesets.space_marines.positions import Skirmish


def test_the_cost_to_a_goal_counts_each_space_entered_and_a_carrier_pays_half_a_point_more_for_each():
    ground = Skirmish().scenario.ground
    assert ground.costs_to("k8", "marine")["g8"] == 4
    assert ground.costs_to("k8", "carrier")["g8"] == 4 * 1.5


def test_a_parapet_is_left_only_by_its_doorway_and_is_never_walked_into():
    moves = Skirmish().scenario.ground.moves("other")
    assert list(moves.steps["g3"]) == ["h3"]
    assert moves.entries["g3"] == {}
