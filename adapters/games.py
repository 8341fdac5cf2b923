"""Scenario files, and game files coming into being: from a scenario, a transcript or an export."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, get_args

from hotwash.adapters import files
from hotwash.adapters.exports import read_export
from hotwash.adapters.sqlite_store import create_file, open_log
from hotwash.domain import limits, openings, registry
from hotwash.domain.errors import Impossible, Refused
from hotwash.domain.events import DiceMode
from hotwash.domain.model import known, plain
from hotwash.domain.scenarios import Scenario
from hotwash.replays import playing, recording
from hotwash.replays.gamelog import GameLog, first_rows
from hotwash.replays.importing import take_in
from hotwash.replays.journal import MAIN
from hotwash.replays.merging import Joined
from hotwash.replays.store import MemoryStore
from hotwash.replays.transcripts import read_transcript


def load_scenario(name_or_file: str | Path, folder: Path = Path()) -> Scenario:
    """A scenario file, or a built-in scenario by name. A bare name always means the built-in one."""
    given = Path(name_or_file)
    if isinstance(name_or_file, str) and not given.suffix and given.name == name_or_file:
        return openings.built_in(plain(name_or_file))
    return openings.parse_scenario(files.read_text(folder / given), str(folder / given))


def new_game(
    path: Path,
    scenario: str | Path,
    *,
    seed: int | None = None,
    dice: str = "engine",
    readings: Mapping[str, str] | None = None,
    options: Iterable[str] = (),
    force: bool = False,
) -> None:
    files.check_absent(path, force)
    modes: dict[str, DiceMode] = {mode: mode for mode in get_args(DiceMode)}
    mode = modes[known("kind of dice", dice, modes)]
    opening = openings.opening(load_scenario(scenario), dice=mode, readings=readings, options=options)
    create_file(path, first_rows(playing.begin(opening, seed)), force)


def record_file(path: Path, source: Path, branch: str = MAIN, side: str | None = None) -> None:
    """Play a transcript into a game, which is made if need be."""
    transcript = read_transcript(files.read_text(source), str(source))
    scenario = _named_in(source, transcript.scenario) if transcript.scenario else None
    if scenario and not files.exists(path):
        log = GameLog(MemoryStore(first_rows(recording.record_new(transcript, scenario))))
        log.line(branch).side(side)
        create_file(path, log.rows())
        return
    if not files.exists(path):
        raise Refused(f"There is no game {path}. Start one with `hotwash new`, or begin {source} with: !scenario NAME.")
    with open_log(path) as log:
        log.line(branch).side(side)
        recording.record(log, log.line(branch), transcript, scenario)


def import_file(source: Path, path: Path, side: str | None = None, force: bool = False) -> dict[str, Any]:
    """Make a game from an export, or join the export to the game. With `force`, it replaces the game."""
    files.check_distinct(path, source)
    theirs = GameLog(MemoryStore(read_export(source), str(source)))
    side = theirs.line().side(side)
    if force or not files.exists(path):
        create_file(path, theirs.rows(), force)
        lines = [{**Joined(name, "new", 0, name)._asdict(), "cautions": []} for name in theirs.journal.names]
        return {"changed": True, "lines": lines, "notes": len(theirs.journal.notes)}
    with open_log(path) as ours:
        return take_in(ours, theirs, side)


def _named_in(source: Path, scenario: str) -> Scenario:
    if not scenario.startswith("{"):
        return load_scenario(scenario, source.parent)
    try:
        data = json.loads(scenario)
    except (ValueError, RecursionError) as error:
        raise Refused(f"{source}: the !scenario line is damaged: {error}.") from None
    return openings.check_scenario(data, str(source))


def check_file(path: Path) -> dict[str, Any]:
    """Check a scenario, and let bots play its first turn, which finds what no check of the data alone can."""
    files.check_readable(path, limits.TEXT_FILE_BYTES)
    try:
        opening = openings.opening(load_scenario(path), options=["all"])
    except Refused as refusal:
        return {"ok": False, "findings": str(refusal).split("\n")}
    try:
        log = GameLog(MemoryStore(first_rows(playing.begin(opening, 1))))
        playing.auto(log, log.line(), playing.seated(log.line(), "sensible"), turns=1)
    except (Impossible, Refused) as cause:
        return {"ok": False, "findings": [f"{path}: the first turn cannot be played: {cause}"]}
    return {"ok": True, "findings": []}


def list_scenarios() -> list[dict[str, Any]]:
    return [
        {"name": s.name, "title": s.title, "ruleset": s.ruleset, "sides": [*book.sides], "options": [*book.options]}
        for s in map(openings.built_in, registry.scenario_names())
        for book in [openings.rulebook_of(s)]
    ]
