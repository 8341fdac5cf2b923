"""A scenario's data while a tool changes it. The rules may have errors meanwhile: a tool needs only the map."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from itertools import count, pairwise
from typing import Any

from pydantic import ValidationError

from hotwash.adapters.editor.rewriting import Data
from hotwash.domain.errors import Refused, quoted
from hotwash.domain.maps.board import Map
from hotwash.domain.maps.schema import Chart
from hotwash.domain.model import Model, is_word, plain
from hotwash.domain.scenarios.faults import faults_of

HOMEBREW = "homebrew"
FIRST_TERRAINS = {
    "open": {"name": "Open ground", "colour": "#e6e2c3", "glyph": "."},
    "woods": {"name": "Woods", "colour": "#6f9d55", "pattern": "trees", "glyph": "T"},
    "town": {"name": "Town", "colour": "#b9998a", "pattern": "bricks", "glyph": "#"},
    "road": {"name": "Road", "colour": "#8a6b45", "glyph": "="},
    "river": {"name": "River", "colour": "#4f8fc0", "glyph": "~"},
}


class Draft:
    def __init__(self, data: Data) -> None:
        self.data = data

    @property
    def board(self) -> Map:
        if "map" not in self.data:
            raise Refused("There is no map yet. Drop a picture, or lay a grid.")
        return _board(json.dumps(self.data["map"], default=str))

    def table(self, *keys: str) -> Data:
        """The table at these keys, made if need be."""
        table = self.data
        for key in keys:
            if not isinstance(table := table.setdefault(key, {}), dict):
                raise Refused(f"The key {key} must be a table. Mend it under Rules.")
        return table

    def chart(self) -> Data:
        """The map's table. A new one has a few terrains to begin with."""
        if "map" not in self.data:
            self.data["map"] = {"terrains": {name: dict(terrain) for name, terrain in FIRST_TERRAINS.items()}}
        return self.table("map")

    def entry(self, table: str, name: str) -> Data:
        """A unit or a kind that is already there."""
        if name not in self.table(table):
            raise Refused(f"The text has no {quoted(name)} among its {table}.")
        return self.table(table, name)

    def place(self, word: str) -> str:
        if (found := self.board.find(word)) is None:
            raise Refused(f"The map has no place {quoted(word)}.")
        return found

    def written(self, word: str) -> str:
        """A place as the text should name it: by the number that is printed on it, if it has one."""
        return written(self.board, self.place(word))

    def follow_places(self, before: Map, moved: Callable[[str], str | None]) -> None:
        """Mend all that names a place, once the places have changed. `moved` gives an id's new word, if it has one.

        Roads and hexsides lose what has gone. Units and victory keep their word for it, so that `check` says so.
        """

        def now(word: str) -> str | None:
            found = before.matches(word)
            return moved(found[0]) if len(found) == 1 else None

        chart = self.table("map")
        lines = {key: chart.pop(key, []) for key in ("roads", "hexsides")}
        after = self.board

        def kept(word: str) -> str:
            new = now(word)
            return word if new is None or after.matches(word) == after.matches(new) else new

        def touch(a: str, b: str) -> bool:
            return bool(now(a) and now(b)) and after.find(kept(b)) in after.neighbours[after.require("map", kept(a))]

        roads = [
            road | {"through": [*map(kept, run)]} for road in lines["roads"] for run in runs(road["through"], touch)
        ]
        hexsides = [
            sides | {"between": [[*map(kept, pair)] for pair in sides["between"] if touch(*pair)]}
            for sides in lines["hexsides"]
        ]
        put(chart, "roads", roads)
        put(chart, "hexsides", [sides for sides in hexsides if sides["between"]])
        for holder, key in self._place_keys():
            value = holder[key]
            holder[key] = kept(value) if isinstance(value, str) else [kept(str(word)) for word in value]

    def _place_keys(self) -> Iterator[tuple[Data, str]]:
        victory = tables(self.data).get("victory", {})
        held = victory.get("held")
        found = [(unit, "place") for unit in tables(self.data.get("units")).values()]
        for goals in (victory.get("hold"), victory.get("exits")):
            found += [(goal, "places") for goal in goals if isinstance(goal, dict)] if isinstance(goals, list) else []
        found += [(held, side) for side in held] if isinstance(held, dict) else []
        return ((holder, key) for holder, key in found if isinstance(holder.get(key), str | list))


class Tool(Model):
    """One change that the page asks for."""

    def apply(self, draft: Draft) -> None:
        raise NotImplementedError


def tables(value: object) -> dict[str, Data]:
    """The tables in a table, whatever else a faulty text has there."""
    return {key: item for key, item in value.items() if isinstance(item, dict)} if isinstance(value, dict) else {}


def put(table: Data, key: str, value: Any) -> None:
    """Set a key, or leave it out if there is nothing to say."""
    if value:
        table[key] = value
    else:
        table.pop(key, None)


def written(board: Map, place: str) -> str:
    grid, cell = board.chart.grid, board.places[place].cell
    printed = grid.references().printed(cell) if grid and cell else place
    return printed if board.matches(printed) == (place,) else place


def runs(places: list[str], joined: Callable[[str, str], bool]) -> list[list[str]]:
    """The unbroken stretches of a way."""
    found = [places[:1]]
    for a, b in pairwise(places):
        if joined(a, b):
            found[-1].append(b)
        else:
            found.append([b])
    return [run for run in found if len(run) > 1]


def new_id(name: str, what: str, taken: Collection[str]) -> str:
    """An unused id that is as near to a name as an id can be."""
    stem = "-".join(re.findall("[a-z0-9]+", re.sub("['\u2019]", "", plain(name))))[:50]
    stem = stem if is_word(stem) else f"{what}-{stem}".rstrip("-")
    return next(word for k in count(1) if (word := stem + f"-{k}" * (k > 1)) not in taken)


@lru_cache(maxsize=4)
def _board(chart: str) -> Map:
    try:
        return Map(Chart.model_validate_json(chart))
    except ValidationError as error:
        raise Refused(f"The map cannot be drawn: {faults_of(error, Chart, json.loads(chart))[0]}") from None
