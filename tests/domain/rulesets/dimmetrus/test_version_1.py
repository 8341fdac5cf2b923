from hotwash.domain import registry
from hotwash.domain.scenarios import loading


def changed(scenario):
    return (scenario.morale.cornered_by, scenario.assault.free_capture)


def test_a_scenario_of_version_1_keeps_its_rules():
    whole = loading.parse_scenario(registry.scenario_text("dimmetrus", 1), "old.toml", 1)
    assert changed(whole) == changed(loading.built_in("dimmetrus", 1)) == (0, False)


def test_a_file_that_extends_ours_has_todays_rules():
    assert changed(loading.parse_scenario('extends = "dimmetrus"', "mine.toml")) == (2, True)
