import pytest

from hotwash.adapters.testing import Position, covers
from hotwash.domain.rulesets.space_marines import setup
from tests.domain.rulesets.space_marines.positions import Skirmish, marine


def set_up(crew="nobody", cards=("sniper", "rifle-2"), wounds=(1, 1), ammo=(1, 1), **settings):
    game = Position("space-marines", turn=0, **settings)
    game.step(6, choices=f"{crew} rifle-1", cards=cards, dice=[*wounds, ammo])
    assert game.state.phase_over
    return game


def wounded(game):
    return {unit.id: unit.traits["wounds"] for unit in game.state.units.values() if "wounds" in unit.traits}


@covers("forces", "satchel-handling")
def test_eleven_marines_and_the_ambassador_wait_at_the_edge_and_the_apc_at_the_breach():
    game = set_up()
    waiting = [unit.id for unit in game.state.units.values() if unit.place is None]
    rifles = [f"rifle-{n}" for n in range(1, 8)]
    assert waiting == ["sarge", "smartgunner", "sniper", "flamethrower", *rifles, "ambassador"]
    assert game.unit("apc").place == "y8"
    assert game.scenario.marines["sarge"].weapon == "rifle"
    assert [unit.id for unit in game.state.units.values() if "gear" in unit.traits] == ["rifle-1"]


@covers("starting-wounds")
@pytest.mark.parametrize(("die", "wounds"), [(1, 0), (2, 1), (3, 1), (4, 1), (5, 1), (6, 2)])
def test_each_of_two_random_marines_rolls_for_wounds(die, wounds):
    game = set_up(wounds=(die, 6))
    assert game.results("starting-wounds") == [str(wounds), "2"]
    assert wounded(game) == {"rifle-2": 2} | ({"sniper": wounds} if wounds else {})
    assert game.casualty("rifle-2").status == "wounded"


def test_no_marine_is_drawn_twice():
    game = Skirmish(marine("sarge", None), marine("sniper", None), marine("rifle-1", None))
    assert game.asks(setup.starting_wounds, cards=["sniper"], dice=[1]).options == ["rifle-1", "sarge"]


@covers("flamer-ammo")
@pytest.mark.parametrize(("dice", "tokens"), [((1, 1), 12), ((3, 4), 17), ((6, 6), 22)])
def test_the_flamethrower_has_ten_tokens_more_than_two_dice(dice, tokens):
    game = set_up(ammo=dice)
    assert game.results("flamer-ammo") == [str(tokens)]
    assert game.unit("flamethrower").traits["ammo"] == tokens


@covers("apc-crew")
def test_two_marines_in_the_apc_cost_four_more_random_wound_rolls():
    drawn = [f"rifle-{n}" for n in range(1, 7)]
    game = set_up("sarge sniper", drawn, [2] * 6)
    assert [unit.id for unit in game.state.units_at("y8")] == ["sarge", "sniper", "apc"]
    assert wounded(game) == dict.fromkeys(drawn, 1)


def test_by_the_other_reading_the_crew_take_the_extra_rolls():
    game = set_up("sarge nobody", wounds=(1, 1, 2, 5), readings={"apc-wounds": "the-crew"})
    assert wounded(game) == {"sarge": 2}


@covers("walking-wounded")
def test_starting_wounds_never_kill():
    game = set_up("sarge nobody", wounds=(1, 1, 6, 6), readings={"apc-wounds": "the-crew"})
    assert wounded(game) == {"sarge": 2}
    assert game.unit("sarge").in_play


@covers("extra-rubble")
def test_extra_rubble_is_laid_piece_by_piece():
    game = set_up(values={"extra_rubble.in_use": 1})
    assert [game.scenario.board.terrain[space] for space in ("m8", "r8")] == ["rubble", "open"]
    assert set_up().scenario.board.terrain["m8"] == "open"
    assert set_up(values={"extra_rubble.in_use": 4}).scenario.board.terrain["r8"] == "rubble"
