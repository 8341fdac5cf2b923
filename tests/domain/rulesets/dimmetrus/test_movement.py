import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.dimmetrus.routes import Mover
from tests.domain.rulesets.dimmetrus.positions import (
    FIGHTS_ON,
    LIGHT,
    NO_SAVE,
    humvee,
    insurgent,
    places,
    position,
    rolls,
    soldier,
)

CLEARED = {f"cleared-{house}": True for house in ("bakery", "teahouse", "villa")}


@covers("black-numbers")
@pytest.mark.parametrize(("card", "movers"), [(1, "14"), (2, "25"), (3, "36"), (4, "14"), (5, "25"), (6, "36")])
def test_figures_move_on_both_numbers_of_their_pair(card, movers):
    figures = [soldier(f"s{n}", f"z{14 + n}", black=n, team=f"t{n}") for n in range(1, 7)]
    assert position(*figures, card=f"black-{card}").asks().options == [f"s{movers[0]}", f"s{movers[1]}", "done"]


def test_a_figure_whose_number_is_not_up_is_told_when_he_moves():
    game = position(soldier("a", "h21"), soldier("b", "i21", black=5, team="alpha-2"))
    assert "B moves on a black 2 or 5" in str(game.refuses(choices="b"))


@covers("move", "paths")
def test_a_move_is_six_inches_and_a_d12():
    game = position(soldier("a", "a21"))
    game.step(choices="a move k21", dice=[4])
    assert (game.unit("a").place, rolls(game, "move")[0].sides) == ("k21", 12)
    refusal = position(soldier("a", "a21")).refuses(choices="a move l21", dice=[4])
    assert 'l21 is 11" away, and A has 10"' in str(refusal)


def test_the_places_that_an_order_allows_are_found_without_pricing_a_path_to_each_of_the_others():
    game = position(soldier("a", "g19"))
    question, ways_to = game.asks(choices="a move", dice=[1]), game.scenario.ground.ways_to
    before = ways_to.cache_info()
    allowed = {square for square in game.scenario.board.cells if question.allows(square)}
    assert ways_to.cache_info() == before
    # With 7": along the street, and over the low wall at g18, but not on top of it.
    assert allowed & {"n19", "o19", "g17", "g18"} == {"n19", "g17"}


def test_a_party_goes_as_far_toward_a_landmark_as_it_can_one_to_a_square():
    game = position(soldier("a", "b21"), soldier("b", "a21"))
    game.step(choices="a move east-road", dice=[1])
    assert places(game, "a", "b") == ["i21", "h21"]


@covers("parties")
def test_a_team_takes_one_order_and_one_die_but_may_split():
    game = position(soldier("a", "h21"), soldier("b", "i21"))
    assert game.refuses(choices="b").rule == "parties"
    game.step(choices="a split e21 m21", dice=[1])
    assert places(game, "a", "b") == ["e21", "m21"]
    game.step()
    assert game.state.phase_over


@pytest.mark.parametrize(
    ("start", "goal", "inches"),
    [
        ("h23", "bakery", 1 + 3),
        ("d27", "bakery", 4 + 3),
        ("teahouse", "teahouse-upper", 3),
        ("villa-roof", "villa", 2 * 3),
        ("bakery", "teahouse", 3 + 2 + 3),
        ("g19", "g17", 2 + 2 * 1),
        ("ao18", "ao16", 2 + 2 * 2),
        ("h20", "j22", 2 * 1.5),
    ],
)
def test_doors_windows_stairs_holes_and_walls_cost_their_inches(start, goal, inches):
    game = position(soldier("a", start), markers=CLEARED)
    assert Mover(game.state, game.scenario, game.unit("a"), 18).to(goal).inches == inches


@covers("door", "window", "stairs", "mouse-hole", "climb")
def test_a_move_is_logged_under_the_rule_for_its_obstacle():
    for start, goal, rule in [
        ("h23", "bakery", "door"),
        ("d27", "bakery", "window"),
        ("teahouse", "teahouse-upper", "stairs"),
        ("teahouse", "bakery", "mouse-hole"),
        ("g19", "g17", "climb"),
    ]:
        game = position(soldier("a", start), markers=CLEARED)
        game.step(choices=f"a move {goal}", dice=[2])
        assert [(e.place, e.rule) for e in game.events if e.type == "unit_moved"] == [(goal, rule)]


@covers("climb-limit")
def test_a_wall_of_four_inches_cannot_be_climbed():
    assert position(soldier("a", "aq24")).refuses(choices="a move aq25", dice=[12]).rule == "climb-limit"
    assert position(soldier("a", "aq24")).refuses(choices="a move aq26", dice=[2]).rule == "move"


def test_a_wall_of_three_inches_can():
    game = position(soldier("a", "aq24"), values={"map.ground.high-wall.height": 3})
    game.step(choices="a move aq26", dice=[2])
    assert game.unit("a").place == "aq26"


@covers("vehicles")
def test_a_humvee_drives_round_the_hamlet_but_never_into_it():
    assert position(humvee("a21")).refuses(choices="alpha-humvee move e21", dice=[6]).rule == "vehicles"
    game = position(humvee("a21"))
    game.step(choices="alpha-humvee move east-road", dice=[12])
    (moved,) = [event for event in game.events if event.type == "unit_moved"]
    assert {game.scenario.board.terrain[square] for square in (*moved.via, moved.place)} <= {"desert", "road"}


def test_soldiers_cannot_walk_into_a_building_that_is_not_cleared():
    game = position(soldier("a", "h21"))
    game.step(choices="a move bakery", dice=[12])
    assert game.unit("a").place == "h23"
    assert position(soldier("a", "m22")).refuses(choices="a move teahouse-upper", dice=[12]).rule == "plan"


@covers("zone-of-control")
def test_nobody_stops_in_or_passes_through_an_enemys_zone():
    def facing():
        return position(soldier("a", "h21"), insurgent("x", "k21"))

    assert facing().refuses(choices="a move j21", dice=[1]).rule == "zone-of-control"
    assert facing().refuses(choices="a move o21", dice=[1]).rule == "zone-of-control"
    game = facing()
    game.step(choices="a move o21", dice=[6])
    (moved,) = [event for event in game.events if event.type == "unit_moved"]
    assert all(game.scenario.board.span(square, "k21") > 1.5 for square in moved.via)


@covers("melee", "zone-of-control")
def test_a_figure_who_wins_his_melee_may_pass():
    game = position(soldier("a", "h21"), insurgent("x", "k21"))
    game.step(choices="a charge x o21", dice=[1, 11, 10, LIGHT, FIGHTS_ON])
    assert places(game, "a", "x") == ["o21", "k21"]


@pytest.mark.parametrize(("dice", "wounded"), [([10, 10], False), ([10, 11, LIGHT, NO_SAVE], True)])
def test_one_who_does_not_win_stays_there(dice, wounded):
    game = position(soldier("a", "h21"), insurgent("x", "k21"))
    game.step(choices="a charge x", dice=[1, *dice])
    assert (game.unit("a").place, bool(game.casualties("a"))) == ("j21", wounded)
