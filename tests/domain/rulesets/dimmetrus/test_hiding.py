from hotwash.adapters.testing import covers
from tests.domain.rulesets.dimmetrus.positions import MISS, civilian, insurgent, places, position, soldier


def lurker(name, at, **traits):
    return insurgent(name, at, hidden=True, **traits)


def public(game):
    return [event for event in game.events if event.seen_by is None]


def test_hidden_figures_move_unseen_between_connected_buildings_under_the_coalitions_nose():
    game = position(soldier("a", "h21", black=2), lurker("x", "bakery"))
    game.step(choices="x move teahouse", dice=[2])
    assert (game.unit("x").place, public(game)) == ("teahouse", [])


@covers("hidden-movement")
def test_in_the_open_they_must_keep_out_of_sight():
    def watched():
        return position(soldier("a", "h21", black=2), lurker("x", "bakery"))

    assert watched().refuses(choices="x move h23", dice=[12]).rule == "hidden-movement"
    game = watched()
    game.step(choices="x move g31", dice=[2])
    assert (game.unit("x").place, public(game)) == ("g31", [])


def test_heading_for_a_landmark_they_stop_short_of_watched_ground():
    game = position(soldier("a", "ab21", black=2), lurker("x", "t31"))
    game.step(choices="x move villa", dice=[12])
    assert game.unit("x").place != "t31"
    assert game.scenario.ground.range("ab21", game.unit("x").place) is None


@covers("spotting")
def test_a_soldier_who_comes_in_sight_of_one_in_the_open_puts_him_on_the_table():
    game = position(soldier("a", "ab22"), lurker("x", "t31"), lurker("indoors", "garage"))
    game.step(choices="a move ab31", dice=[3])
    assert {name: unit.place for name, unit in game.state.view("coalition").units.items()} == {
        "a": "ab31",
        "insurgent-1": "t31",
    }


def test_a_soldier_who_runs_into_one_stops_outside_his_zone():
    game = position(soldier("a", "h21"), lurker("x", "m21"))
    game.step(choices="a move p21", dice=[3])
    assert places(game, "a", "insurgent-1") == ["k21", "m21"]


@covers("breaking-cover")
def test_firing_gives_away_the_whole_room_but_not_the_other_floors():
    room = lurker("x", "teahouse"), civilian("c", "teahouse", hidden=True), lurker("y", "teahouse-upper", red=2)
    game = position(soldier("a", "m20", red=2), *room, card="red-1")
    game.step(2, choices="x ak", dice=[MISS, MISS])
    assert list(game.state.view("coalition").units) == ["a", "civilian-1", "insurgent-1"]
    assert game.state.phase_over


def test_a_hidden_party_must_break_cover_to_cross_watched_ground_or_attack():
    def watched():
        return position(soldier("a", "h19", black=2), lurker("x", "bakery"))

    assert watched().refuses(choices="x charge", dice=[1]).rule == "breaking-cover"
    game = watched()
    game.step(2, choices="x break-cover move h22", dice=[1])
    assert (game.unit("insurgent-1").place, game.state.phase_over) == ("h22", True)
