import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.gothic_serpent.positions import NONE, ONE, TWO, clump, humvee, position, rangers, snipers

FRONTING = {"c4b", "c4d", "d4a", "d4c", "hall"}
NEXT_STREETS = {"hawlwadig-3", "hawlwadig-5", "bakara-c", "bakara-d", "olympic-c", "olympic-d"}


def choices(at, roll, **settings):
    return set(position(rangers(at=at), **settings).asks(choices="alpha move", dice=[roll]).options) - {"stay"}


@covers("move")
@pytest.mark.parametrize("at", ["hawlwadig-4", "c4b"])
def test_no_success_leaves_a_team_where_it_is(at):
    game = position(rangers(at=at))
    game.step(choices="alpha move", dice=[NONE])
    assert game.unit("alpha").place == at


def test_one_success_in_the_open_reaches_a_building_in_the_street_or_the_next_street():
    assert choices("hawlwadig-4", ONE) == FRONTING | NEXT_STREETS


@pytest.mark.parametrize(("reading", "reach"), [("includes-one", FRONTING | NEXT_STREETS), ("as-printed", FRONTING)])
def test_two_successes_in_the_open(reading, reach):
    assert choices("hawlwadig-4", TWO, readings={"move-two": reading}) == reach


def test_one_success_in_cover_reaches_the_next_building_or_a_street_outside():
    assert choices("c4a", ONE) == {"c4b", "c4c", "bakara-c", "souk-4"}


def test_two_successes_in_cover_reach_any_building_of_the_block():
    assert choices("c4a", TWO) == {"c4b", "c4c", "c4d", "c4e", "bakara-c", "souk-4"}


@pytest.mark.parametrize(
    ("at", "roll", "reach"),
    [
        ("hall", ONE, {"office", "stairs", "hawlwadig-4"}),
        ("hall", TWO, {"office", "stairs", "hawlwadig-4", "d4a", "d4b", "d4c", "d4d"}),
        ("stairs", TWO, {"hall", "salon"}),
        ("d4a", TWO, {"d4b", "d4c", "d4d", "hall", "yard", "hawlwadig-4", "bakara-d"}),
    ],
)
def test_the_house_is_crossed_room_by_room_and_entered_by_its_doors(at, roll, reach):
    assert choices(at, roll) == reach


@covers("doors")
def test_a_team_steps_out_of_cover_by_a_house_rule_and_is_not_running():
    game = position(rangers(at="c4b"))
    game.step(choices="alpha move hawlwadig-4", dice=[ONE])
    assert (game.unit("alpha").place, game.unit("alpha").traits.flag("running")) == ("hawlwadig-4", False)


@pytest.mark.parametrize(
    ("reading", "turn", "roll", "reach"),
    [
        ("fire-only", 1, ONE, FRONTING | NEXT_STREETS),
        ("fire-and-move", 1, ONE, FRONTING),
        ("fire-and-move", 1, TWO, FRONTING | {"c4a", "c4c", "c4e", "d4b", "d4d", "yard"}),
        ("fire-and-move", 2, ONE, FRONTING | NEXT_STREETS),
    ],
)
def test_the_brown_out_may_be_read_to_put_movers_on_the_in_cover_lines(reading, turn, roll, reach):
    assert choices("hawlwadig-4", roll, turn=turn, readings={"brown-out": reading}) == reach


def test_a_place_out_of_reach_is_refused():
    refusal = position(rangers()).refuses(choices="alpha move hawlwadig-2", dice=[TWO])
    assert str(refusal).startswith(
        "Alpha cannot reach Hawlwadig Road 2 from Hawlwadig Road 4 on a Move of 2. (Rule: move.)"
    )


@covers("sniper-flight")
def test_snipers_move_their_black_hawk_anywhere_once_a_turn_and_keep_their_actions():
    game = position(rangers(), snipers())
    game.step(choices="super-62 move national-g")
    assert {game.unit(unit).place for unit in ("super-62", "sniper-1", "sniper-2")} == {"national-g"}
    assert game.asks().options == ["alpha", "sniper-1", "sniper-2", "done"]


@pytest.mark.parametrize("action", ["move", "melee", "board"])
def test_snipers_stay_in_their_helicopter(action):
    game = position(rangers(), snipers(), clump(at="hawlwadig-3"), humvee(at="hawlwadig-3"))
    assert game.refuses(choices=f"sniper-1 {action}").rule == "snipers"
