from hotwash.domain.rulesets.space_marines import cover_fire
from tests.domain.rulesets.space_marines.positions import MISS, Skirmish, bug, marine


def out_of_sight(game, start):
    ground = game.scenario.ground
    return next(
        at for at in game.scenario.board.distances(start) if at in ground.walkable and not ground.sees(start, at)
    )


def shots(game):
    return [event.against for event in game.events if event.type == "dice_rolled"]


def test_a_marine_fires_once_at_an_allowed_bug_that_he_cannot_see():
    game = Skirmish(marine("rifle-1", "h8"), bug("warrior-1", out_of_sight(Skirmish(), "h8")))
    assert game.refuses_order("rifle-1 fire").allowance == ("rifle-1", None)
    game.edit("allow rifle-1 warrior-1")
    game.order("rifle-1 fire aim-0", dice=[MISS])
    assert (shots(game), game.unit("rifle-1").allowed) == (["warrior-1"], ())


def test_a_marine_who_covers_an_allowed_space_gets_his_shot_at_it():
    space = out_of_sight(Skirmish(), "h8")
    game = Skirmish(marine("rifle-1", "h8"), bug("warrior-1", space))
    game.edit(f"allow rifle-1 {space}")
    game.order(f"rifle-1 cover {space} aim-0")
    game.run(cover_fire.interrupt, "warrior-1", dice=[MISS])
    assert shots(game) == ["warrior-1"]


def test_an_allowed_move_beyond_his_points_takes_them_all():
    game = Skirmish(marine("rifle-1", "f8"))
    assert game.refuses_order("rifle-1 move x8").allowance == ("rifle-1", "x8")
    game.edit("allow rifle-1 x8")
    game.order("rifle-1 move x8")
    assert (game.place("rifle-1"), game.points("rifle-1")) == ("x8", 0)
