"""What a rule set gives the engine."""

import json
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, Generic, NamedTuple, TypeAlias

from hotwash.domain.engine.dice import Whim
from hotwash.domain.engine.questions import Choice
from hotwash.domain.engine.table import Table
from hotwash.domain.errors import Impossible, listing
from hotwash.domain.events import Objective
from hotwash.domain.rulebook import SETUP, Rulebook
from hotwash.domain.scenarios.base import S
from hotwash.domain.state import State

Bot: TypeAlias = Callable[[State, S, Choice, Whim], str]
"""Answers a question from its side's view alone, and remembers nothing between questions."""


class Verdict(NamedTuple):
    """How the game came out. Objectives keep their wording from game to game, so that they can be counted."""

    result: str
    winner: str | None = None
    objectives: tuple[Objective, ...] = ()


class Convoy(NamedTuple):
    """Units that move as one, when some other unit calls for it. A what-if's plan can order them by `id`."""

    id: str
    name: str
    units: Sequence[str]
    """The lead vehicle first, then the others and all aboard."""
    call: str
    """The order after which its side is asked where it goes."""
    callers: Sequence[str]
    """Who could give that order now, the likeliest to succeed first."""
    exits: Mapping[str, str]
    """Each word that takes it off the map, with the place that it must reach for that."""


class GameOver(Exception):
    """A rule raises this to end the game at once. The rule set's `finish` comes next."""


def following_phase(state: State) -> str | None:
    """The next phase in the rulebook's order, or None after the last."""
    order = [SETUP, *state.opening.rulebook.phases, None]
    return order[order.index(state.phase) + 1]


def by_phase(phases: Mapping[str, Callable[[Table[S]], bool | None]]) -> Callable[[Table[S]], None]:
    """A step that calls the present phase's function. One that returns False had nothing to do, and its phase ends."""

    def step(table: Table[S]) -> None:
        phase = table.state.phase
        if phase not in phases:
            raise Impossible(f"by_phase has no function for the phase {phase}, only for {listing(phases)}")
        if phases[phase](table) is False:
            table.end_phase()

    return step


@dataclass(frozen=True)
class RuleSet(Generic[S]):
    """Its package holds `rulebook.toml`, and a `scenarios` folder with a TOML file for each."""

    name: str
    version: int
    package: str
    scenario: type[S]
    step: Callable[[Table[S]], None]
    """Do the next thing in the current phase, or call `table.end_phase()`. Turn 0 is the phase `setup`."""
    finish: Callable[[Table[S]], Verdict]
    """Score the end of the game, whenever and however it comes. It may roll, but asks nobody to choose."""
    sensible: Bot[S]
    end_turn: Callable[[Table[S]], None] | None = None
    next_phase: Callable[[State], str | None] = following_phase
    """The phase after this one in a turn, or None when the turn is over."""
    settle: Callable[[Table[S]], None] | None = None
    """Draw the normal consequences of an umpire's edit, such as points. It asks and rolls nothing."""
    redeal: Callable[[Table[S], str, Whim], None] | None = None
    """Between steps, draw afresh all that this side cannot know, using nothing that it cannot know."""
    judges: bool = True
    """False if it only keeps a log, so that what its bot does says nothing about the players."""
    upgrade: Callable[[dict[str, Any], int], dict[str, Any]] | None = None
    """Bring the data of a scenario that was written for an earlier version to today's model."""
    conceals: bool = False
    """True if its rules and its bot can play with any unit hidden, so that the umpire may `conceal` one."""
    imports: bool = False
    """True if its games may hold steps that were played in another program, which are taken as they stand."""
    players: Callable[[S], dict[str, dict[str, list[str]]]] | None = None
    """For each side that several people may share: their seats' names, and the units or groups that each commands."""
    convoys: Callable[[State, S], list[Convoy]] | None = None
    """Those that are in play, as they now stand."""

    @cached_property
    def rulebook(self) -> Rulebook:
        text = files(self.package).joinpath("rulebook.toml").read_text("utf-8")
        return Rulebook.model_validate_json(json.dumps(tomllib.loads(text)))

    @cached_property
    def scenarios(self) -> dict[str, str]:
        """The TOML of each scenario that comes with the rule set."""
        folder = files(self.package).joinpath("scenarios")
        return _toml_files(folder) if folder.is_dir() else {}

    def scenario_as_of(self, name: str, version: int) -> str:
        """A scenario's TOML as it was in an earlier version. `scenarios/version-N` keeps those that changed after N."""
        for last in range(version, self.version):
            folder = files(self.package).joinpath("scenarios").joinpath(f"version-{last}")
            if folder.is_dir() and name in (kept := _toml_files(folder)):
                return kept[name]
        return self.scenarios[name]


def _toml_files(folder: Traversable) -> dict[str, str]:
    found = {file.name.removesuffix(".toml"): file for file in folder.iterdir() if file.name.endswith(".toml")}
    return {name: found[name].read_text("utf-8") for name in sorted(found)}
