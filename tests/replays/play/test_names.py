"""Places and units answer to their printed names."""

from pathlib import Path

import pytest

from hotwash.adapters import api
from hotwash.adapters.testing.stored import new_log
from hotwash.domain.errors import Illegal
from hotwash.replays.play import answering, names

NUMBERED = """
ruleset = "freeform"
name = "numbered"
title = "Numbered"
sides.blue = { name = "Blue", colour = "#2f6db5" }
phases = { move = "Movement" }
kinds.foot = { name = "Foot", symbol = "infantry", strength = 4 }
units.scouts = { side = "blue", kind = "foot", place = "a1", name = "Old Guard" }
[map]
terrains.open = { name = "Open", colour = "#e6e2c3", glyph = "." }
[map.grid]
layout = "hex"
legend = { "." = "open" }
rows = ["...", "..."]
names = { a2 = "0102", b1 = "Grand Hôtel", b2 = "North Farm", c1 = "South Farm", c2 = "Move Inn" }
"""


@pytest.fixture
def game(folder):
    Path("numbered.toml").write_text(NUMBERED, "utf-8")
    with api.new("g.hotwash", "numbered.toml") as opened:
        yield opened


@pytest.mark.parametrize(
    ("words", "place"),
    [
        ("move scouts 0102", "a2"),
        ("move Old Guard hotel", "b1"),
        ("move north farm", "b2"),
        ("move Old Guard South Farm move scouts inn", "c2"),
    ],
)
def test_a_name_or_a_word_of_one_answers_and_the_log_has_the_id(game, words, place):
    game.do(words)
    assert game.log(type="choice_made")[-1]["choice"] == place


def test_a_word_that_two_places_share_is_refused_with_both(game):
    with pytest.raises(Illegal, match=r"'farm' could mean.*South Farm \[c1\], North Farm \[b2\]"):
        game.do("move scouts farm")


def test_a_transcript_may_use_names(folder):
    Path("t.txt").write_text("!scenario freeform\nmove Blue 1 crossroads")
    api.record("g.hotwash", "t.txt")
    with api.Game("g.hotwash") as game:
        assert game.show()["units"][0]["place"] == "f4"


def test_an_option_wins_over_a_name_that_begins_with_it():
    log = new_log()
    answering.do(log, log.line(), "points blue 1")
    assert log.line().state().vp["blue"] == 1


def test_a_hidden_unit_has_no_name_for_the_other_side():
    log = new_log("angola")
    answering.auto(log, log.line(), answering.bot_seats(log.line(), "sensible"), turns=1)
    state = log.line().state()
    hidden = next(unit for unit in state.units.values() if not unit.is_seen_by("communist"))
    assert names.find(state, hidden.name.split(), places=False).ids == (hidden.id,)
    assert names.find(state.view("communist"), hidden.name.split(), places=False) is None


@pytest.mark.parametrize("words", ["3 4 5", "3 4 5 move"])
def test_a_face_too_many_is_refused_under_the_rolls_own_rule(words):
    log = new_log()
    answering.do(log, log.line(), "roll blue 2d6")
    with pytest.raises(Illegal, match="'3 4 5' is not a roll of 2d6") as refusal:
        answering.do(log, log.line(), words)
    assert refusal.value.rule == "roll"


def test_an_option_answers_to_the_words_on_its_button(game):
    game.do("End phase move scouts 0102")
    assert [entry["choice"] for entry in game.log(type="choice_made")][:2] == ["end-phase", "move"]
