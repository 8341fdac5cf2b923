"""Checks a scenario's TOML, from a file or from an editor, and says on which line each problem is."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Literal, TypedDict

from hotwash.adapters import debug
from hotwash.adapters.storage.scenarios import read_scenario
from hotwash.domain.errors import Impossible, Refused
from hotwash.domain.scenarios import loading
from hotwash.domain.scenarios.base import Scenario
from hotwash.domain.scenarios.faults import MOST_TOLD, BadScenario, Fault
from hotwash.domain.scenarios.key_lines import KeyLines
from hotwash.replays.log.gamelog import GameLog, first_rows
from hotwash.replays.log.names import check_names
from hotwash.replays.log.store import MemoryStore
from hotwash.replays.play import answering


class Problem(TypedDict):
    """An error keeps a scenario from being played. A warning does not."""

    line: int | None
    key: str
    text: str
    level: Literal["error", "warning"]


class ScenarioCheck(TypedDict):
    """`findings` and `warnings` are the errors and the warnings among `problems`, each as one line of text."""

    ok: bool
    findings: list[str]
    warnings: list[str]
    problems: list[Problem]
    bots: str | None
    """Why bots cannot play it well, if there is a reason."""


def check_text(
    text: str, origin: str = "scenario", also: Callable[[Scenario], object] | None = None, folder: Path | None = None
) -> ScenarioCheck:
    """Check a scenario, and let bots play its first turn, which finds what no check of the data alone can.

    `also` is a further check, which raises `Refused`. `folder` is where any module that it names is.
    """
    try:
        scenario, left_out = read_scenario(text, origin, folder)
        if also:
            also(scenario)
    except BadScenario as refusal:
        debug.trace(refusal)
        return _result(origin, _located(text, refusal.faults, "error"))
    except Refused as refusal:
        debug.trace(refusal)
        return unreadable(refusal, origin)
    warnings = list(dict.fromkeys([*left_out, *map(Fault.of, scenario.warnings())]))[:MOST_TOLD]
    problems = _located(text, _first_turn(scenario), "error") + _located(text, warnings, "warning")
    return _result(origin, problems, scenario.bot_caveat())


def _first_turn(scenario: Scenario) -> list[Fault]:
    try:
        opening = loading.opening(scenario, options=["all"])
        check_names(opening, events := answering.begin(opening, 1))
        log = GameLog(MemoryStore(first_rows(events)))
        answering.auto(log, log.line(), answering.bot_seats(log.line(), "sensible"), turns=1)
    except (Impossible, Refused) as cause:
        debug.trace(cause)
        return [Fault("", f"the first turn cannot be played: {cause}")]
    return []


def _located(text: str, faults: list[Fault], level: Literal["error", "warning"]) -> list[Problem]:
    lines = KeyLines(text if faults else "")
    problems = [
        Problem(line=lines.line_of(key), key=re.sub(r"\.line-[0-9]+$", "", key), text=cause, level=level)
        for key, cause in faults
    ]
    return sorted(problems, key=lambda problem: problem["line"] or 0)


def unreadable(refusal: Refused, origin: str) -> ScenarioCheck:
    """A file that is not TOML has no keys, but the parser names the line."""
    found, text = re.search(r"\(at line ([0-9]+),", str(refusal)), str(refusal).removeprefix(f"{origin}: ")
    problem = Problem(line=int(found[1]) if found else None, key="", text=text, level="error")
    return _result(origin, [problem]) | {"findings": str(refusal).split("\n")}


def _result(origin: str, problems: list[Problem], bots: str | None = None) -> ScenarioCheck:
    def told(level: str) -> list[str]:
        return [
            f"{origin}: {Fault(each['key'], each['text'])}"
            + (f" (line {each['line']})" if each["key"] and each["line"] else "")
            for each in problems
            if each["level"] == level
        ]

    errors = told("error")
    return {"ok": not errors, "findings": errors, "warnings": told("warning"), "problems": problems, "bots": bots}
