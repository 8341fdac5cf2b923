import pytest

from hotwash.adapters.testing import Position, piece
from hotwash.domain.engine.edit_names import with_ids
from hotwash.domain.errors import Refused


def game_with_two_rifle_companies():
    game = Position("freeform", piece("left", "blue", "infantry", "a1"), piece("right", "red", "infantry", "b1"))
    for unit in game.state.units.values():
        game.run(lambda table, unit=unit: table.change(unit, name="Rifle Coy"))
    return game


def test_names_become_ids_and_every_other_word_is_left_as_typed():
    game = game_with_two_rifle_companies()
    game.edit("conceal right")
    view, red = game.state.view("blue"), game.state.opening.rulebook.sides["red"].name
    assert with_ids(view, ["move", "rifle coy", "Crossroads"]) == ["move", "left", "f4"]
    assert with_ids(view, ["casualty", "Rifle Coy", "dead", "place=Crossroads"])[1:] == ["left", "dead", "place=f4"]
    assert with_ids(view, ["points", red, "2"])[1].lower() == "red"
    for words in (["change", "LEFT", "name=Crossroads"], ["marker", "crossroads", "Crossroads"], ["nonsense", "x"], []):
        assert with_ids(view, words) == words


def test_a_name_that_two_units_in_view_share_is_refused_with_their_ids():
    with pytest.raises(Refused, match=r"name of 2 things\. Use an id: left, right"):
        with_ids(game_with_two_rifle_companies().state, ["remove", "Rifle Coy"])
