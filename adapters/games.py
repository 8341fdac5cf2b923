"""Game files coming into being: from a scenario, a transcript or an export."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import get_args

from hotwash.adapters import files
from hotwash.adapters.sqlite_store import create_file, open_log
from hotwash.domain import openings
from hotwash.domain.errors import Impossible, Refused
from hotwash.domain.events import DiceMode
from hotwash.domain.model import known, plain
from hotwash.domain.scenarios import Scenario
from hotwash.replays import playing, recording
from hotwash.replays.gamelog import GameLog, first_rows
from hotwash.replays.journal import MAIN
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


def record_file(path: Path, source: Path, branch: str = MAIN) -> None:
    """Play a transcript into a game, which is made if need be."""
    transcript = read_transcript(files.read_text(source), str(source))
    scenario = _named_in(source, transcript.scenario) if transcript.scenario else None
    if scenario and not path.exists():
        create_file(path, first_rows(recording.record_new(transcript, scenario)))
        return
    if not path.exists():
        raise Refused(f"There is no game {path}. Start one with `hotwash new`, or begin {source} with: !scenario NAME.")
    with open_log(path) as log:
        recording.record(log, log.line(branch), transcript, scenario)


def _named_in(source: Path, scenario: str) -> Scenario:
    if not scenario.startswith("{"):
        return load_scenario(scenario, source.parent)
    try:
        data = json.loads(scenario)
    except (ValueError, RecursionError) as error:
        raise Refused(f"{source}: the !scenario line is damaged: {error}.") from None
    return openings.check_scenario(data, str(source))


def try_scenario(scenario: Scenario, origin: str) -> None:
    """Let the bots play its first turn, which finds what no check of the data alone can."""
    opening = openings.opening(scenario, options=["all"])
    try:
        log = GameLog(MemoryStore(first_rows(playing.begin(opening, 1))))
        playing.auto(log, log.line(), dict.fromkeys(opening.rulebook.sides, "sensible"), turns=1)
    except (Impossible, Refused) as cause:
        raise Refused(f"{origin}: the first turn cannot be played: {cause}") from None
