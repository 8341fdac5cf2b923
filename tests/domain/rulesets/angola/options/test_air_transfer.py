import pytest

from hotwash.adapters.testing import covers, piece
from tests.domain.rulesets.angola.positions import position, unit

FLY = "cuba-40 air-transfer o8"


def airfields(*pieces, bases=("lubango", "cuito-cuanavale"), start="lubango", **settings):
    bases = [unit(name, at) for name, at in zip(("base-lubango", "base-cuito"), bases, strict=True)]
    spare = unit("base-menongue", "menongue")
    return position(
        "movement", "cuba", unit("cuba-40", start), *bases, spare, *pieces, options="air-transfer", **settings
    )


@covers("air-transfer")
def test_even_tanks_fly_between_airfields_and_are_not_intercepted():
    game = airfields(unit("sadf-mirage"))
    game.step(choices=FLY)
    assert game.unit("cuba-40").place == "o8"
    assert not game.unit("sadf-mirage").traits.flag("refitting")


def test_the_flight_is_the_units_whole_move_and_it_may_still_attack():
    game = airfields(unit("unita-3", "p8"), unit("cuba-sam", "e2"))
    game.step(choices=FLY)
    assert "has had its move" in str(game.refuses(choices="cuba-40"))
    game.step(choices="end-movement")
    game.step(3)
    assert game.asks().options == ["p8", "end-combat"]


def test_there_is_one_transfer_a_phase_however_many_airfields():
    game = airfields(unit("cuba-sam", "menongue"))
    game.step(choices=FLY)
    assert "already been an air transfer" in str(game.refuses(choices="cuba-sam air-transfer"))


def test_the_next_activation_has_a_transfer_of_its_own():
    game = airfields(markers={"pool": ("cuba",)})
    game.step(choices=FLY)
    while game.state.markers.words("pool") or game.state.phase != "movement":
        game.step()
    game.step(choices="cuba-40 air-transfer e8")
    assert game.unit("cuba-40").place == "e8"


def test_a_unit_with_no_movement_cannot_fly():
    game = airfields(unit("cuba-sam", "lubango", movement=0))
    assert "cannot move" in str(game.refuses(choices="cuba-sam"))
    assert "cannot move" in str(game.refuses(choices="base-lubango"))


@pytest.mark.parametrize(
    ("pieces", "settings", "cause"),
    [
        ([], {"start": "lobito", "bases": ("lobito", "o8")}, "Lobito has no airfield"),
        ([], {"bases": ("lobito", "o8")}, "Lubango has no friendly base"),
        ([], {"bases": ("lubango", "lobito")}, "Cuito Cuanavale has no friendly base"),
        ([unit("unita-3", "d8"), unit("unita-5", "f8")], {}, "Lubango is besieged"),
        ([unit("unita-3", "p8"), unit("unita-5", "p9")], {}, "Cuito Cuanavale is besieged"),
        ([unit("unita-stingers", "d8")], {}, "Lubango is in an enemy air defence zone"),
        ([unit("unita-stingers", "p8")], {}, "Cuito Cuanavale is in an enemy air defence zone"),
    ],
)
def test_both_ends_need_an_airfield_and_a_working_base_outside_air_defence(pieces, settings, cause):
    game = airfields(
        *pieces,
        unit("base-cuvelai", "luena"),
        unit("fapla-16", "rundu"),
        piece("depot", "communist", "base", "p14"),
        **settings,
    )
    refusal = game.refuses(choices=FLY)
    assert refusal.rule == "air-transfer"
    assert cause in str(refusal)


def test_a_covered_air_defence_unit_shows_itself_and_the_flight_is_called_off():
    game = airfields(unit("unita-3", "p8"), unit("unita-stingers", "p8", hidden=True))
    game.step(choices=FLY)
    assert game.unit("cuba-40").place == "e8"
    assert game.unit("unita-stingers").seen_by is None


def test_a_covered_unit_whose_flight_is_called_off_is_seen_and_goes_back_under_its_stack():
    enemy = [unit("unita-3", "p8"), unit("unita-stingers", "p8", hidden=True)]
    game = airfields(unit("cuba-80", "lubango", hidden=True), *enemy)
    game.step(choices="cuba-80 air-transfer o8")
    assert [e.unit for e in game.events if e.type == "unit_revealed"] == ["unita-stingers", "cuba-80"]
    assert "cuba-80" not in game.state.view("anti-communist").units


@pytest.mark.parametrize("airfield", ["e8", "o8"])
def test_it_is_a_house_rule_that_closes_a_suppressed_airfield(airfield):
    assert airfields(markers={f"suppressed-{airfield}": True}).refuses(choices=FLY).rule == "suppression"
