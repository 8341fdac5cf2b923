import pytest

from hotwash.adapters.testing.commands import hotwash
from hotwash.domain.errors import Refused
from hotwash.domain.scenarios import loading

PLATOON = [f"teams.chalk-{n}-{team}" for n in "34" for team in ("command", "heavy", "alpha", "bravo")]


def without(*keys):
    return f'extends = "gothic-serpent"\nwithout = {list(keys)}'


def test_a_smaller_raid_leaves_out_a_player_and_a_team_and_plays(folder):
    (folder / "small.toml").write_text(
        without(*PLATOON, "players.Second-Platoon", "teams.delta-4", "players.delta.teams.delta-4")
    )
    hotwash("new game.hotwash --scenario small.toml --seed 1")
    hotwash("auto game.hotwash --turns 1")
    placed = {event["unit"] for event in hotwash("log game.hotwash --type unit_placed --json").lines()}
    assert {"chalk-2-alpha", "delta-3"} <= placed
    assert not [unit for unit in placed if unit.startswith(("chalk-3", "chalk-4", "delta-4"))]


def test_a_house_can_have_fewer_rooms():
    blocks = loading.built_in("gothic-serpent").map.blocks.replace("33", "22")
    scenario = loading.parse_scenario(without("map.rooms.3") + f'\nmap.blocks = """{blocks}"""', "small.toml")
    assert [room.id for room in scenario.map.rooms.values()] == ["hall", "office", "stairs", "salon", "yard"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (without("teams.delta-44"), "without: teams.delta-44: .*Did you mean delta-4"),
        (without("turns.many"), "without: turns.many: There is no key 'many'"),
        ('extends = "gothic-serpent"\nwithout = "teams.delta-4"', "list the keys"),
        (without("teams.delta-4"), "delta-4"),
    ],
)
def test_leaving_out_what_is_not_there_or_is_still_needed_is_refused(text, cause):
    with pytest.raises(Refused, match=cause):
        loading.parse_scenario(text, "small.toml")
