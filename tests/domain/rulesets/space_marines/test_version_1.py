from hotwash.domain import registry
from hotwash.domain.scenarios import loading


def changed(scenario):
    return scenario.bugs.ambassador_first


def test_a_scenario_of_version_1_keeps_its_rules():
    whole = loading.parse_scenario(registry.scenario_text("space-marines", 1), "old.toml", 1)
    assert changed(whole) is changed(loading.built_in("space-marines", 1)) is False


def test_a_file_that_extends_ours_has_todays_rules():
    assert changed(loading.parse_scenario('extends = "space-marines"', "mine.toml")) is True
