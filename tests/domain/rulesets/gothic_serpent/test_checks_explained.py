"""The result of each check states the facts that decided it."""

import re
from contextlib import suppress

import pytest

from hotwash.adapters.testing import piece
from hotwash.adapters.testing.generated import generated
from hotwash.domain.engine.questions import Unanswered
from hotwash.domain.rulesets.gothic_serpent import fire, medic, melee, militia, movement, react, support, take_down
from tests.domain.rulesets.gothic_serpent.positions import (
    NONE,
    ONE,
    black_hawk,
    clump,
    delta,
    little_bird,
    position,
    rangers,
)


def said(pieces, rule, *args, roll=ONE, **settings):
    """The sentence for the first check that a rule makes."""
    game = position(*pieces, **settings)
    with suppress(Unanswered):
        game.run(rule, *args, dice=[roll])
    return next(event.text for event in game.events if event.type == "rule_applied")


@pytest.mark.parametrize(
    ("target", "weapon", "turn", "text"),
    [
        (rangers(at="tanzania-4"), "rifles", 2, "Alpha is in the open at Tanzania Street 4, so one success hits."),
        (rangers(at="hall"), "rifles", 2, "Alpha is in cover at the hall, so one success with rifles is not enough."),
        (rangers(at="hall"), "rpg", 2, "Alpha is in cover at the hall, but one success with the RPG still hits."),
        (rangers(running=True), "saw", 2, "Alpha is running at Hawlwadig Road 4, so one success with the SAW only"),
        (rangers(), "rifles", 1, "Alpha is hidden by the dust at Hawlwadig Road 4, so"),
    ],
)
def test_fire_names_the_cover_the_place_and_the_weapon(target, weapon, turn, text):
    assert said([target, clump(weapon=weapon)], fire.fire, "clump-1", "alpha", turn=turn).startswith(text)


@pytest.mark.parametrize(("men", "text"), [(5, "5 men against 4, so one success costs Clump 1"), (4, "not outnumber")])
def test_melee_gives_the_numbers(men, text):
    assert text in said([rangers(men=men), clump(at="hawlwadig-4")], melee.melee, "alpha", "clump-1")


@pytest.mark.parametrize(("at", "text"), [("hall", "in cover at the hall"), ("souk-5", "in the open at Souk Lane 5")])
def test_move_says_whether_the_team_is_in_cover(at, text):
    assert text in said([rangers(at=at)], movement.move, "alpha")


@pytest.mark.parametrize(("at", "text"), [("hawlwadig-2", "Alpha can see Clump 1"), ("a1a", "cannot see Clump 1")])
def test_react_says_whether_there_is_a_shot(at, text):
    assert text in said([rangers(), clump(at=at)], react.react, "alpha", "clump-1")


def test_medic_says_whose_man_it_is():
    assert "the man of Alpha is stable" in said([rangers()], medic.take_casualties, "alpha", 1)


@pytest.mark.parametrize(
    ("helicopter", "text"),
    [
        ("barber-51", "Barber 51 is a Little Bird, so with one success Clump 1 is wiped out."),
        ("super-61", "Super 61 is a Black Hawk, so with one success Clump 1 loses a man and regroups."),
    ],
)
def test_support_names_the_kind_of_helicopter(helicopter, text):
    assert (
        said([rangers(), little_bird(), black_hawk(), clump()], support.support, "alpha", helicopter, "clump-1") == text
    )


@pytest.mark.parametrize(("men", "text"), [(4, "With 4 Delta going in"), (2, "needs four Delta, and 2 went in")])
def test_a_take_down_counts_the_delta(men, text):
    room = delta(at="hall", men=men), piece("group", "militia", "clump", "hall", wanted=True)
    assert text in said(room, lambda table, team, found: take_down.take_down(table, [team], found), "delta-1", "group")


@pytest.mark.parametrize(("at", "text"), [("hawlwadig-4", "is in contact at"), ("a1a", "is not in contact at")])
def test_a_clump_says_whether_it_is_in_contact(at, text):
    assert text in said([rangers(), clump(at=at)], militia.act, "clump-1", roll=NONE)


def test_no_sentence_of_a_whole_game_has_an_id_in_it():
    texts = {event.text for event in generated("gothic-serpent-crash") if event.type == "rule_applied" and event.text}
    assert len(texts) > 100
    assert [text for text in texts if re.search(r"\b[a-z]+-(\d+|[a-g])\b", text)] == []
