from hotwash.domain import registry
from hotwash.domain.scenarios import loading


def changed(scenario):
    return scenario.par


def test_a_scenario_of_version_1_keeps_its_rules():
    whole = loading.parse_scenario(registry.scenario_text("st-nazaire-bombing", 1), "old.toml", 1)
    assert changed(whole) == changed(loading.built_in("st-nazaire-bombing", 1)) == 202


def test_a_file_that_extends_ours_has_todays_rules():
    assert changed(loading.parse_scenario('extends = "st-nazaire-bombing"', "mine.toml")) == 277
