from tests.domain.rulesets.dimmetrus.positions import position


def test_an_upper_floor_sees_over_a_wall_and_a_ground_floor_does_not():
    ground = position().scenario.ground
    assert ground.range("villa", "aq23") is None
    assert ground.range("villa-upper", "aq23") == ground.range("aq23", "villa-upper") == 5 + 1
    assert ground.range("villa", "villa-upper") is None
