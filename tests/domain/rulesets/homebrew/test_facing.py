import pytest

from hotwash.domain.rulesets.homebrew.facts import Facts
from tests.domain.rulesets.homebrew.games import Game, field


def angles(game):
    facts = Facts(game.state, game.referee.scenario, "blue", [game.unit("alpha")], [game.unit("raider")])
    return facts["bearing"], facts["aspect"]


@pytest.mark.parametrize(
    ("place", "expected"), [("b1", (0, 90)), ("c1", (45, 135)), ("c2", (90, 180)), ("a3", (135, 45)), ("b3", (180, 90))]
)
def test_bearing_and_aspect_are_degrees_off_each_units_front(place, expected):
    game = Game(field("...", "...", "...", alpha='b2 facing = "north"', raider=f'{place} facing = "east"'))
    assert angles(game) == expected


@pytest.mark.parametrize(("top", "faces"), [("flat", "north"), ("pointed", "east")])
def test_the_six_hexes_round_a_unit_lie_sixty_degrees_apart(top, faces):
    text = field("...", "...", "...", alpha=f'b2 facing = "{faces}"', raider="a1")
    game, found = Game(text.replace('"square"', f'"hex", top = "{top}"')), []
    for place in game.state.opening.map.neighbours["b2"]:
        game.edit(f"move raider {place}")
        found.append(angles(game)[0])
    assert sorted(found) == [0, 60, 60, 120, 120, 180]


def test_a_unit_faces_the_way_it_went_and_counts_how_far():
    rules = 'movement = {}\nphases.more = {}\nactions.boast.effects = "points unit unit.moved"'
    game = Game(field("....", "....", "....", alpha='a3 facing = "west"', raider="d3") + rules)
    game.play("move alpha c1 end-phase boast alpha")
    assert (game.unit("alpha").traits["facing"], game.state.vp["blue"]) == ("north-east", 2)


def test_its_owner_may_turn_it_where_an_effect_says_so():
    rules = 'movement.automatic = ["wheel"]\ntables.wheel.effects = "face unit"'
    game = Game(field("....", alpha='a1 facing = "west"', raider="d1") + rules)
    game.play("move alpha b1 south")
    assert game.unit("alpha").traits["facing"] == "south"
