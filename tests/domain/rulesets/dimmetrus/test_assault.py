import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.dimmetrus.positions import (
    EMPTY,
    KILLED,
    MISS,
    NO_SAVE,
    assault,
    insurgent,
    modifiers,
    points,
    position,
    rolled,
    rolls,
    soldier,
    until_asked,
    whole_assault,
)

TEAM = [soldier(name, square) for name, square in zip("abcd", ("h23", "h22", "h21", "h20"), strict=True)]
STUN = {"alpha-stun-grenades": 1}
MOVE, FURNITURE = 1, 3
GO = "a assault bakery north-door"


def defended(*pieces, **settings):
    return position(*(pieces or TEAM), insurgent("x", "bakery", "machine-gunner"), rolled("bakery"), **settings)


def inside(game, place="bakery"):
    return sorted(unit.id for unit in game.state.units_at(place) if unit.side == "coalition")


@covers("plan", "clearing", "vp-building-taken")
def test_an_empty_house_is_cleared_for_twenty_points():
    game = position(*TEAM)
    assault(game, GO, [MOVE, EMPTY])
    assert inside(game) == ["a", "b", "c", "d"]
    assert points(game) == [("vp-building-taken", "coalition", 20)]


def test_a_building_out_of_reach_or_cleared_cannot_be_assaulted():
    def near():
        return position(soldier("a", "m21"), markers={"cleared-garage": True})

    assert near().refuses(choices="a assault villa", dice=[6]).rule == "move"
    assert near().refuses(choices="a assault garage", dice=[6]).rule == "clearing"


@pytest.mark.parametrize(("die", "reached"), [(1, "villa-upper"), (3, "villa-upper"), (4, "villa-roof")])
def test_every_floor_must_be_visited_at_three_inches_each(die, reached):
    game = position(soldier("a", "ai28"))
    assault(game, "a assault villa north-door", [die, EMPTY])
    assert game.unit("a").place == reached
    assert game.state.vp["coalition"] == (20 if reached == "villa-roof" else 0)


def test_an_unfinished_search_goes_on_with_a_later_card():
    game = position(soldier("a", "ai28"))
    assault(game, "a assault villa north-door", [MOVE, EMPTY])
    game.run(lambda table: table.mark("_acted", None))
    assault(game, "a assault villa stairs", [MOVE])
    assert game.state.vp["coalition"] == 20


def test_a_search_that_is_abandoned_must_be_begun_again():
    def follows(scout_at):
        return position(soldier("scout", scout_at, black=2, team="alpha-2"), soldier("a", "ai28"))

    game = follows("villa-upper")
    game.step(choices="a move villa-upper", dice=[1])
    assert game.unit("a").place == "villa-upper"
    assert follows("villa").refuses(choices="a move villa-upper", dice=[1]).rule == "plan"


@covers("search")
def test_the_two_with_the_most_movement_left_go_upstairs():
    game = position(soldier("a", "m20"), soldier("b", "m22"), soldier("c", "m23"))
    assault(game, "a assault teahouse north-door", [4, EMPTY])
    assert (inside(game, "teahouse"), inside(game, "teahouse-upper")) == (["a"], ["b", "c"])


@pytest.mark.parametrize(("die", "met"), [(3, False), (4, True)])
def test_defenders_on_the_roof_are_met_only_with_the_ten_inches_that_it_takes_to_get_there(die, met):
    game = position(soldier("a", "ai28"), insurgent("x", "villa-roof", hidden=True, black=2), rolled("villa"))
    game.step(3, choices="a assault villa north-door", dice=[die])
    assert ("_assault" in game.state.markers, "insurgent-1" in game.state.units) == (met, met)
    assert game.state.vp["coalition"] == 0


def test_insurgents_left_upstairs_may_break_cover_and_come_down():
    game = position(soldier("a", "teahouse", black=2), insurgent("x", "teahouse-upper", hidden=True))
    assert until_asked(game, "x break-cover assault teahouse stairs", [MOVE]).rule == "initiative"
    assert game.unit("insurgent-1").place == "teahouse"


@covers("entry")
def test_two_come_through_a_door_in_each_combat_phase():
    game = defended()
    until_asked(game, GO, [MOVE])
    assert inside(game) == ["a", "b"]
    game = defended()
    until_asked(game, f"{GO} light-mg a rifle rifle", [MOVE, FURNITURE, 2, *[MISS] * 6, 20, 1])
    assert inside(game) == ["a", "b", "c", "d"]


def test_one_comes_through_a_window_and_the_plan_may_use_several_ways():
    game = defended(soldier("a", "d27"), soldier("b", "d26"), soldier("c", "h23"))
    until_asked(game, "a assault bakery split west-window west-window north-door", [4])
    assert inside(game) == ["a", "c"]


def test_one_comes_through_a_mouse_hole():
    game = defended(soldier("a", "teahouse"), soldier("b", "teahouse"), markers={"cleared-teahouse": True})
    until_asked(game, "a assault bakery hole-from-teahouse", [2])
    assert inside(game) == ["a"]


