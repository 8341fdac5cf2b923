"""Starts a game on a VASSAL module, from one of its own set-ups."""

from pathlib import Path

from hotwash.adapters.storage import files
from hotwash.adapters.storage.games import game_rows
from hotwash.adapters.vassal import sources
from hotwash.adapters.vassal.opening import new_pictures, opening
from hotwash.adapters.vassal.order import outline
from hotwash.adapters.vassal.owners import Owners
from hotwash.adapters.vassal.places import Places
from hotwash.adapters.vassal.reading.layout import Layout
from hotwash.adapters.vassal.reading.logs import Log
from hotwash.adapters.vassal.reading.module import read_module
from hotwash.adapters.vassal.reading.setups import read_setups
from hotwash.adapters.vassal.sides import Sides
from hotwash.adapters.vassal.steps import Steps
from hotwash.domain import limits
from hotwash.domain.errors import Refused, listing, quoted
from hotwash.domain.events import DiceMode
from hotwash.domain.state import State
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.store import MemoryStore
from hotwash.replays.play.answering import seed_key


def start_on(path: Path, setup: str | None, seed: int | None, dice: DiceMode, *, pictured: bool = True) -> GameLog:
    """The new game, in memory."""
    data = files.read_bytes(path, limits.FILE_BYTES, "a module")
    module, pictures = read_module(path.name, data)
    setups = read_setups(data, module)
    start = outline(chosen_setup(setups, setup), module)
    sides = Sides({})
    for name in module.sides:
        sides.named(name)
    owners = Owners(sides)
    owners.watch(start, module)
    places, whose = Places(Layout(module, start.log.boards)), owners.inferred()
    others = listing(quoted(name) for name, log in setups.items() if log is not start.log and log.start)
    briefing = f"{module.description}\n\nThis is the set-up {quoted(start.log.name)}. The others are {others}."
    described = module.model_copy(update={"description": briefing.strip()}) if len(setups) > 2 else module
    first = opening(start.log, described, places, sides, dice)
    steps = Steps(State.start(first), module, places, sides, whose)
    for key in seed_key(seed):
        steps.out.emit(key)
    steps.add(start, {})
    used = steps.units.pictures if steps.units else ()
    kept = new_pictures(module, pictures, first.chart, used, ()) if pictured else []
    log = GameLog(MemoryStore(game_rows([first, *steps.out.events], kept)))
    log.record(lambda: [sources.stored("module", module.name, sources.SetUp(module=module, boards=start.log.boards))])
    return log


def chosen_setup(setups: dict[str, Log], name: str | None) -> Log:
    """With no name, the module's first saved set-up, or the pieces that it starts with if it has none."""
    for each, log in setups.items():
        if name is None or each.casefold() == name.strip().casefold():
            return log
    raise Refused(f"The module has no set-up {quoted(name or '')}. It has: {listing(map(quoted, setups))}.")
