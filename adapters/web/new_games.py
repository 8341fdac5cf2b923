"""Starting a game from the home page: the scenarios on offer, the choices that each gives, and the game's file."""

from pathlib import Path
from typing import TypedDict

from pydantic import BaseModel

from hotwash.adapters.storage import files
from hotwash.adapters.storage.games import list_scenarios, new_game, opening_for
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.web.folder import Folder
from hotwash.domain import registry
from hotwash.domain.errors import Refused, quoted
from hotwash.replays.play import settings
from hotwash.replays.play.bots import OFFERED


class ScenarioChoice(TypedDict):
    """`name` is a built-in scenario's, or that of a file in the folder."""

    name: str
    title: str
    built_in: bool


class SideChoice(TypedDict):
    id: str
    name: str
    automatic: bool
    mission: str


class OptionChoice(TypedDict):
    """One that is `fixed` is part of the scenario."""

    id: str
    adds: str
    fixed: bool


class ReadingChoice(TypedDict):
    id: str
    rule: str
    doubt: str
    values: dict[str, str]
    default: str


class ScenarioForm(TypedDict):
    title: str
    briefing: str
    sides: list[SideChoice]
    options: list[OptionChoice]
    readings: list[ReadingChoice]
    bots: tuple[str, ...]


class NewGame(BaseModel):
    """`name` is for the file, and is numbered if it is taken. `seed` is text, as a browser rounds long numbers."""

    scenario: str
    name: str = ""
    options: list[str] = []
    readings: dict[str, str] = {}
    seed: str = ""
    dice: dict[str, str] = {}
    bots: dict[str, str] = {}


def choices(folder: Folder) -> list[ScenarioChoice]:
    """The folder's files are not read until one is chosen."""
    own: list[ScenarioChoice] = [
        {"name": path.name, "title": path.name, "built_in": False}
        for path in (*folder.scenarios(), *folder.modules())
        if path.name.isprintable()
    ]
    built_in: list[ScenarioChoice] = [
        {"name": about["name"], "title": about["title"], "built_in": True}
        for about in list_scenarios()
        if folder.only in (None, *about["sides"])
    ]
    return built_in + own


def form(folder: Folder, name: str) -> ScenarioForm:
    opening = opening_for(_source(folder, name))
    book = opening.rulebook
    return {
        "title": opening.title,
        "briefing": opening.briefing.strip(),
        "sides": [
            {"id": side, "name": about.name, "automatic": about.automatic, "mission": about.mission}
            for side, about in book.sides.items()
        ],
        "options": [
            {"id": option, "adds": adds, "fixed": option in opening.options} for option, adds in book.options.items()
        ],
        "readings": [
            {
                "id": reading,
                "rule": book.rules[about.rules[0]].title,
                "doubt": about.doubt,
                "values": dict(about.values),
                "default": opening.readings[reading],
            }
            for reading, about in book.readings.items()
        ],
        "bots": OFFERED,
    }


def start(folder: Folder, wanted: NewGame) -> Path:
    source, seed = _source(folder, wanted.scenario), _seed(wanted.seed)
    scenario = opening_for(source)
    sides = scenario.rulebook.sides
    if folder.only not in (None, *sides):
        raise Refused(f"This page shows only the view of {folder.only}, and {scenario.title} has no such side.")
    dice, bots = settings.check_choices(sides, wanted.dice, wanted.bots)
    if folder.only and bots.keys() - {folder.only}:
        raise Refused("Only the umpire may give another side to a bot.")
    usual, dice = settings.opening_dice(sides, "engine", dice)
    # A file that gives itself no name has that of its rule set.
    called = Path(source).stem if scenario.name == scenario.ruleset else scenario.name
    with folder.adding:
        path = folder.unused(wanted.name.strip() or called)
        with files.drafting(path) as draft:
            new_game(draft, source, seed=seed, dice=usual, readings=wanted.readings, options=wanted.options)
            if dice or bots:
                with open_log(draft) as log:
                    settings.change(log, log.line(), dice=dice, bots=bots)
    return path


def _source(folder: Folder, name: str) -> str | Path:
    return name if name in registry.scenario_names() else folder.file(name)


def _seed(typed: str) -> int | None:
    try:
        return int(typed) if typed.strip() else None
    except ValueError:
        raise Refused(f"The seed {quoted(typed)} is not a whole number. Type one, or leave it empty.") from None
