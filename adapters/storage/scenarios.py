"""Reads a scenario's text together with the files in its folder: its pictures, and any VASSAL module."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from hotwash.adapters.storage.pictures import read_pictures, read_within
from hotwash.domain import limits
from hotwash.domain.errors import Refused, unknown
from hotwash.domain.scenarios import loading
from hotwash.domain.scenarios.base import Scenario
from hotwash.domain.scenarios.faults import BadScenario, Fault
from hotwash.domain.scenarios.files import scenario_data

_IN_A_MODULE = re.compile(r"(.+?\.vmod)/(.+)", re.IGNORECASE | re.DOTALL)
"""A picture is named as if its module were a folder."""


def is_module(name: str | Path) -> bool:
    return Path(name).suffix.lower() == ".vmod"


def read_scenario(
    text: str, origin: str, folder: Path | None, base_version: int | None = None
) -> tuple[Scenario, list[Fault]]:
    """The scenario, and warnings of what it leaves out of its module. A text with no folder can name no module."""
    data = scenario_data(text, origin, base_version)
    if data.get("ruleset") != "homebrew" or "module" not in data:
        return loading.check_written(data, origin), []
    from hotwash.adapters.vassal.homebrew.expansion import scenario_on

    try:
        if not isinstance(name := data["module"], str) or not is_module(name):
            raise Refused('Name a VASSAL module, such as "our-game.vmod".')
        if folder is None:
            raise Refused("A file that names a module cannot be read here. Save it beside the module, and open it.")
        module = _module(folder, name)
    except Refused as refusal:
        raise BadScenario(origin, [Fault("module", str(refusal))]) from None
    return scenario_on(module, data, origin)


def scenario_pictures(folder: Path, names: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    """The bytes of each picture, from a file of its own or from a module."""
    modules: dict[str, Mapping[str, bytes]] = {}
    for name in names:
        if not (found := _IN_A_MODULE.fullmatch(name)):
            yield from read_pictures(folder, [name])
            continue
        from hotwash.adapters.vassal.reading.module import read_module

        module, picture = found.groups()
        if module not in modules:
            modules[module] = read_module(module, _module(folder, module))[1]
        if picture not in modules[module]:
            raise unknown("picture", picture, modules[module])
        yield name, modules[module][picture]


def _module(folder: Path, name: str) -> bytes:
    return read_within(folder, name, limits.FILE_BYTES, "module")
