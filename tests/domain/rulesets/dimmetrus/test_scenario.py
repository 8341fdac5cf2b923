import pytest

from hotwash.domain import registry
from hotwash.domain.errors import Refused
from hotwash.domain.scenarios import loading

TEXT = registry.scenario_text("dimmetrus")


def extending(changes):
    return f'extends = "dimmetrus"\n{changes}'


def edited(old, new):
    assert TEXT.count(old) == 1
    return TEXT.replace(old, new)


def redrawn(**squares):
    """The scenario with some squares of the map changed, each given as (column, row, mark)."""
    rows = [list(row) for row in loading.built_in("dimmetrus").map.rows]
    for column, row, mark in squares.values():
        rows[row][column] = mark
    return extending(f"map.rows = [{', '.join(repr(''.join(row)) for row in rows)}]")


GATES_SHUT = redrawn(left=(37, 24, "@"), right=(38, 24, "@"), postern=(30, 26, "@"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (extending("movement.dor = 2"), "movement.dor: unknown key"),
        (extending("occupation.3.tanks = 1"), "occupation.3.tanks: unknown key"),
        (edited("16 = {}\n", ""), "occupation: the chart has no row for 16"),
        (extending("occupation.21 = {}"), "occupation.21: the rows are the faces of a d20"),
        (extending("occupation.6.rpgs = 1"), "occupation.6.insurgents: there are too few to carry"),
        (GATES_SHUT, "buildings.villa: the door at ai29 cannot be reached from west-road"),
        (redrawn(step=(7, 22, "#")), "buildings.bakery: the door at h24 cannot be reached"),
        (redrawn(inner=(9, 24, "+")), "buildings.bakery: the door at j25 cannot be reached: it opens onto teahouse"),
        (redrawn(door=(7, 23, "F")), "buildings.bakery: it has no door"),
        (redrawn(middle=(6, 25, "+")), "buildings.bakery: the door at g26 must be in an outer wall"),
        (redrawn(hole=(4, 25, "*")), "buildings.bakery: the mouse hole at e26 leads to no other building"),
        (redrawn(gap=(6, 25, ".")), "buildings.bakery.letter: a building must be a rectangle, but g26"),
        (redrawn(stray=(0, 0, "?")), "map.rows: '?' at a1 is neither ground nor part of a building"),
        (extending("map.rows = [',,', ',']"), "map.rows: row 2 has 1 squares"),
        (extending('buildings.shed = { letter = "Z", name = "Shed" }'), "buildings.shed.letter: there is no Z"),
        (extending('buildings.shed = { letter = "A", name = "Shed" }'), "buildings.shed.letter: it overlaps farmhouse"),
        (extending('buildings.stay = { letter = "A", name = "Inn" }'), "buildings.stay: this id already means"),
        (edited("\nbarn = ", "\nvilla-roof = "), "buildings.villa-roof: this id already means"),
        (extending('map.entrances.k21 = "a1"'), "map.entrances.k21: this id already means"),
        (extending('map.entrances.villa-roof = "a1"'), "map.entrances.villa-roof: this id already means"),
        (extending("points.building_taken = 1001"), "points.building_taken: "),
        (extending('map.ground.yard.glyph = ","'), "map.ground.desert.glyph: give it a character of its own"),
        (extending('map.entrances.west-road = "m21"'), "map.entrances.west-road: m21 is not a square that a Humvee"),
        (extending('squads.bravo.entrance = "sky"'), "squads.bravo.entrance: there is no entrance sky"),
        (extending('squads.bravo.entrance = "west-road"'), "squads.bravo.entrance: alpha comes in there"),
        (extending('arms.officer = ["sabre"]'), "arms.officer: there is no weapon sabre"),
        (extending("wounds.serious = 2"), "wounds.serious: it cannot be less than light"),
        (extending("morale.fights_on = 2"), "morale.fights_on: it must lie between"),
        (extending("shooting.ranges = [{up_to = 9, need = 5}, {up_to = 3, need = 6}]"), "shooting.ranges: each range"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_an_impossible_scenario_is_refused_with_the_file_the_key_and_the_cause(text, message):
    with pytest.raises(Refused) as refusal:
        loading.parse_scenario(text, "mine.toml")
    assert f"mine.toml: {message}" in str(refusal.value)


def test_the_rulebook_prints_the_scenarios_own_chart():
    scenario = loading.parse_scenario(extending('occupation.6 = { civilians = 1, trap = "window" }'), "mine.toml")
    rows = loading.rulebook_of(scenario).rules["occupation"].rows
    assert rows["6"] == "It holds 1 civilian, and a window trap."
    assert rows["2"] == "It holds 1d6 insurgents with 1 RPG and 1 light machine gun."
