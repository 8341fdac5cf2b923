import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.gothic_serpent.support import deck, support
from tests.domain.rulesets.gothic_serpent.positions import (
    NONE,
    ONE,
    TWO,
    black_hawk,
    clump,
    delta,
    humvee,
    little_bird,
    position,
    rangers,
    snipers,
    technical,
)


def cards(game):
    return deck(game.state, game.scenario)


@covers("call-support")
@pytest.mark.parametrize(
    ("roll", "leader", "dealt"),
    [(NONE, True, False), (ONE, False, False), (ONE, True, True), (TWO, False, True), (TWO, True, True)],
)
def test_the_call_support_table(roll, leader, dealt):
    game = position(rangers(leader=leader), little_bird(), black_hawk())
    game.step(choices="alpha call-support", dice=[roll], cards=["super-61"] * dealt)
    assert cards(game) == (["barber-51"] if dealt else ["barber-51", "super-61"])


def test_the_deck_can_run_out_and_the_snipers_black_hawk_has_none():
    game = position(rangers(), rangers("bravo"), black_hawk(), snipers())
    game.step(choices="alpha call-support", dice=[TWO])
    assert "deck is empty" in str(game.refuses(choices="bravo call-support"))


@covers("support")
@pytest.mark.parametrize("target", [clump, technical])
@pytest.mark.parametrize(
    ("helicopter", "roll", "left"),
    [
        ("barber-51", NONE, 3),
        ("barber-51", ONE, 0),
        ("barber-51", TWO, 0),
        ("super-61", NONE, 4),
        ("super-61", ONE, 3),
        ("super-61", TWO, 0),
    ],
)
def test_the_support_table_and_survivors_regroup(target, helicopter, roll, left):
    game = position(rangers(), little_bird(), black_hawk(), target("target"))
    game.run(support, "alpha", helicopter, "target", dice=[roll, 3] if left else [roll])
    assert game.unit("target").strength == left
    assert game.unit("target").place == "hawlwadig-1" if left else game.unit("target").fate == "wiped out"


def test_the_check_is_at_the_calling_teams_number_and_reaches_anywhere():
    game = position(delta(), black_hawk(caller="delta-1"), clump(at="g7a"), phase="support")
    game.step(choices="clump-1", dice=[(5, 5)])
    assert game.unit("clump-1").fate == "wiped out"


@covers("support-cards")
def test_the_order_is_little_birds_black_hawks_convoy():
    game = position(
        *(rangers(), humvee(), black_hawk(caller="alpha"), little_bird(caller="alpha")),
        *(clump(f"clump-{n}") for n in (1, 2, 3)),
        phase="support",
        markers={"convoy-card": "alpha"},
    )
    game.step(5, choices="clump-1 clump-2", dice=[TWO, TWO, TWO, NONE])
    assert [man.hit_by for man in game.state.casualties.values()] == ["barber-51", "super-61", "humvee-1"]
    assert game.state.phase_over


def test_a_black_hawk_stays_on_station_and_its_card_goes_back():
    game = position(rangers(), black_hawk(caller="alpha"), clump(), phase="support")
    game.step(choices="clump-1", dice=[TWO])
    assert (game.unit("super-61").place, cards(game)) == ("hawlwadig-2", ["super-61"])


def test_a_little_bird_used_on_turn_two_can_next_be_called_on_turn_four():
    game = position(rangers(), little_bird(caller="alpha"), clump(), phase="support")
    game.step(choices="clump-1", dice=[TWO])
    in_deck = {}
    while game.state.turn < 4:
        state = game.state
        checking = state.phase == "reinforcements" and len(state.acted) < 3
        game.step(choices="hold" if state.phase == "us" and not state.acted else "", dice=[NONE] * checking)
        in_deck[state.turn, state.phase] = bool(cards(game))
    assert [when for when, there in in_deck.items() if there] == [(3, "support"), (3, "reinforcements"), (4, "us")]


@pytest.mark.parametrize(("caller", "words"), [("alpha", "none"), ("lost-team", "")])
def test_a_card_that_is_not_played_goes_back_to_the_deck(caller, words):
    game = position(rangers(), little_bird(caller=caller), clump(), phase="support")
    game.step(choices=words)
    assert (cards(game), game.unit("clump-1").strength) == (["barber-51"], 4)
