import lzma
from pathlib import Path

import pytest

from hotwash.adapters import api
from hotwash.domain import registry
from hotwash.domain.rulesets.gothic_serpent.tables import HouseRules
from hotwash.domain.scenarios import loading

KEPT = Path(__file__).parents[3] / "format" / "version-1"


@pytest.mark.parametrize("kind", ["finished", "half-played"])
def test_a_game_of_version_1_follows_its_own_rules(kind, tmp_path):
    path = tmp_path / "raid.hotwash"
    path.write_bytes(lzma.decompress((KEPT / f"gothic-serpent-{kind}.hotwash.xz").read_bytes()))
    with api.Game(path) as game:
        assert game.audit()["findings"] == []


def test_a_whole_scenario_file_of_version_1_has_none_of_the_later_house_rules():
    raid = loading.parse_scenario(registry.scenario_text("gothic-serpent", 1), "raid.toml")
    assert not any(raid.house_rules.model_dump().values())
    assert (raid.score.still_in_city, raid.score.unattended, raid.score.left_behind) == (None, None, -10)


@pytest.mark.parametrize("base", ["gothic-serpent", "gothic-serpent-crash"])
def test_a_file_that_extends_ours_and_states_no_version_has_todays(base):
    raid = loading.parse_scenario(f'extends = "{base}"\nturns = 12\n[score]\ndead = -5', "raid.toml")
    assert (raid.house_rules, raid.score.still_in_city, raid.score.unattended) == (HouseRules(), -2, -2)
