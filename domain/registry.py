"""The installed rule sets. A file can name one, but only an entry point can make code load."""

from collections.abc import Iterator
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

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
    except (ImportError, AttributeError) as error:
        raise Refused(f"The rule set {name} does not load: {error}. Reinstall or remove its package.") from error
    return rules


def scenario_names() -> Iterator[str]:
    for name in _installed():
        yield from ruleset(name).scenarios


def scenario_text(name: str, version: int | None = None) -> str:
    """A built-in scenario's TOML: today's, or as it was in an earlier version of its rule set."""
    # A scenario is usually named after its rule set, and trying that one first saves loading the rest.
    for owner in sorted(_installed(), key=lambda owner: not name.startswith(owner)):
        if name in (rules := ruleset(owner)).scenarios:
            return rules.scenario_as_of(name, version or rules.version)
    raise unknown("scenario", name, scenario_names())
