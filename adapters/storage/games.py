"""Loads and checks scenario files, and creates game files from a scenario or a transcript."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypedDict

from hotwash.adapters.storage import files
from hotwash.adapters.storage.checking import ScenarioCheck as ScenarioCheck
from hotwash.adapters.storage.checking import check_text, unreadable
from hotwash.adapters.storage.pictures import picture_entries
from hotwash.adapters.storage.scenarios import is_module, read_scenario, scenario_pictures
from hotwash.adapters.storage.sqlite_store import create_file, open_log
from hotwash.domain import limits, registry
from hotwash.domain.errors import Refused
from hotwash.domain.events import Event, GameStarted
from hotwash.domain.model import plain
from hotwash.domain.scenarios import loading
from hotwash.domain.scenarios.base import Scenario
from hotwash.projections.views import opening_of
from hotwash.replays.log import chain
from hotwash.replays.log.gamelog import GameLog, first_rows
from hotwash.replays.log.journal import JOURNAL, MAIN, PictureAdded
from hotwash.replays.log.names import check_names
from hotwash.replays.log.store import MemoryStore, Row
from hotwash.replays.play import answering, recording, settings
from hotwash.replays.play.transcripts import read_transcript


class ScenarioInfo(TypedDict):
    name: str
    title: str
    ruleset: str
    sides: list[str]
    options: list[str]


def load_scenario(name_or_file: str | Path, folder: Path = Path(), version: int | None = None) -> Scenario:
    """A scenario file, or a built-in scenario by name: today's, or as of a version. A bare name is the built-in one."""
    if _is_built_in(name_or_file):
        return loading.built_in(plain(str(name_or_file)), version)
    if is_module(name_or_file):
        raise Refused(f"{name_or_file} is a VASSAL module, which has no rules. Start a game on it, or import its logs.")
    path = folder / name_or_file
    return read_scenario(files.read_text(path), str(path), path.parent, version)[0]


def load_pictures(scenario: Scenario, name_or_file: str | Path, folder: Path = Path()) -> list[PictureAdded]:
    """The pictures that a scenario's file names, ready to store."""
    if _is_built_in(name_or_file):
        return []
    path = folder / name_or_file
    try:
        return picture_entries(scenario_pictures(path.parent, loading.pictures_of(scenario)), scenario.board.chart)
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}") from None


def game_rows(events: Sequence[Event], pictures: Sequence[PictureAdded]) -> list[Row]:
    """The rows of a new game that has these pictures."""
    check_names(opening_of(events), events)
    created, *played = first_rows(events)
    return [created, *chain.seal(JOURNAL, created.version, created.hash, pictures), *played]


def _is_built_in(name_or_file: str | Path) -> bool:
    given = Path(name_or_file)
    return isinstance(name_or_file, str) and not given.suffix and given.name == name_or_file


def new_game(
    path: Path,
    scenario: str | Path,
    *,
    seed: int | None = None,
    dice: str = "engine",
    readings: Mapping[str, str] | None = None,
    options: Iterable[str] = (),
    force: bool = False,
    side_dice: Mapping[str, str] | None = None,
    bots: Mapping[str, str] | None = None,
    standing: Sequence[str] = (),
    setup: str | None = None,
    viewer: str | None = None,
) -> None:
    """`side_dice`, `bots` and `standing` are the table's settings. If one is refused, no file is made.

    Nor is it if the `viewer` who is to be shown the game is none of its sides.
    """
    files.check_absent(path, force)
    if is_module(scenario):
        from hotwash.adapters.vassal.starting import start_on

        if readings or options:
            raise Refused("A VASSAL module has no readings or optional rules. A homebrew file can add them to one.")
        log = start_on(Path(scenario), setup, seed, settings.opening_dice(["all"], dice, {})[0])
        exceptions: Mapping[str, str] = {}
        chosen, seated = settings.check_choices(log.line().opening.rulebook.sides, side_dice or {}, bots or {})
    else:
        if setup is not None:
            raise Refused("Only a VASSAL module (.vmod) has set-ups to choose from.")
        loaded = load_scenario(scenario)
        sides = loading.rulebook_of(loaded).sides
        chosen, seated = settings.check_choices(sides, side_dice or {}, bots or {})
        mode, exceptions = settings.opening_dice(sides, dice, chosen)
        opening = loading.opening(loaded, dice=mode, readings=readings, options=options)
        log = GameLog(MemoryStore(game_rows(answering.begin(opening, seed), load_pictures(loaded, scenario))))
    if chosen or seated or standing:
        # A bot rolls its own dice unless its side is named.
        by_side = {name: kind for name, kind in exceptions.items() if name not in seated} | chosen
        settings.change(log, log.line(), dice=by_side, bots=seated, standing=standing)
    log.line().side(viewer)
    create_file(path, log.rows(), force)


def opening_for(scenario: str | Path) -> GameStarted:
    """Event 1 of a game of a scenario or a module, with nothing chosen."""
    if is_module(scenario):
        from hotwash.adapters.vassal.starting import start_on

        return start_on(Path(scenario), None, None, "engine", pictured=False).line().opening
    return loading.opening(load_scenario(scenario))


def record_file(path: Path, source: Path, branch: str = MAIN, side: str | None = None) -> None:
    """Play a transcript into a game, which is made if need be."""
    transcript = read_transcript(files.read_text(source), str(source))
    scenario = _named_in(source, transcript.scenario, transcript.version) if transcript.scenario else None
    if scenario and not files.exists(path):
        # A scenario that is written out in the transcript has no folder, and so no pictures.
        named = transcript.scenario or ""
        pictures = [] if named.startswith("{") else load_pictures(scenario, named, source.parent)
        log = GameLog(MemoryStore(game_rows(recording.record_new(transcript, scenario), pictures)))
        log.line(branch).side(side)
        create_file(path, log.rows())
        return
    if not files.exists(path):
        raise Refused(f"There is no game {path}. Start one with `hotwash new`, or begin {source} with: !scenario NAME.")
    with open_log(path) as log:
        log.line(branch).side(side)
        recording.record(log, log.line(branch), transcript, scenario)


def _named_in(source: Path, scenario: str, version: int | None) -> Scenario:
    if not scenario.startswith("{"):
        return load_scenario(scenario, source.parent, version)
    try:
        data = json.loads(scenario)
    except (ValueError, RecursionError) as error:
        raise Refused(f"{source}: the !scenario line is damaged: {error}.") from None
    return loading.check_scenario(data, str(source), version)


def check_file(path: Path) -> ScenarioCheck:
    """Check a scenario's file, and the pictures that it names."""
    files.check_readable(path, limits.TEXT_FILE_BYTES)
    try:
        text = files.read_text(path)
    except Refused as refusal:
        return unreadable(refusal, str(path))
    return check_text(text, str(path), lambda scenario: load_pictures(scenario, path), path.parent)


def list_scenarios() -> list[ScenarioInfo]:
    return [
        {"name": s.name, "title": s.title, "ruleset": s.ruleset, "sides": [*book.sides], "options": [*book.options]}
        for s in map(loading.built_in, registry.scenario_names())
        for book in [loading.rulebook_of(s)]
    ]
