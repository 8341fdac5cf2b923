"""The first event of a game from VASSAL, and the pictures that go with it."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from statistics import median

from hotwash.adapters.storage.pictures import picture_entries
from hotwash.adapters.vassal.book import PLAY
from hotwash.adapters.vassal.ids import slug
from hotwash.adapters.vassal.places import Places
from hotwash.adapters.vassal.reading.logs import Log
from hotwash.adapters.vassal.reading.module import Module
from hotwash.adapters.vassal.reading.table import Table
from hotwash.adapters.vassal.sides import UNCLAIMED, Sides
from hotwash.adapters.vassal.units import KIND
from hotwash.domain import limits, registry
from hotwash.domain.appearance import VASSAL
from hotwash.domain.errors import Refused
from hotwash.domain.events import DiceMode, GameStarted
from hotwash.domain.maps.schema import Chart, Place
from hotwash.domain.scenarios import loading
from hotwash.replays.log.journal import PictureAdded

_USUAL_COUNTER = 60
_SPARE_PIXELS = 12_000_000
"""Of the counters' pictures that no piece has used yet, the smallest are kept, up to about this many pixels."""

_NO_MAP = Chart(places=(Place(id="table", name="The table", shape=((0, 0), (4, 0), (4, 3), (0, 3))),))


def opening(
    first: Log, module: Module | None, places: Places | None, sides: Sides, dice: DiceMode = "engine"
) -> GameStarted:
    title = (module.name if module else first.module) or "A game from VASSAL"
    if not sides.all:
        sides.named(UNCLAIMED)
    data = {
        "ruleset": VASSAL,
        "name": slug(title, "game"),
        "title": title,
        "briefing": module.description if module else "",
        "sides": {key: side.model_dump() for key, side in sides.all.items()},
        "phases": {slug(PLAY, "phase"): PLAY},
        "kinds": {KIND: {"name": "Piece", "symbol": "object"}},
        "map": (places.chart(counter_size(first, module)) if places else _NO_MAP).model_dump(exclude_defaults=True),
    }
    return loading.opening(loading.check_scenario(data, title, registry.ruleset(VASSAL).version), dice=dice)


def counter_size(log: Log, module: Module | None) -> float:
    pieces = Table(log, module).pieces.values()
    widths = [layer.size[0] for piece in pieces for layer in piece.layers[:1] if layer.picture]
    return max(8.0, median(widths or [_USUAL_COUNTER]))


def new_pictures(
    module: Module, pictures: Mapping[str, bytes], chart: Chart, used: Iterable[str], held: Iterable[str]
) -> list[PictureAdded]:
    """The boards and the pictures in use, and spare ones for the pieces that later logs may flip or bring on."""
    needed, had = dict.fromkeys([*chart.picture_files(), *sorted(used)]), set(held)
    boards = {board.image for window in module.windows for board in window.boards}
    spare, pixels = list[str](), 0
    for name, size in sorted(module.image_sizes.items(), key=lambda item: (math.prod(item[1]), item[0])):
        if name not in needed and name not in boards and len(spare) < limits.PICTURES // 2:
            pixels += math.prod(size)
            spare += [name] * (pixels <= _SPARE_PIXELS)
    names = [name for name in (*needed, *spare) if name in pictures and name not in had]
    entries: list[PictureAdded] = []
    room = limits.ALL_PICTURES_BYTES
    for name in names[: max(0, limits.PICTURES - len(had))]:
        with suppress(Refused):  # a damaged picture leaves a plain counter, and the import says so
            (entry,) = picture_entries([(name, pictures[name])], chart)
            room -= len(entry.data)
            entries += [entry] * (room >= 0)
    return entries
