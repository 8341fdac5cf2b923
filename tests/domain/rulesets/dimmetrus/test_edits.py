from hotwash.domain import events as ev
from hotwash.domain.engine.questions import Answers
from hotwash.domain.engine.umpire import read_edit
from tests.domain.rulesets.dimmetrus.positions import humvee, insurgent, places, position, soldier


def edit(game, text):
    words = tuple(text.split())
    edited = ev.UmpireEdited(seen_by=read_edit(game.state, words).seen_by, words=words, author="gm", reason="test")
    game.referee.step(game.referee.table(game.state, Answers(), [edited]))


def test_a_casualty_by_edit_scores_and_a_correction_takes_the_points_back():
    game = position(soldier("a", "h21"))
    edit(game, "casualty a light")
    assert (game.state.vp["insurgents"], game.unit("a").traits["_wounds"]) == (5, 1)
    edit(game, "casualty a-casualty-1 unhurt")
    assert (game.state.vp["insurgents"], "_wounds" in game.unit("a").traits) == (0, False)
    edit(game, "casualty a-casualty-1 killed")
    assert (game.state.vp["insurgents"], game.unit("a").fate) == (10, "dead")


def test_a_figure_put_on_a_buildings_square_is_on_its_ground_floor_and_sees_who_is_there():
    game = position(soldier("a", "h21"), insurgent("x", "bakery", hidden=True))
    edit(game, "move a g26")
    assert places(game, "a", "insurgent-1") == ["bakery", "bakery"]


def test_a_humvee_with_no_crew_left_is_destroyed():
    game = position(humvee("a21"))
    edit(game, "change alpha-humvee strength=0")
    assert game.state.vp["insurgents"] == 10


def test_the_umpire_can_call_off_an_assault():
    game = position(soldier("a", "h23"))
    game.step(choices="a assault bakery north-door", dice=[1])
    edit(game, "marker _assault none")
    game.step(2)
    assert (game.state.phase_over, "_way" in game.unit("a").traits) == (True, False)
