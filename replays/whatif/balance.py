"""Balance tests: whole games from set-up, for each value of a reading, an optional rule or a scenario key."""

import tomllib
from collections.abc import Iterable, Mapping
from itertools import product
from math import prod

from hotwash.domain.errors import Refused, quoted
from hotwash.domain.events import GameStarted
from hotwash.domain.model import known, plain
from hotwash.domain.scenarios import loading
from hotwash.domain.scenarios.base import Scenario
from hotwash.domain.state import State
from hotwash.replays.whatif.alternatives import GAMES, first_player
from hotwash.replays.whatif.counts import TallyWork
from hotwash.replays.whatif.findings import Findings, check_trials, findings
from hotwash.replays.whatif.players import assign_bots
from hotwash.replays.whatif.playouts import SEED, Trial, check_games
from hotwash.replays.whatif.runner import Runner
from hotwash.replays.whatif.starts import Start

AS_WRITTEN = "as written"
_SWITCH = {"on": True, "off": False, "yes": True, "no": False, "true": True, "false": False}


class Balance(Findings):
    """The findings for each variant of a scenario."""

    scenario: str


def balance(
    scenario: Scenario,
    games: int = GAMES,
    vary: Iterable[str] = (),
    *,
    readings: Mapping[str, str] | None = None,
    options: Iterable[str] = (),
    scored_for: str | None = None,
    bots: Iterable[str] = (),
    seed: int = SEED,
    runner: Runner | None = None,
) -> Balance:
    """Play each variant. Each of `vary` is `KEY=A,B`, and with several, every combination is played."""
    check_games(games)
    base = loading.opening(scenario, readings=readings, options=options)
    axes = _axes(vary)
    check_trials(prod(map(len, axes.values())))
    variants = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
    starts = [State.start(_opening(scenario, base, variant)) for variant in variants]
    side = known("side", scored_for, base.rulebook.sides) if scored_for else first_player(base)
    seats = assign_bots(base, bots)
    names = [", ".join(f"{key}={value}" for key, value in variant.items()) or AS_WRITTEN for variant in variants]
    work = TallyWork([Trial(Start(state), seats, seed) for state in starts], side)
    return {"scenario": scenario.name, **findings(work, names, games, runner)}


def _axes(vary: Iterable[str]) -> dict[str, list[str]]:
    axes: dict[str, list[str]] = {}
    for typed in vary:
        key, _, listed = typed.partition("=")
        values = _values(listed)
        if not key.strip() or not all(values):
            raise Refused(f"{quoted(typed)} is not written KEY=A,B.")
        if plain(key) in axes:
            raise Refused(f"{plain(key)} is varied twice. Give all of its values at once: KEY=A,B,C.")
        axes[plain(key)] = values
    return axes


def _values(listed: str) -> list[str]:
    """Split at commas, except inside a list or a table."""
    values, depth = [""], 0
    for letter in listed:
        depth += (letter in "[{") - (letter in "]}")
        if letter == "," and not depth:
            values.append("")
        else:
            values[-1] += letter
    return [value.strip() for value in values]


def _opening(scenario: Scenario, base: GameStarted, variant: Mapping[str, str]) -> GameStarted:
    book, readings, options = base.rulebook, dict(base.readings), set(base.options)
    values: dict[str, object] = {"options": []}
    for key, value in variant.items():
        kind, _, name = key.rpartition(".")
        if kind in ("reading", "readings") or key in book.readings:
            readings |= loading.check_readings(book, {name: value})
        elif kind in ("option", "options") or key in book.options:
            chosen = set(loading.check_options(book, [name]))
            options = options | chosen if _SWITCH[known(f"setting of {name}", value, _SWITCH)] else options - chosen
        elif key in ("ruleset", "options", "readings", "sides"):
            raise Refused(f"{key} cannot be varied. Name one reading, optional rule or value: KEY=A,B.")
        else:
            values[key] = _toml(value)
    return loading.opening(loading.varied(scenario, values), readings=readings, options=sorted(options))


def _toml(value: str) -> object:
    """A value as a scenario file would have it, except that a word needs no quotes."""
    try:
        return tomllib.loads(f"value = {value}")["value"]
    except (ValueError, RecursionError):
        return value
