"""D and D-1: commando leadership."""

import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.st_nazaire.losses import lose
from tests.domain.rulesets.st_nazaire.positions import aboard, assault, boat, finish_phase, raid, rolls, sappers


def led(phase, *pieces):
    return raid(phase, *pieces, options=["leadership"])


def remnant(strength=2, area=204):
    return assault("burn", area, strength, leaderless=True)


@covers("leader")
@pytest.mark.parametrize(("dice", "killed"), [((4, 4), False), ((4, 5), True)])
def test_with_four_points_left_more_than_eight_kills_roy(dice, killed):
    game = led("fire", assault("roy", 204, 5))
    game.run(lose, "roy", 1, weapon="bombs", dice=[6, dice])
    assert game.unit("roy").traits.flag("leaderless") == killed


def test_the_leader_is_rolled_for_once_and_after_the_ammunition():
    game = led("fire", assault("roy", 204, 5))
    game.run(lose, "roy", 3, weapon="bombs", dice=[6, (2, 3)])
    assert [roll.rule for roll in rolls(game)] == ["ammo-loss", "leader"]
    assert game.results("leader") == ["killed"]


def test_a_leader_can_be_killed_aboard_a_boat():
    game = led("fire", boat("ml-192", "zone-b"), aboard("burn", "ml-192", ammo=0))
    game.run(lose, "burn", 1, weapon="flak", dice=[(6, 6)])
    assert game.unit("burn").traits["leaderless"]


def test_there_is_no_roll_for_a_leader_who_is_dead_or_a_party_that_is_wiped_out():
    game = led("fire", assault("burn", 204, leaderless=True, ammo=0), assault("roy", 204, 1))
    game.run(lose, "burn", 1, weapon="bombs")
    game.run(lose, "roy", 1, weapon="bombs")
    assert (game.unit("burn").strength, game.unit("roy").fate) == (3, "wiped out")


def test_without_the_option_leaders_are_safe():
    game = raid("fire", assault("roy", 204, 2))
    game.run(lose, "roy", 1, weapon="bombs", dice=[6])
    assert not rolls(game, "leader")


@covers("consolidation")
def test_a_led_party_absorbs_all_of_a_remnant_up_to_six_points():
    game = led("end-of-turn", assault("roy", 204, 4, ammo=1), remnant(2))
    game.step(choices="burn")
    assert (game.unit("roy").strength, game.unit("roy").traits["ammo"]) == (6, 5)
    assert game.unit("burn").fate == "absorbed by Roy"


def test_a_party_may_absorb_several_remnants():
    game = led(
        "end-of-turn", sappers("chant", 204, 2), *(sappers(n, 204, 1, leaderless=True) for n in ("purdon", "smalley"))
    )
    game.step(choices="purdon smalley")
    assert game.unit("chant").strength == 4


def test_the_player_may_decline():
    game = led("end-of-turn", assault("roy", 204), remnant())
    finish_phase(game, choices="done")
    assert game.unit("burn").in_play


@pytest.mark.parametrize(
    ("other", "because"),
    [
        (assault("moss", 204, 3, leaderless=True), "over six"),
        (sappers("moss", 204, 1, leaderless=True), "only assault"),
        (assault("moss", 204, 1), "still has its leader"),
    ],
)
def test_a_remnant_must_fit_whole_and_be_leaderless_and_of_the_same_type(other, because):
    refusal = led("end-of-turn", assault("roy", 204, 4), remnant(), other).refuses(choices="moss")
    assert refusal.rule == "consolidation"
    assert because in str(refusal)


@covers("consolidation-place")
def test_a_remnant_must_be_in_the_same_area():
    game = led("end-of-turn", assault("roy", 204), remnant(), assault("moss", 203, 1, leaderless=True))
    assert game.refuses(choices="moss").rule == "consolidation-place"


def test_two_remnants_cannot_join_each_other():
    game = led("end-of-turn", assault("roy", 204, 1, leaderless=True), remnant())
    finish_phase(game)
    assert len(game.state.units) == 2


def test_remnants_are_gathered_only_at_the_end_of_the_turn():
    game = led("demolition", assault("roy", 204), remnant())
    game.step(2)
    assert game.state.phase == "end-of-turn"
    assert game.asks().rule == "consolidation"
