"""Makes one game of VASSAL's logs, given in any order and a few at a time."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from hotwash.adapters.storage import files
from hotwash.adapters.storage.games import game_rows
from hotwash.adapters.storage.sqlite_store import create_file, open_log
from hotwash.adapters.vassal import sources
from hotwash.adapters.vassal.matching import check_boards, check_module, check_one_game, other_versions
from hotwash.adapters.vassal.moved_notes import moved_notes
from hotwash.adapters.vassal.opening import new_pictures, opening
from hotwash.adapters.vassal.order import Outline, in_order, outline
from hotwash.adapters.vassal.owners import Owners
from hotwash.adapters.vassal.places import Places
from hotwash.adapters.vassal.reading.layout import Layout
from hotwash.adapters.vassal.reading.logs import Log, read_log
from hotwash.adapters.vassal.reading.module import Module, read_module
from hotwash.adapters.vassal.sides import Sides
from hotwash.adapters.vassal.sources import SetUp
from hotwash.adapters.vassal.steps import Steps
from hotwash.adapters.vassal.summary import Outcome, summary
from hotwash.adapters.vassal.units import corrections
from hotwash.domain import events as ev
from hotwash.domain import limits
from hotwash.domain.engine.fast_events import gc_paused
from hotwash.domain.errors import Refused, listing, quoted
from hotwash.domain.state import State
from hotwash.projections.views import is_imported, opening_of
from hotwash.replays.exchange.importing import Imported
from hotwash.replays.exchange.merging import Outcome as Kind
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import Entry
from hotwash.replays.log.lines import Line
from hotwash.replays.log.staging import all_or_nothing
from hotwash.replays.log.store import MemoryStore


class Given(NamedTuple):
    """The files of one import, read."""

    logs: list[Log]
    module: Module | None
    pictures: Mapping[str, bytes]


def read_files(logs: Sequence[Path], module: Path | None) -> Given:
    read = [read_log(path.name, files.read_bytes(path, limits.FILE_BYTES, "a log of VASSAL's")) for path in logs]
    if module is None:
        return Given(read, None, {})
    return Given(read, *read_module(module.name, files.read_bytes(module, limits.FILE_BYTES, "a module")))


@gc_paused()
def import_logs(given: Given, path: Path, side: str | None = None, force: bool = False) -> Imported:
    """Make a game of the logs, or add them to the game. With `force`, they replace it."""
    if force or not files.exists(path):
        files.check_absent(path, force)
        log, outcome = _new_game(given)
        found = summary(log.line(), outcome, log.line().side(side))
        create_file(path, log.rows(), force)
        return found
    with open_log(path) as stored, all_or_nothing(stored) as log:
        outcome = _add(log, given)
        return summary(log.line(), outcome, log.line().side(side))


def _new_game(given: Given) -> tuple[GameLog, Outcome]:
    module = given.module
    check_module(given.logs, module, is_new=True)
    fresh, duplicates = _unseen(given.logs, [])
    sides = Sides({})
    order, owners = _survey(fresh, module, sides)
    # A window is first opened, and its boards chosen, in whichever log first uses it.
    boards = {window: chosen for each in reversed(order) for window, chosen in each.log.boards.items() if chosen}
    setup = SetUp(module=module, boards=boards) if module else None
    places = _places(setup, fresh)
    first = opening(order[0].log, module, places, sides)
    steps = Steps(State.start(first), module, places, sides, owners)
    for each in order:
        steps.add(each, {})
    _check_length(steps)
    log = GameLog(MemoryStore(game_rows([first, *steps.out.events], [])))
    kept = [sources.stored("module", module.name, setup)] if module and setup else []
    log.record(lambda: [*kept, *_entries(log, steps, fresh, given)])
    return log, _outcome("new", 0, order, duplicates, steps, log, module)


def _add(log: GameLog, given: Given) -> Outcome:
    line, name = log.line(), log.store.name
    if not is_imported(line.events):
        raise Refused(f"{name} was not played in VASSAL. Import the logs into a new file.")
    setup = next((sources.restored(s, SetUp) for s in log.journal.sources if s.kind == "module"), None)
    if given.module and not setup:
        raise Refused(
            f"{name} was made with no module, so it has no map to put pieces on. "
            "Import all its logs into a new file, with the module."
        )
    module = setup.module if setup else None
    stored = {s.name: sources.restored(s, Log) for s in log.journal.sources if s.kind == "log"}
    starts = {e.file: n for n, e in enumerate(line.events) if isinstance(e, ev.StepImported) and not e.step}
    held = [stored[file] for file in starts if file in stored]
    check_module([*held, *given.logs], module, given.module)
    fresh, duplicates = _unseen(given.logs, held, stored)
    if not fresh:
        return Outcome("duplicate", len(line), [], duplicates)
    if line.state().over:
        raise Refused(f"{name} has been ended here. Undo its ending, and import the logs again.")
    sides = Sides(line.opening.rulebook.sides)
    order, owners = _survey([*held, *fresh], module, sides)
    same = next((k for k, each in enumerate(order) if k == len(held) or each.log is not held[k]), len(held))
    if held and same == len(held):
        shared = line.step_start(len(line))
    else:  # what follows a log that is now out of place is made again, and so is a set-up that the module gave
        shared = starts[held[same].name] if held else min(starts.values())
    state = line.state(shared)
    # A line's states know every side, phase and button that it ever names, and what follows must name its own.
    state.opening = opening_of(line.events[:shared])
    steps = Steps(state, module, _places(setup, fresh), sides, owners)
    if same:
        steps.follow(order[same - 1])
    fixed = corrections(line.state())
    for each in order[same:]:
        steps.add(each, fixed)
    _check_length(steps)
    kept_as = _write(log, line, shared, steps.out.events)
    log.record(lambda: _entries(log, steps, [new for new in fresh if stored.get(new.name) != new], given))
    added = [each for each in order if any(each.log is new for new in fresh)]
    outcome = _outcome("fork" if kept_as else "continuation", shared, added, duplicates, steps, log, module)
    return outcome._replace(kept_as=kept_as)


def _write(log: GameLog, line: Line, shared: int, events: Sequence[ev.Event]) -> str | None:
    """Returns the name that the old main line is kept under, if it could not simply go on."""
    if shared == len(line):
        log.extend(line, events)
        return None
    made = log.fork(line, shared, line.name, events, why="import", author="import", reason="A log belongs here")
    made.state()  # a line that cannot be replayed is refused here, before it takes the game's place
    log.record(lambda: moved_notes(log.journal.notes, line, made))
    return log.journal.names_of(line.stream)[-1]


def _unseen(
    logs: Sequence[Log], held: Sequence[Log], stored: Mapping[str, Log] | None = None
) -> tuple[list[Log], list[str]]:
    """The logs that are new, each with a name of its own, and the names of the rest."""
    known = {log.fingerprint: log for log in (stored or {}).values()}
    seen, names = {log.fingerprint for log in held}, set(stored or ())
    fresh, duplicates = [], []
    for log in logs:
        if log.fingerprint in seen:
            duplicates.append(log.name)
            continue
        options = (log.name if k == 1 else f"{log.name} ({k})" for k in range(1, len(names) + 2))
        name = next(name for name in options if name not in names)
        fresh.append(known.get(log.fingerprint) or log.model_copy(update={"name": name}))
        seen.add(log.fingerprint)
        names.add(fresh[-1].name)
    return fresh, duplicates


def _survey(logs: Sequence[Log], module: Module | None, sides: Sides) -> tuple[list[Outline], dict[str, str]]:
    """The logs in order, and whose each piece is."""
    for name in module.sides if module else ():
        sides.named(name)
    order = in_order(outline(log, module) for log in logs)
    check_one_game(order)
    owners = Owners(sides)
    for each in order:
        owners.watch(each, module)
    return order, owners.inferred() if module else {}


def _places(setup: SetUp | None, logs: Sequence[Log]) -> Places | None:
    if setup is None:
        return None
    check_boards(logs, setup)
    return Places(Layout(setup.module, setup.boards))


def _check_length(steps: Steps) -> None:
    if steps.out.state.n > limits.EVENTS:
        raise Refused(f"A game may have {limits.EVENTS:,} events. Import these logs as two games, or more.")


def _entries(log: GameLog, steps: Steps, logs: Sequence[Log], given: Given) -> list[Entry]:
    entries: list[Entry] = [sources.stored("log", each.name, each) for each in logs]
    if given.module and steps.units:
        chart = log.line().opening.chart
        entries += new_pictures(given.module, given.pictures, chart, steps.units.pictures, log.journal.pictures)
    return entries


def _outcome(
    kind: Kind,
    shared: int,
    added: list[Outline],
    duplicates: list[str],
    steps: Steps,
    log: GameLog,
    module: Module | None,
) -> Outcome:
    missed = steps.not_understood + Counter(module.not_understood if module and kind == "new" else {})
    notices = list(other_versions([each.log for each in added], module))
    wanted = {*log.line().opening.chart.picture_files(), *(steps.units.pictures if steps.units else ())}
    if missing := sorted(wanted - log.journal.pictures.keys()):
        notices.append(
            f"Not drawn: {listing(map(quoted, missing))}. If the module's copy is sound, give it with the next log."
        )
    if steps.places and steps.places.left_out:
        missed["place past the limit, left unnamed"] = steps.places.left_out
    return Outcome(kind, shared, added, duplicates, dict(missed), notices)
