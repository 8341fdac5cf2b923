"""Starts a game file that has table settings."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from hotwash.adapters.storage import files, games
from hotwash.adapters.storage.sqlite_store import create_file
from hotwash.domain.scenarios import loading
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.store import MemoryStore
from hotwash.replays.play import answering, settings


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
) -> None:
    """As `games.new_game`, with the settings of `settings.change`. If one is refused, no file is made."""
    if not (side_dice or bots or standing):
        games.new_game(path, scenario, seed=seed, dice=dice, readings=readings, options=options, force=force)
        return
    files.check_absent(path, force)
    loaded = games.load_scenario(scenario)
    sides = loading.rulebook_of(loaded).sides
    chosen, seated = settings.check_choices(sides, side_dice or {}, bots or {})
    mode, exceptions = settings.opening_dice(sides, dice, chosen)
    opening = loading.opening(loaded, dice=mode, readings=readings, options=options)
    log = GameLog(MemoryStore(games.game_rows(answering.begin(opening, seed), games.load_pictures(loaded, scenario))))
    # A bot rolls its own dice unless its side is named.
    by_side = {name: kind for name, kind in exceptions.items() if name not in seated} | chosen
    settings.change(log, log.line(), dice=by_side, bots=seated, standing=standing)
    create_file(path, log.rows(), force)