def test_two_go_up_the_stairs_at_a_time_to_defenders_who_were_hidden_until_then():
    team = [soldier(name, "teahouse") for name in "abcd"]
    game = position(*team, insurgent("x", "teahouse-upper", hidden=True), rolled("teahouse"))
    assert until_asked(game, "a assault teahouse stairs", [MOVE]).rule == "furniture"
    assert inside(game, "teahouse-upper") == ["a", "b"]
    assert game.unit("insurgent-1").seen_by is None


@covers("support")
def test_soldiers_at_hand_may_join_whatever_their_number():
    others = soldier("near", "h22", black=2, team="alpha-2"), soldier("far", "h19", black=2, team="bravo-1")
    game = position(TEAM[0], *others)
    assault(game, f"{GO} north-door", [MOVE, EMPTY])
    assert inside(game) == ["a", "near"]


@covers("surprise", "furniture", "light-cover", "first-fire", "combat")
@pytest.mark.parametrize(("face", "first"), [(1, "coalition"), *((face, "insurgents") for face in range(2, 7))])
def test_the_coalition_fires_first_only_on_a_one(face, first):
    game = defended()
    assert until_asked(game, GO, [MOVE, FURNITURE, face]).side == first
    assert game.results("surprise") == [first]


@covers("surprise-stun", "stun-grenades")
@pytest.mark.parametrize(("face", "first"), [(1, "coalition"), (4, "coalition"), (5, "insurgents"), (6, "insurgents")])
def test_after_a_stun_grenade_it_fires_first_on_one_to_four(face, first):
    game = defended(markers=STUN)
    assert until_asked(game, f"{GO} stun", [MOVE, FURNITURE, face]).side == first
    assert game.state.markers["alpha-stun-grenades"] == 0


def test_by_the_other_reading_the_insurgents_fire_first_whatever_is_rolled():
    game = defended(readings={"first-fire": "always-insurgents"})
    assert until_asked(game, GO, [MOVE, FURNITURE, 1]).side == "insurgents"


def test_all_of_one_side_fire_first_and_the_defenders_keep_their_cover():
    game = defended()
    assert until_asked(game, f"{GO} rifle rifle", [MOVE, FURNITURE, 1, MISS, 14]).unit == "x"
    assert [(roll.unit, modifiers(roll)) for roll in rolls(game, "shooting")] == [("a", [-6]), ("b", [-6])]


@covers("blast-indoors")
def test_no_grenade_or_rpg_is_used_within_one_room():
    game = defended()
    assert game.refuses(whole_assault(game), choices=f"{GO} grenade", dice=[MOVE, FURNITURE, 1]).rule == "blast-indoors"
    game = position(TEAM[0], insurgent("x", "bakery", "rpg-gunner"), rolled("bakery"))
    assert until_asked(game, GO, [MOVE, FURNITURE, 2]).options == ["ak", "melee"]


@covers("initiative", "initiative-tie")
@pytest.mark.parametrize(
    ("kind", "tie", "dice", "first"),
    [("rifleman", 11, [10, 10], "a"), ("rifleman", 11, [10, 12], "x"), ("officer", 13, [10, 12], "a")],
)
def test_later_phases_go_by_initiative_with_modifiers_and_ties_roll_again(kind, tie, dice, first):
    game = defended(soldier("a", "h23", kind))
    question = until_asked(game, f"{GO} rifle light-mg", [MOVE, FURNITURE, 1, *[MISS] * 5, 10, tie, *dice])
    assert (question.unit, game.results("initiative-tie")) == (first, ["tie"])


def test_defenders_on_other_floors_may_join_on_their_sides_initiative():
    below, above = insurgent("x", "teahouse"), insurgent("y", "teahouse-upper")
    game = position(soldier("a", "m23"), below, above, rolled("teahouse"))
    until_asked(game, "a assault teahouse north-door ak rifle join", [1, 3, 2, *[MISS] * 3, 1, 20])
    assert game.unit("y").place == "teahouse"


@covers("hand-to-hand")
def test_after_ten_phases_only_melee_is_left():
    markers = {"_assault": "bakery", "_attacker": "coalition", "_combat-phase": 11, "_agenda": ("a",)}
    game = defended(soldier("a", "bakery"), insurgent("y", "bakery"), markers=markers)
    assert game.asks().topic == "target"
    assert game.events[0].choice == "melee"
    assert game.events[0].rule == "hand-to-hand"


@covers("assault-victory", "mopping-up")
def test_when_the_last_defender_falls_the_floors_are_searched_and_those_who_ran_surrender():
    cowering = insurgent("y", "villa-roof", retreating=True)
    game = position(soldier("a", "ai28"), insurgent("x", "villa"), cowering, rolled("villa"))
    assault(game, "a assault villa north-door rifle", [MOVE, FURNITURE, 1, 15, KILLED])
    assert (game.results("assault-victory"), game.unit("a").place) == (["coalition"], "villa-roof")
    assert game.state.vp["coalition"] == 5 + 10 + 20


def test_when_the_last_attacker_falls_the_building_is_not_taken():
    game = defended(TEAM[0])
    assault(game, f"{GO} light-mg", [MOVE, FURNITURE, 2, 9, KILLED, NO_SAVE])
    assert game.results("assault-victory") == ["insurgents"]
    assert game.state.vp == {"coalition": 0, "insurgents": 10}
