import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.angola.positions import assault, column, position, unit


def attack(*pieces, strength=6, defence=3, at="j11", **settings):
    """The 16th Brigade, supported, at 2 to 1 unless told otherwise."""
    attacker = [unit("fapla-16", "k11", strength=strength), unit("base-cuito", "k11")]
    return position("combat", "fapla", *attacker, unit("unita-3", at, strength=defence), *pieces, **settings)


@covers("combat", "assault")
@pytest.mark.parametrize(("strength", "odds"), [(1, 0.5), (3, 0.5), (4, 1), (6, 1.5), (11, 2), (12, 3), (40, 4)])
def test_the_odds_round_down_to_a_column(strength, odds):
    game = attack(strength=strength, defence=4)
    game.step(choices="j11 all assault", dice=[1])
    assert column(game, "assault") == assault(odds)


@pytest.mark.parametrize(
    ("table", "strength", "die", "result", "attacker_loses", "defender_loses", "retreats"),
    [
        ("assault", 4, 1, "repulsed", 2, 0, False),
        ("assault", 4, 2, "checked", 1, 0, False),
        ("skirmish", 4, 3, "stalemate", 0, 0, False),
        ("assault", 4, 4, "exchange", 1, 1, False),
        ("skirmish", 4, 5, "retreat", 0, 0, True),
        ("assault", 4, 6, "beaten", 0, 1, True),
        ("assault", 16, 3, "mauled", 0, 2, True),
        ("assault", 16, 5, "routed", 0, 3, True),
    ],
)
def test_each_result_does_what_its_row_says(table, strength, die, result, attacker_loses, defender_loses, retreats):
    game = attack(strength=strength, defence=4)
    game.step(choices=f"j11 all {table}" + " i11 hold" * retreats, dice=[die])
    assert game.results(table) == [result]
    assert (game.unit("fapla-16").strength, game.unit("unita-3").strength) == (
        strength - attacker_loses,
        4 - defender_loses,
    )
    assert game.state.vp == {"communist": defender_loses, "anti-communist": attacker_loses}
    assert game.unit("unita-3").place == ("i11" if retreats else "j11")


def test_covered_defenders_are_shown_and_count():
    game = attack(unit("unita-5", "j11", strength=3, hidden=True))
    game.step(choices="j11 all assault", dice=[2])
    assert column(game, "assault") == assault(1)
    assert game.unit("unita-5").seen_by is None


def test_units_may_be_held_back_and_none_fights_twice():
    game = attack(unit("fapla-21", "j10"), unit("unita-5", "j9"))
    game.step(choices="j11 fapla-16 go assault", dice=[1])
    assert column(game, "assault") == assault(2)
    question = game.asks(choices="j9")
    assert question.topic == "table"
    assert "3 to 3" in question.prompt


def test_a_hex_is_attacked_once_a_phase():
    game = attack(unit("fapla-21", "j10"), unit("unita-5", "j9"))
    game.step(choices="j11 fapla-16 go assault", dice=[1])
    assert game.refuses(choices="j11").rule == "combat"


@covers("terrain")
def test_highland_shifts_one_column_left():
    game = position(
        "combat", "fapla", unit("fapla-16", "g7", strength=6), unit("base-cuito", "g7"), unit("unita-3", "f7")
    )
    game.step(choices="f7 all assault", dice=[1])
    assert column(game, "assault") == assault(1.5)


@covers("suppression")
def test_suppression_close_support_and_an_operation_each_shift_one_column_right():
    for markers in ({"suppressed-j11": True}, {"close-support": ("j11",)}, {"_chit": "saludando-octubre"}):
        game = attack(markers=markers)
        game.step(choices="j11 all assault", dice=[1])
        assert column(game, "assault") == assault(3)


