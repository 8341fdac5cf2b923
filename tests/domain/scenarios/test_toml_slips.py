import pytest

from hotwash.domain.errors import Refused
from hotwash.domain.scenarios.files import scenario_data
from hotwash.domain.scenarios.loading import parse_scenario


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("dice = 2d6", 'goes in quotes: dice = "2d6"'),
        ("title = The mill # for now", 'goes in quotes: title = "The mill"'),
        ('unit = { name = "A = b, c", place = Old Mill }', 'goes in quotes: place = "Old Mill"'),
        ("unit = { turn = 2, place = 0101 }", 'begins with 0 goes in quotes: place = "0101"'),
        ("sight = Yes", "is written true or false"),
        ("kind = { attack = [4, 2], bow = True }", "is written true or false"),
        ("title = \u201cMill\u201d", "not curly ones"),
        ("turns = 5", "given already"),
        ("[turns]", "given already"),
        ("[units", "A heading ends with ]"),
        ("title: The mill", "have = between them"),
        ("title =", "A value is missing"),
        ("// The mill", "A comment begins with #"),
        ("```toml", "not part of the file"),
        ('Old Guard = { side = "red" }', "An id has only"),
        ("[units.\u00c6lla]", "An id has only"),
        ('unit = { side = "red" kind = "foot" }', "A comma is missing"),
        ('unit = { side = "red", }', "Take out the comma"),
        ('unit = { side = "red",\n kind = "foot" }', "on the same line"),
        ("actions = [move, fire]", "Each word in a list goes in quotes"),
        ("size = 6 x 4", "like [6, 4]"),
        ("woods = { cost = 1/2 }", "like 0.5"),
        ("woods = { cost = 1,5 }", "like 1.5"),
        ("value = \u20132", "a plain hyphen"),
        ("colour = #a0c040", "A colour goes in quotes"),
        ('title = "The "Red" mill"', "between single quotes"),
        ('file = "maps\\mill.png"', "Write / in place of \\"),
        ('title = "The mill', "never closed"),
        ('table = """\n1 miss', 'no """ to end it'),
        ('table = """\n1 miss\n[other]\ntable = """\n1 hit\n"""', 'no """ to end it'),
    ],
)
def test_a_common_slip_is_given_its_line_and_its_remedy(line, remedy):
    with pytest.raises(Refused) as refusal:
        scenario_data(f"turns = 4\n{line}\n", "club.toml")
    assert "(at line 2, " in str(refusal.value)
    assert remedy in str(refusal.value)


def test_another_slip_is_not_guessed_at():
    with pytest.raises(Refused, match=r"Invalid statement \(at line 2, column 1\)$"):
        scenario_data("turns = 4\n?\n", "club.toml")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('turns = "4"', "turns: this should be a whole number with no quotes"),
        ("turns = 4.5", "turns: this should be a whole number"),
        ('title = ""', "title: this cannot be empty"),
        ('sides.red = "Red"', "sides.red: this should be keys and values in {curly brackets}"),
        ('phases.one.actions = "move"', "phases.one.actions: this should be a list in [square brackets]"),
        ('map.grid = { layout = "hex", size = [5] }', "map.grid.size.1: the list is too short"),
        ('map.grid = { layout = "hex", size = [5, 4, 3] }', "map.grid.size: this should list at most 2, not 3"),
        ('sides.red.colour = "#f00"', 'or # and six hex digits like "#a0c040"'),
        ('units.1st = { side = "red" }', "digits and hyphens, beginning with a letter"),
    ],
)
def test_a_value_of_the_wrong_form_is_told_the_right_one_in_plain_words(line, cause):
    with pytest.raises(Refused) as refusal:
        parse_scenario(f'ruleset = "homebrew"\n{line}', "club.toml")
    assert str(refusal.value).endswith(cause)


def test_a_colour_may_be_named_and_is_kept_as_digits():
    scenario = parse_scenario('ruleset = "homebrew"\nsides = { a.colour = "Red", b.colour = "#123456" }', "club.toml")
    assert [side["colour"] for side in scenario.model_dump()["sides"].values()] == ["#b5382f", "#123456"]
