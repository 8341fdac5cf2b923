"""The game's page keeps up with its rulebook."""

import re
from pathlib import Path

from hotwash.domain.rulesets.st_nazaire import RULES
from hotwash.domain.rulesets.st_nazaire.scenario import Raid
from hotwash.domain.scenarios import loading

PAGE = (Path(__file__).parents[4] / "docs" / "games" / "st-nazaire.md").read_text("utf-8")


def test_each_source_rule_is_in_the_row_of_the_paragraph_that_its_text_cites():
    for name, rule in RULES.rulebook.rules.items():
        if rule.origin == "source":
            paragraph = rule.text.partition(":")[0]
            assert re.search(rf"(?m)^\| {re.escape(paragraph)} \|.*`{name}`", PAGE), name


def test_each_house_rule_is_listed_apart_from_the_variants():
    ours = PAGE.partition("## Readings")[2].partition("## What an owner")[0]
    listed = {name for name in RULES.rulebook.rules if f"`{name}`" in ours}
    assert listed == {name for name, rule in RULES.rulebook.rules.items() if rule.origin == "house"}


def test_the_example_scenario_is_accepted():
    scenario = loading.parse_scenario(re.search(r"(?s)```toml\n(.*?)```", PAGE)[1], "example.toml")
    assert isinstance(scenario, Raid)
    assert scenario.bombing and scenario.second_destroyer
