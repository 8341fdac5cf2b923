"""A homebrew file laid over its module, as a file that extends a scenario is laid over that."""

import json
from typing import Any

from pydantic import ValidationError

from hotwash.adapters.vassal.homebrew.forces import Forces
from hotwash.adapters.vassal.homebrew.keys import ModuleKeys
from hotwash.adapters.vassal.homebrew.maps import ModuleMap
from hotwash.adapters.vassal.ids import slug
from hotwash.adapters.vassal.opening import counter_size
from hotwash.adapters.vassal.reading.logs import Log
from hotwash.adapters.vassal.reading.module import read_module
from hotwash.adapters.vassal.reading.setups import read_setups
from hotwash.domain.errors import BadKey, Refused, must_exist
from hotwash.domain.scenarios import loading
from hotwash.domain.scenarios.base import Scenario
from hotwash.domain.scenarios.faults import BadScenario, Fault, faults_of
from hotwash.domain.scenarios.files import leave_out, merged


def scenario_on(archive: bytes, data: dict[str, Any], origin: str) -> tuple[Scenario, list[Fault]]:
    """The scenario that a file's data makes with its module, and warnings. Faults name the keys of the file."""
    about = {key: value for key, value in data.items() if key in ModuleKeys.model_fields}
    try:
        keys = ModuleKeys.model_validate_json(json.dumps(about, default=str))
        whole, forces = _expanded(archive, keys, {key: value for key, value in data.items() if key not in about})
    except ValidationError as error:
        raise BadScenario(origin, faults_of(error, ModuleKeys, about)) from None
    except BadKey as error:
        raise BadScenario(origin, [Fault.of(error)]) from None
    except Refused as refusal:
        raise BadScenario(origin, [Fault("module", str(refusal))]) from None
    try:
        scenario = loading.check_written(whole, origin)
    except BadScenario as refusal:
        raise BadScenario(origin, (_as_written(fault, forces.written_at) for fault in refusal.faults)) from None
    if len(scenario.board.places) > 1 and not any(scenario.board.neighbours.values()):
        forces.warnings.append(Fault("module", "no area is next to another. Give each `neighbours` in [map.places]"))
    return scenario, forces.warnings


def _expanded(archive: bytes, keys: ModuleKeys, written: dict[str, Any]) -> tuple[dict[str, Any], Forces]:
    for key in ("map", "units", "sides"):
        if not isinstance(written.get(key, {}), dict):
            raise BadKey(key, f"this must be a table, such as [{key}]")
    module, _ = read_module(keys.module, archive)
    setup = _setup(read_setups(archive, module), keys.setup)
    board = ModuleMap(module, setup, keys.window, keys.module)
    forces, chart = Forces(archive, module, setup, board, keys), board.data(counter_size(setup, module))
    try:
        leave_out({"units": forces.counters, "map": chart}, list(keys.without), "")
    except Refused as refusal:
        raise BadKey("without", str(refusal).removeprefix(": without: ")) from None
    units = forces.units(written.get("units", {}))
    base: dict[str, Any] = {"name": slug(module.name, "game"), "title": module.name, "briefing": module.description}
    if sides := forces.sides(units, written.get("sides", {})):
        base["sides"] = sides
    return merged(base, written) | {"units": units, "map": board.changed(chart, written.get("map", {}))}, forces


def _setup(setups: dict[str, Log], name: str | None) -> Log:
    named = {each.casefold(): log for each, log in setups.items()}
    if name is not None and name.casefold() not in named:
        must_exist("setup", "set-up", [name], setups)
    return named[name.casefold()] if name else next(iter(setups.values()))


def _as_written(fault: Fault, written_at: dict[str, str]) -> Fault:
    parts = fault.key.split(".")
    for length in (3, 2):
        if key := written_at.get(".".join(parts[:length])):
            return Fault(".".join([key, *parts[length:]]), fault.cause)
    return fault
