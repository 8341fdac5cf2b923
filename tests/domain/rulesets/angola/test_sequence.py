import pytest

from hotwash.adapters.testing import Position, covers
from hotwash.domain.rulesets.angola import chits
from hotwash.domain.rulesets.angola.edits import settle
from hotwash.domain.rulesets.angola.reinforcements import roll_for_event
from hotwash.domain.rulesets.angola.sequence import end_turn, next_phase
from hotwash.domain.rulesets.angola.victory import finish
from tests.domain.rulesets.angola.positions import gone, position, unit


def points(communist, anti_communist):
    def score(table):
        table.score("communist", communist, "set-up", "Starting points")
        table.score("anti-communist", anti_communist, "set-up", "Starting points")

    return score


@covers("set-up")
def test_set_up_shows_one_unit_and_the_base_of_each_stack_and_holds_back_reinforcements():
    game = Position("angola", turn=0)
    game.step()
    assert len(game.state.units_at("o8")) == 4
    assert sorted(u.kind for u in game.state.view("anti-communist").units_at("o8")) == ["base", "brigade"]
    assert not {"sadf-4", "sof", "sadf-tac-1", "swapo-3"} & set(game.state.units)
    assert game.state.vp == {"communist": 6, "anti-communist": 6}


@covers("reinforcements")
def test_a_reinforcement_arrives_in_the_box_or_at_a_base_that_is_not_besieged():
    besieged = [unit("base-cuito", "o8"), unit("unita-3", "p8"), unit("unita-5", "p9")]
    game = position("reinforcements", "", unit("base-menongue", "m7"), *besieged)
    question = game.asks()
    assert (question.unit, question.options) == ("cuba-marines", ["luanda", "m7"])


@covers("event")
@pytest.mark.parametrize(("die", "place"), [(5, None), (6, "u13")])
def test_a_six_brings_the_sof_unit_to_jamba(die, place):
    game = position("reinforcements", "")
    game.run(roll_for_event, dice=[die])
    assert getattr(game.unit("sof"), "place", None) == place


@covers("operations", "chits")
def test_an_operation_chit_is_paid_for_when_it_is_drawn_and_activates_its_factions():
    game = position("operations", "", points(6, 6))
    game.step(2, choices="maniobra-xxxi pass")
    assert game.state.markers.words("pool") == ("fapla", "cuba", "swapo", "unita", "sadf", "communist-operation")
    assert game.state.vp["communist"] == 6
    game.run(chits.draw, cards=["communist-operation"])
    assert game.state.markers.words("activated") == ("fapla", "cuba", "east-bloc")
    assert game.state.vp["communist"] == 4


def test_a_side_cannot_buy_what_it_has_not_the_points_for():
    game = position("operations", "", points(0, 1))
    assert "costs 2," in str(game.refuses(chits.buy, "anti-communist", choices="modular"))


@pytest.mark.parametrize(("lead", "on_sale"), [(-1, True), (0, False), (1, False)])
def test_total_onslaught_is_on_sale_only_while_behind(lead, on_sale):
    game = position("operations", "", points(6, 6 + lead))
    assert ("total-onslaught" in game.asks(chits.buy, "anti-communist").options) == on_sale


@pytest.mark.parametrize(
    ("phase", "options", "pool", "then"),
    [
        ("combat", "", ("sadf",), "chit"),
        ("combat", "", (), "refit"),
        ("operations", "", (), "chit"),
        ("operations", "psywar", (), "psywar"),
    ],
)
def test_activations_go_round_until_the_pool_is_empty(phase, options, pool, then):
    assert next_phase(position(phase, "", options=options, markers={"pool": pool}).state) == then


@covers("refit")
@pytest.mark.parametrize(("die", "refitting"), [(2, True), (3, False)])
def test_an_air_unit_refits_on_a_three(die, refitting):
    game = position("refit", "", unit("sadf-mirage", refitting=True))
    game.step(2, dice=[die])
    assert game.unit("sadf-mirage").traits.flag("refitting") == refitting


@pytest.mark.parametrize(("die", "back"), [(5, False), (6, True)])
def test_a_broken_unit_comes_back_on_a_six_and_a_destroyed_one_never(die, back):
    game = position("refit", "", gone("fapla-16", "broken and sent to refit"), gone("fapla-21", "destroyed"))
    game.step(2, dice=[die])
    assert list(game.state.units) == ["fapla-16"] * back


def test_the_turn_ends_with_points_for_towns_stacks_covered_and_suppression_lifted():
    markers = {
        "communist-towns": ("mavinga", "lobito", "huambo"),
        "anti-communist-towns": ("rundu",),
        "suppressed-j11": True,
    }
    game = position("refit", "", unit("fapla-16", "j11"), unit("fapla-sam", "j11"), markers=markers)
    game.run(end_turn)
    assert game.state.vp == {"communist": 3, "anti-communist": 1}
    assert list(game.state.view("anti-communist").units) == ["fapla-16"]
    assert "suppressed-j11" not in game.state.markers


@covers("victory")
@pytest.mark.parametrize(("score", "winner"), [((5, 4), "communist"), ((4, 5), "anti-communist"), ((4, 4), None)])
def test_the_higher_score_wins(score, winner):
    assert position("refit", "", points(*score)).run(finish).winner == winner


def test_after_an_edit_a_spent_unit_goes_its_stack_gets_a_new_top_and_towns_change_hands():
    game = position("movement", "", unit("fapla-16", "mavinga"), unit("fapla-21", "mavinga", hidden=True))
    game.run(lambda table, brigade: table.change(brigade, strength=0), "fapla-16")
    game.run(settle)
    assert list(game.state.view("anti-communist").units) == ["fapla-21"]
    assert "mavinga" in game.state.markers.words("communist-towns")