@pytest.mark.parametrize(("base", "odds"), [("m11", 2), ("n11", 1.5), ("m7", 2), ("o8", 1.5)])
def test_a_base_supports_within_two_hexes_or_four_from_an_airfield(base, odds):
    game = position(
        "combat", "fapla", unit("fapla-16", "k11", strength=6), unit("base-cuito", base), unit("unita-3", "j11")
    )
    game.step(choices="j11 all assault", dice=[1])
    assert column(game, "assault") == assault(odds)


@covers("bases")
def test_a_besieged_base_supports_nobody():
    game = attack(unit("unita-5", "k12"))
    game.step(choices="j11 all assault", dice=[1])
    assert column(game, "assault") == assault(1.5)


def test_guerrillas_need_no_support():
    game = position("combat", "swapo", unit("swapo-1", "k11", strength=6), unit("unita-3", "j11"))
    game.step(choices="j11 all assault", dice=[1])
    assert column(game, "assault") == assault(2)


@covers("skirmish", "losses", "retreat")
def test_a_unit_with_no_way_out_stays_and_loses_a_point():
    game = attack(unit("cuba-40", "i11"))
    game.step(choices="j11 all skirmish", dice=[3])
    assert (game.unit("unita-3").place, game.unit("unita-3").strength) == ("j11", 2)


def test_a_retreat_may_not_enter_an_empty_enemy_zone():
    assert attack().refuses(choices="j11 all skirmish j10", dice=[3]).rule == "zones-of-control"


@covers("advance")
def test_attackers_may_advance_into_an_emptied_hex():
    game = attack()
    game.step(choices="j11 all skirmish i11 fapla-16", dice=[3])
    assert game.unit("fapla-16").place == "j11"


def test_a_base_takes_losses_last_and_never_retreats():
    game = attack(unit("base-mavinga", "j11"), strength=8)
    game.step(choices="j11 all assault i11", dice=[4])
    assert (game.unit("unita-3").strength, game.unit("base-mavinga").place) == (2, "j11")


@pytest.mark.parametrize(("base", "fate"), [("h11", "broken and sent to refit"), ("u13", "destroyed")])
def test_troops_eliminated_in_support_go_to_refit_and_others_to_the_dead_pile(base, fate):
    game = attack(unit("base-jamba", base), defence=1)
    game.step(choices="j11 all assault hold", dice=[2])
    assert game.unit("unita-3").fate == fate


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("base-cuito", "cannot attack on the ground"),
        ("cuba-40", "has not been activated"),
        ("fapla-47", "is not next to j11"),
        ("fapla-59", "has already fought"),
        ("fapla-16", "is already in this attack"),
    ],
)
def test_a_unit_that_cannot_join_an_attack_is_refused_with_the_cause(name, cause):
    others = [unit("fapla-21", "j10"), unit("cuba-40", "j10"), unit("fapla-47", "m7"), unit("fapla-59", "j10")]
    game = attack(*others, markers={"_fought": ("fapla-59",)})
    assert cause in str(game.refuses(choices=f"j11 fapla-16 {name}"))


@pytest.mark.parametrize(
    ("shift", "pieces", "markers"),
    [
        ("suppressed", [], {"suppressed-j11": True}),
        ("close_support", [], {"close-support": ("j11",)}),
        ("unsupported", [unit("unita-5", "k12")], {}),
    ],
)
def test_an_owner_may_change_each_house_shift(shift, pieces, markers):
    game = attack(*pieces, markers=markers, values={f"combat.shifts.{shift}": -2})
    game.step(choices="j11 all assault", dice=[1])
    assert column(game, "assault") == assault(1)


def test_an_owner_may_change_the_loss_for_being_cut_off():
    game = attack(unit("cuba-40", "i11"), values={"combat.cut_off": 2})
    game.step(choices="j11 all skirmish", dice=[3])
    assert game.unit("unita-3").strength == 1


def test_the_log_names_the_column_after_its_shifts():
    game = attack(markers={"suppressed-j11": True})
    game.step(choices="j11 all assault", dice=[1])
    assert "The attack is on the 3 to 1 column." in [getattr(event, "text", None) for event in game.events]
