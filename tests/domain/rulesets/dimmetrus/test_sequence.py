from collections import Counter

import pytest

from hotwash.adapters.testing import Position, covers
from hotwash.adapters.testing.generated import generated
from tests.domain.rulesets.dimmetrus.positions import (
    EMPTY,
    assault,
    insurgent,
    places,
    position,
    rolled,
    soldier,
    until_asked,
)


def set_up():
    game = Position("dimmetrus", turn=0)
    game.step(3, choices="west-road south-road east-road")
    return game


@covers("forces", "entrances")
def test_each_squad_has_three_teams_of_four_an_officer_and_a_humvee_and_keeps_one_team_back():
    game = set_up()
    for squad in ("alpha", "bravo", "charlie"):
        figures = [unit for unit in game.state.units.values() if unit.id.startswith(squad)]
        assert Counter(unit.kind for unit in figures) == {"rifleman": 12, "officer": 1, "humvee": 1}
        assert [unit.traits["team"] for unit in figures if not unit.place] == [f"{squad}-3"] * 4
        assert len({unit.traits["black"] for unit in figures if unit.traits.get("team") == f"{squad}-1"}) == 1
    assert places(game, "alpha-humvee", "bravo-humvee", "charlie-humvee") == ["a21", "ab42", "bh21"]
    assert game.unit("alpha-humvee").strength == 2
    assert not game.state.units_of("insurgents")


def test_two_squads_cannot_share_an_entrance():
    game = Position("dimmetrus", turn=0)
    game.step(choices="north-road")
    assert game.refuses(choices="north-road").rule == "entrances"


@covers("cards")
def test_a_game_is_one_pass_of_two_decks_each_of_four_sets_drawn_in_turn():
    cards = [event.card for event in generated("dimmetrus") if event.type == "card_drawn"]
    game = Position("dimmetrus")
    assert len(game.asks().cards) == 24
    game.step(cards=["black-2"])
    assert Counter(cards[0::2]) == {f"black-{number}": 4 for number in range(1, 7)}
    assert Counter(cards[1::2]) == {f"red-{number}": 4 for number in range(1, 7)}


def test_a_card_that_is_used_up_cannot_be_typed():
    game = Position("dimmetrus", markers={"_movement-deck": ("black-2", "black-3")})
    assert "black-2, black-3" in str(game.refuses(cards=["black-5"]))


@covers("game-end")
@pytest.mark.parametrize(
    ("reading", "red_left", "over"),
    [("both-decks", ("red-1",), False), ("both-decks", (), True), ("either-deck", ("red-1",), True)],
)
def test_the_reading_says_which_deck_ends_the_game(reading, red_left, over):
    game = position(markers={"_movement-deck": (), "_fire-deck": red_left}, readings={"deck-end": reading})
    game.step()
    assert game.state.over == over
    if not over:
        game.step(3)
        assert game.state.over


@covers("decks")
def test_no_card_is_turned_and_nobody_else_moves_during_an_assault():
    others = soldier("b", "z21", team="alpha-2")
    game = position(soldier("a", "h22"), others, insurgent("x", "bakery"), rolled("bakery"))
    question = until_asked(game, "a assault bakery north-door", [1, 3, 2])
    assert (question.rule, question.unit) == ("combat", "x")
    assert game.results("decks") == ["suspended"]


def test_play_from_the_card_goes_on_after_the_assault():
    game = position(soldier("a", "h22"), soldier("b", "z21", team="alpha-2"))
    assault(game, "a assault bakery north-door", [1, EMPTY])
    assert game.asks().options == ["b", "done"]
