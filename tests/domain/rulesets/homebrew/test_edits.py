"""The umpire's `allow` and `conceal`."""

import pytest

from hotwash.adapters import api
from hotwash.domain.engine.dice import Whim
from hotwash.domain.engine.questions import Allowance
from hotwash.domain.rulesets.homebrew.redeal import redeal
from tests.domain.rulesets.homebrew.games import HEAD, Game, field

RULES = """
movement = {}
terrain.woods = { blocks_sight = true, cost = "no" }
actions.shoot = { range = 3, sight = true, when = "not target.safe", effects = "lose target" }
actions.charge.effects = "lose defenders attackers.count"
"""
UNITS = {
    "alpha": "a1",
    "bravo": "f2",
    "raider": "c1",
    "rider": "a2",
    "ridge": "b2",
    "rear": "g1",
    "rock": "g2 safe = true",
}
OPEN = field(".T.....", ".......", alpha="a1", bravo="f2", rear="g1 safe = true") + RULES
TEXT = field(".T.....", ".......", **UNITS) + RULES


@pytest.mark.parametrize("order", ["shoot alpha raider", "shoot alpha rear", "charge alpha rear go"])
def test_an_allowed_target_may_be_out_of_sight_or_range_once(order):
    game, target = Game(TEXT), order.split()[2]
    assert game.asks(choices=order.split()[:2]).objection(target).allowance == Allowance("alpha", target)
    game.edit(f"allow alpha {target}")
    game.play(order)
    assert (game.unit(target).strength, game.unit("alpha").allowed) == (1, ())


def test_an_allowed_unit_may_join_in_from_afar():
    game = Game(TEXT)
    game.edit("allow alpha rear")
    game.play("charge bravo rear alpha")
    assert (game.unit("rear").strength, game.unit("alpha").allowed) == (0, ())


def test_an_allowance_lifts_no_other_condition():
    game = Game(TEXT)
    game.edit("allow alpha rock")
    assert "only when" in str(game.refuses(choices="shoot alpha rock"))
    game = Game(OPEN)
    game.edit("allow alpha b1")
    game.edit("allow alpha g1")
    assert {"b1", "g1"}.isdisjoint(game.asks(choices="move alpha").options)


def test_an_allowed_place_may_be_beyond_a_move():
    assert Game(OPEN).play("move alpha").objection("f1").allowance == Allowance("alpha", "f1")
    game = Game(OPEN)
    game.edit("allow alpha f1")
    game.play("move alpha f1")
    assert (game.unit("alpha").place, game.unit("alpha").allowed) == ("f1", ())


@pytest.mark.parametrize("victory", ["victory = { losses = 1 }", ""])
def test_a_concealed_unit_gives_its_orders_in_secret_in_a_game_that_hides_nothing_itself(tmp_path, victory):
    text = field("." * 9, alpha="a1", bravo="b1", raider="i1").replace("victory = { losses = 1 }", victory)
    (tmp_path / "club.toml").write_text(HEAD + text.replace('side = ["blue", "red"]', "") + "movement = {}")
    with api.new(tmp_path / "club.hotwash", tmp_path / "club.toml") as game:
        hidden = game.umpire("conceal alpha", why="In a ditch")["n"]
        game.do("move alpha d1")
        assert not [e for e in game.seen_by("red").log() if e["n"] > hidden and "alpha" in str(e).lower()]
        assert game.audit()["findings"] == []


def test_a_concealed_unit_is_guessed_to_be_near_where_it_was_last_seen():
    game = Game(field("." * 12, alpha="a1", raider="c1") + "movement = {}")
    game.edit("move raider l1")
    game.edit("conceal raider")
    found = set()
    for seed in range(40):
        game.run(redeal, "blue", Whim(str(seed), "redeal"))
        found.add(game.unit("raider").place)
    assert found == {"i1", "j1", "k1", "l1"}
