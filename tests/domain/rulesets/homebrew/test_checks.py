import json
import random
import re

import pytest

from hotwash.adapters.storage.checking import check_text
from hotwash.domain import registry
from hotwash.domain.rulesets.homebrew.language.formulas import LARGEST, formula
from tests.domain.rulesets.homebrew.games import NARROW_SEAS, Game, field, problems

SOUND = '''\
kinds.foot = { strength = 3, veteran = false }
units.alpha = { side = "blue", kind = "foot", veteran = true }
units.raider = { side = "red", kind = "foot" }
[actions.fire]
dice = "2d6"
modifiers = [
  { value = -2, reason = "Cover", ask = true },
  { value = 1, reason = "Veterans", when = "unit.veteran" },
]
table = """
6-    miss
7-9   pinned
10+   hit
"""
[actions.fire.results]
pinned = "set target pinned"
hit = ["casualty target",
       "roll medic"]
[tables.medic]
dice = "d6>=3"
results = { failure = "status dead" }
'''


def test_a_sound_file_has_no_problems():
    assert problems(SOUND) == []


@pytest.mark.parametrize(
    ("right", "wrong", "line", "words"),
    [
        ('dice = "2d6"', 'dise = "2d6"', 5, "unknown key. Did you mean dice?"),
        ('dice = "2d6"', 'dice = "2d"', 5, "how many sides"),
        ('dice = "2d6"', 'dice = "2d6>=7"', 5, "take no table"),
        ('dice = "2d6"', 'dice = "2d6', 5, "not valid TOML"),
        ('side = "red"', 'side = "redd"', 3, "Did you mean red?"),
        ("ask = true", "asks = true", 7, "Did you mean ask?"),
        ("value = -2", "value = [2]", 7, "should be true or false, or"),
        ('"unit.veteran"', '"unit.vetran"', 8, "Did you mean unit.veteran?"),
        ('"unit.veteran"', '"veteran"', 8, "Did you mean unit.veteran?"),
        ('"unit.veteran"', "\"unit.kind == 'fot'\"", 8, "Did you mean foot?"),
        ('"unit.veteran"', '"total > 3"', 8, "no value at this point"),
        ("7-9 ", "8-9 ", 12, "no row for a roll of 7"),
        ("7-9 ", "7-10", 13, "7-10 and 10+ overlap"),
        ("10+ ", "10-11", 13, "no row for 12, which 2d6 can roll"),
        ("7-9 ", "7~9 ", 12, "is not a roll"),
        ("pinned = ", "pined = ", 16, "Did you mean pinned?"),
        ('"casualty target"', '"casulty target"', 17, "Did you mean casualty?"),
        ('"casualty target"', '"casualty targt"', 17, "Did you mean target?"),
        ('"roll medic"', '"roll medik"', 18, "Did you mean medic?"),
        ("status dead", "status ded", 21, "Did you mean dead?"),
    ],
)
def test_an_error_names_its_line_its_cause_and_the_nearest_word(right, wrong, line, words):
    ((found, level, text),) = problems(SOUND.replace(right, wrong))
    assert (found, level) == (line, "error")
    assert words in text


@pytest.mark.parametrize(
    ("right", "wrong", "line", "words"),
    [
        ("veteran = true", "veteran = false", 8, "nothing in this file makes 'unit.veteran' true"),
        ("10+   hit", "10-13 hit\n14+ hit", 14, "the roll is from 0 to 13"),
        ('"roll medic"', '"set target down"', 19, "no result says: roll medic"),
        ("veteran = true", 'veteran = "2"', 2, "counts as 0. Take the quotes off"),
        ("veteran = true", 'veteran = "4-2"', 2, "is written [4, 2]"),
        ("veteran = false", 'veteran = "No"', 1, "counts as true. Write false"),
        ("strength = 3", "strenght = 3", 1, "Did you mean strength?"),
        ("[actions.fire]", 'optional.rain = "Wet"\n[actions.fire]', 4, "no formula uses option.rain"),
    ],
)
def test_a_rule_that_can_never_apply_is_a_warning(right, wrong, line, words):
    assert any(found[:2] == (line, "warning") and words in found[2] for found in problems(SOUND.replace(right, wrong)))


