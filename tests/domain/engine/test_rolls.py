import json

import pytest
from pydantic import ValidationError

from hotwash.adapters.testing import Position
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.events import DiceRolled, same_facts
from hotwash.domain.kit import Dice
from hotwash.replays.play.words import Words, faces_word
from tests.disputed_games import played


def rolled(rule, *faces):
    game = Position("freeform")
    game.run(rule, dice=[faces])
    return next(event for event in game.events if event.type == "dice_rolled"), game.results("roll")


def throw(text, **terms):
    return lambda table: table.roll_dice("roll", "blue", Dice.require(text), **terms)


@pytest.mark.parametrize(
    ("text", "faces", "arguments"),
    [
        ("2d6+1", (3, 4), {"modifiers": [(1, "")]}),
        ("d66", (3, 4), {"digits": True}),
        ("2d6>=7", (3, 4), {"bands": ((6, "failure"), (7, "success"))}),
        ("2d6@4-", (3, 5), {"target": 4}),
    ],
)
def test_what_the_first_format_can_say_is_the_same_event_as_roll_gives(text, faces, arguments):
    assert rolled(throw(text), *faces) == rolled(lambda table: table.roll("roll", "blue", 2, **arguments), *faces)


@pytest.mark.parametrize(("text", "hits"), [("4d6@4+", "3"), ("4d6@4-", "2")])
def test_a_modifier_is_added_to_each_counted_die(text, hits):
    assert rolled(throw(text, modifiers=[(1, "aim")]), 2, 3, 4, 5)[1] == [hits]


def test_each_side_of_an_opposed_sum_has_its_own_modifiers_however_they_are_worded():
    def melee(reason):
        dice = Dice.require("2d6+1").opposed_by(Dice.require("d8+2"))
        terms = {"modifiers": [(2, "charge")], "opponent": "red", "opposing_modifiers": [(1, reason)]}
        return rolled(lambda table: table.roll_dice("roll", "blue", dice, **terms), 3, 4, 5)

    event, results = melee("wall")
    assert results == [str((3 + 4 + 1 + 2) - (5 + 2 + 1))]
    assert same_facts(event, melee("behind a wall")[0])


@pytest.mark.parametrize(
    "fields",
    [
        {"each": [6]},
        {"each": [6, 6]},
        {"each": [6, 8]},
        {"each": [4, 6], "read": "digits"},
        {"keep": 0},
        {"keep": -2},
        {"keep": 1, "opposed": {"dice": 1}},
        {"least": 4},
        {"least": 4, "target": 3, "read": "successes"},
        {"opposed": {"dice": 2}},
        {"opposed": {"dice": 1}, "read": "digits"},
        {"read": "pairs"},
    ],
)
def test_a_stored_roll_whose_fields_disagree_is_refused(fields):
    sound = {"side": "blue", "sides": 6, "faces": [1, 2], "source": "typed"}
    assert DiceRolled.model_validate_json(json.dumps(sound)).sizes == (6, 6)
    with pytest.raises(ValidationError):
        DiceRolled.model_validate_json(json.dumps(sound | fields))


def typed(rule, *words):
    """The faces that these words give for a rule's roll, and how many words that takes."""
    line = played().line()
    answers = Words(words, "typed", Automatic(line.referee, {}))
    return answers.roll(Position("freeform").asks(rule), line.state()).faces, answers.used


def test_a_d100_of_the_built_in_games_leaves_the_next_word_for_the_next_roll():
    assert typed(lambda table: table.roll("roll", "blue", 1, 100), "70", "5") == ((70,), 1)
    assert typed(throw("d%"), "70", "5") == ((75,), 2)


@pytest.mark.parametrize("face", [1, 10, 57, 70, 100])
def test_a_percentile_roll_is_written_so_that_the_next_roll_cannot_join_it(face):
    assert typed(throw("d%"), faces_word(rolled(throw("d%"), face)[0]), "5") == ((face,), 1)
