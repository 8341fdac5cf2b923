"""The installed rule sets. A file can name one, but only an entry point can make code load."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from hotwash.domain.engine.faults import describe_fault
from hotwash.domain.errors import Refused, listing, quoted, unknown
from hotwash.domain.ruleset import RuleSet

SHOWPIECE = "gothic-serpent"
"""The scenario that the demo plays."""


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in sorted(entry_points(group="hotwash.rulesets"), key=lambda p: p.name)}


def ruleset_names() -> list[str]:
    return list(_installed())


def ruleset(name: str) -> RuleSet[Any]:
    if name not in _installed():
        raise Refused(f"The rule set {quoted(name)} is not installed. Installed: {listing(_installed())}.")
    try:
        rules: RuleSet[Any] = _installed()[name].load()
    except Exception as error:
        fault = describe_fault(error, _installed()[name].module)
        raise Refused(f"The rule set {name} does not load: {fault}. Mend, reinstall or remove its package.") from error
    return rules


def scenario_names() -> Iterator[str]:
    """The scenarios of every rule set that loads, so that one broken package does not hide the rest."""
    for name in _installed():
        with suppress(Refused):
            yield from ruleset(name).scenarios


def scenario_text(name: str, version: int | None = None) -> str:
    """A built-in scenario's TOML: today's, or as it was in an earlier version of its rule set."""
    broken: list[Refused] = []
    # A scenario is usually named after its rule set, and trying that one first saves loading the rest.
    for owner in sorted(_installed(), key=lambda owner: not name.startswith(owner)):
        try:
            rules = ruleset(owner)
        except Refused as refusal:
            broken.append(refusal)
            continue
        if name in rules.scenarios:
            return rules.scenario_as_of(name, version or rules.version)
    missing = unknown("scenario", name, scenario_names())
    raise Refused(" ".join(map(str, [*broken, missing]))) from next(iter(broken), None)