def test_a_number_in_quotes_is_no_slip_if_only_people_read_it_or_it_is_compared_as_a_word():
    assert problems(SOUND.replace("veteran = true", 'veteran = true, regiment = "95"')) == []
    compared = SOUND.replace("veteran = true", 'veteran = "2"').replace('"unit.veteran"', "\"unit.veteran == '2'\"")
    assert problems(compared) == []


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ('facing = "west"', 'facing = "wset"', "Did you mean west?"),
        ('arrives = "d6>=4"', 'arrives = "d6"', "say what the dice need"),
        ("turn = 3, arrives", "arrives", "give the unit a `turn` too"),
        ('initiative = "d6"', "", "nobody rolls for the initiative"),
        ('initiative = "d6"', 'initiative = "6"', "cannot be rolled"),
        ('reactions = ["snap-shot"]', 'reactions = ["smoke"]', 'needs target = "enemy"'),
        ('automatic = ["mine"]', 'automatic = ["guns"]', "a player must order it"),
        ("left.coaster", "left.coasters", "Did you mean left.coaster?"),
        ("stop = true", 'effects = "roll mine"', "name a table in movement.automatic"),
        (", facing =", ", heading =", "is always 0"),
    ],
)
def test_a_slip_in_facing_initiative_arrival_or_reaction_is_explained(right, wrong, words):
    found = check_text(NARROW_SEAS.read_text().replace(right, wrong))["problems"]
    assert any(words in problem["text"] and problem["line"] for problem in found), found


def test_a_road_that_is_meant_to_block_sight_is_a_warning():
    wall = 'map.roads = [{ terrain = "road", through = ["a1", "b1"] }]\nterrain.road.blocks_sight = true'
    ((_, level, text),) = problems(field("..", alpha="a1", raider="b1") + wall)
    assert (level, "a road cannot" in text) == ("warning", True)


@pytest.mark.parametrize("heading", ["units", "victory"])
def test_a_top_level_number_that_is_written_under_a_heading_is_told_where_it_goes(heading):
    assert problems(f"[{heading}]\nturns = 2") == [
        (2, "error", "if this is the scenario's own turns, it goes above the file's first [heading]")
    ]


def test_tables_that_can_only_lead_to_each_other_are_refused():
    found = problems('actions.a.effects = "roll b"\ntables.b.effects = "roll a"')
    assert [(line, "never ends" in text) for line, _, text in found] == [(1, True), (2, True)]


@pytest.mark.parametrize(
    "text",
    [
        *("__import__('os')", "unit.__class__.__mro__", "(1).real", "9 ** 9 ** 9", "[x for x in (1, 2)]", "lambda: 1"),
        *("f'{1}'", "1 << 99", "unit[0]", "(x := 1)", "min(*unit)", "(" * 150 + ")" * 150, "1+" * 200 + "1", "\0"),
    ],
)
def test_a_formula_cannot_reach_python(text):
    with pytest.raises(ValueError):
        formula(text)


@pytest.mark.parametrize(
    ("text", "value"), [("'a' * 999999", 0), ("999999 * " * 30 + "9", LARGEST), ("1 / 0", LARGEST)]
)
def test_a_formula_gives_a_bounded_number_whatever_it_is_given(text, value):
    assert formula(text)({}) == value


_ODD = [
    '""',
    "0",
    "-1",
    "999999999999",
    "1e308",
    "true",
    "[]",
    "{}",
    '"turn"',
    '"target"',
    '"roll attack"',
    '"{0}d6"',
    '"1/0"',
    '"²"',
]


def mangled(text, chance):
    """One value or word is replaced by an odd value or by another from the file, or one line goes."""
    pattern = chance.choice([r'"[^"\n]*"|\b[0-9]+\b|true', r"[a-z_]+", r"(?m)^.+$"])
    found = list(re.finditer(pattern, text))
    old = chance.choice(found)
    new = chance.choice([chance.choice(found)[0], chance.choice(_ODD) if "true" in pattern else ""])
    return text[: old.start()] + new + text[old.end() :]


@pytest.mark.parametrize(
    "seeds",
    [
        range(3),
        pytest.param(range(3, 12), marks=pytest.mark.slow),
        pytest.param(range(12, 1000), marks=pytest.mark.long),
    ],
)
@pytest.mark.parametrize("name", ["quatre-bras", "patrol", "frontier", "narrow-seas"])
def test_a_mangled_file_is_played_or_refused_and_never_breaks_the_rule_set(name, seeds):
    text = NARROW_SEAS.read_text() if name == "narrow-seas" else registry.scenario_text(name)
    for seed in seeds:
        found = check_text(mangled(text, random.Random(seed)))
        assert not re.search("rule set failed|cannot be played", " ".join(found["findings"])), (seed, found)


def test_tables_that_branch_without_measure_are_still_checked_and_played():
    again = json.dumps(["roll storm 999999 times if total > 2"] * 40)
    text = f'turns = 1\nvictory = {{}}\nunits.a.side = "blue"\nactions.storm = {{ dice = "3d6", effects = {again} }}'
    assert problems(text) == []
    game = Game(text)
    game.play("storm a", *[(6, 6, 6)] * 21)
    assert game.results("sequence") == ["cut-short"]
