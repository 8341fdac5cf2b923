"""From a scenario's TOML to a game's first event, and back from that event to the rules and the scenario."""

import json
from collections.abc import Iterable, Mapping
from copy import deepcopy
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from hotwash.domain import registry
from hotwash.domain.engine.faults import describe_fault
from hotwash.domain.errors import BadKey, Refused, listing, unknown
from hotwash.domain.events import DiceMode, GameStarted
from hotwash.domain.model import plain
from hotwash.domain.rulebook import Rulebook
from hotwash.domain.scenarios.base import Scenario
from hotwash.domain.scenarios.faults import BadScenario, Fault, faults_of
from hotwash.domain.scenarios.files import mend_words, scenario_data


def built_in(name: str, version: int | None = None) -> Scenario:
    """A scenario that comes with its rule set: today's, or as it played in an earlier version."""
    data = scenario_data(registry.scenario_text(name, version), name, version)
    data.pop("ruleset_version", None)
    return check_scenario(data, name, version)


def parse_scenario(text: str, origin: str, base_version: int | None = None) -> Scenario:
    """Read and check a scenario's file, whose name is `origin`. One that states no version counts as version 1.

    If it extends a built-in scenario, that is today's, or the one of `base_version`.
    """
    return check_written(scenario_data(text, origin, base_version), origin)


def check_written(data: dict[str, Any], origin: str) -> Scenario:
    """Check the data of a file, which may state its rule set's version."""
    version = data.pop("ruleset_version", 1)
    if type(version) is not int or version < 1:
        raise Refused(f"{origin}: ruleset_version: this must be a whole number from 1 up.")
    return check_scenario(data, origin, version)


def check_scenario(data: Mapping[str, Any], origin: str, version: int | None = None) -> Scenario:
    """Check a scenario's data, first upgrading it if it was written for an earlier `version` of its rule set."""
    if not isinstance(data.get("ruleset"), str):
        raise Refused(f"{origin}: ruleset: this key is needed. Use one of: {listing(registry.ruleset_names())}.")
    try:
        rules = registry.ruleset(data["ruleset"])
    except Refused as error:
        raise Refused(f"{origin}: {error}") from error
    try:
        if rules.upgrade and version is not None and version < rules.version:
            data = {**rules.upgrade(deepcopy(dict(data)), version), "ruleset": data["ruleset"]}
        scenario = _checked(data["ruleset"], json.dumps(data, default=str))
        if faults := [Fault.of(error) for error in scenario.errors()]:
            raise BadScenario(origin, faults)
        rulebook = rulebook_of(scenario)
        check_readings(rulebook, scenario.readings)
        check_options(rulebook, scenario.options)
    except ValidationError as error:
        if mend_words(mended := deepcopy(data), error):
            return check_scenario(mended, origin)
        if version is not None and version > rules.version:
            raise Refused(
                f"{origin} is for version {version} of {rules.name}, which is newer than the one installed. Upgrade it."
            ) from None
        faults = faults_of(error, rules.scenario, data)
        if version is not None and version < rules.version and not rules.upgrade:
            cause = f"it is for version {version} of {rules.name}, whose version {rules.version} has no upgrade"
            faults.append(Fault("", cause))
        raise BadScenario(origin, faults) from None
    except BadScenario:
        raise
    except BadKey as error:
        raise BadScenario(origin, [Fault.of(error)]) from None
    except Refused as error:
        raise Refused(f"{origin}: {error}") from None
    except Exception as fault:
        raise Refused(f"{origin}: the rule set failed on it: {describe_fault(fault, rules.package)}.") from fault
    return scenario


def varied(scenario: Scenario, values: Mapping[str, object]) -> Scenario:
    """The scenario with other values at some dotted keys, such as `score.prisoner` or `players.0.name`."""
    data = scenario.model_dump(mode="json")
    for key, value in values.items():
        holder: Any = data
        *path, last = key.split(".")
        for part in path:
            holder = holder[_slot(holder, part, key)]
        holder[_slot(holder, last, key)] = deepcopy(value)
    return check_scenario(data, scenario.name)


def rulebook_of(scenario: Scenario) -> Rulebook:
    return scenario.rulebook(registry.ruleset(scenario.ruleset).rulebook)


def pictures_of(scenario: Scenario) -> list[str]:
    """The files of every picture that a scenario names."""
    kinds = rulebook_of(scenario).kinds.values()
    names = [*scenario.board.chart.picture_files(), *(kind.picture for kind in kinds), *scenario.unit_pictures()]
    return [name for name in dict.fromkeys(names) if name]


def check_readings(rulebook: Rulebook, readings: Mapping[str, str]) -> dict[str, str]:
    checked = {plain(name): plain(value) for name, value in readings.items()}
    for name, value in checked.items():
        if name not in rulebook.readings:
            raise unknown("reading", name, rulebook.readings)
        if value not in rulebook.readings[name].values:
            raise unknown(f"{name} reading", value, rulebook.readings[name].values)
    return checked


def check_options(rulebook: Rulebook, options: Iterable[str]) -> tuple[str, ...]:
    wanted = [plain(option) for option in options]
    for option in wanted:
        if option != "all" and option not in rulebook.options:
            raise unknown("optional rule", option, rulebook.options)
    return tuple(option for option in rulebook.options if option in wanted or "all" in wanted)


def opening(
    scenario: Scenario,
    *,
    dice: DiceMode = "engine",
    readings: Mapping[str, str] | None = None,
    options: Iterable[str] = (),
) -> GameStarted:
    rulebook = rulebook_of(scenario)
    defaults = {name: next(iter(reading.values)) for name, reading in rulebook.readings.items()}
    return GameStarted(
        name=scenario.name,
        title=scenario.title,
        briefing=scenario.briefing,
        ruleset=scenario.ruleset,
        version=registry.ruleset(scenario.ruleset).version,
        turns=scenario.turns,
        dice=dice,
        readings=defaults | scenario.readings | check_readings(rulebook, readings or {}),
        options=check_options(rulebook, [*scenario.options, *options]),
        rulebook=rulebook,
        chart=scenario.board.chart,
        scenario=scenario.model_dump(mode="json"),
    )


def scenario_of(started: GameStarted) -> Scenario:
    """The scenario that a game carries, in today's model."""
    return check_scenario(started.scenario | {"ruleset": started.ruleset}, "The game's scenario", started.version)


@lru_cache(maxsize=32)
def _checked(ruleset: str, text: str) -> Scenario:
    """Cached, so that every game of a scenario shares its distances and sight lines."""
    scenario: Scenario = registry.ruleset(ruleset).scenario.model_validate_json(text)
    scenario.board  # noqa: B018 - a map that cannot be drawn is refused here, not in play
    return scenario


def _slot(holder: object, part: str, key: str) -> str | int:
    if isinstance(holder, dict) and part in holder:
        return part
    if isinstance(holder, list) and part in map(str, range(len(holder))):
        return int(part)
    raise unknown("scenario key", key, holder if isinstance(holder, dict) else ())
