"""Tools that add sides and kinds, and place, move and remove units."""

import re
from typing import Literal

from pydantic import Field

from hotwash.adapters.editor.draft import Draft, Tool, new_id, put, tables
from hotwash.adapters.editor.rewriting import Data
from hotwash.adapters.editor.terrain_tools import number
from hotwash.domain.errors import Refused, quoted
from hotwash.domain.model import Colour, plain, titled
from hotwash.domain.rulebook import Symbol

USUAL_SIDES = ("blue", "red")
"""Those of a text that names none."""

_STAT = re.compile(r"([a-z][a-z_ -]*?)(?:\s*[=:]?\s*(-?[0-9.]+(?:\s*/\s*-?[0-9.]+)*))?")


class AddSide(Tool):
    tool: Literal["side"]
    name: str = Field(min_length=1, max_length=200)
    colour: Colour

    def apply(self, draft: Draft) -> None:
        if "sides" not in draft.data and draft.data.get("units"):
            draft.data["sides"] = {side: {} for side in USUAL_SIDES}
        sides = draft.table("sides")
        sides[new_id(self.name, "side", sides)] = {"name": self.name.strip(), "colour": self.colour}


class ChangeSide(Tool):
    """Units that are named after the side, such as Red Infantry, follow its new name."""

    tool: Literal["change-side"]
    side: str
    name: str = Field(min_length=1, max_length=200)
    colour: Colour

    def apply(self, draft: Draft) -> None:
        draft.data.setdefault("sides", {side: {} for side in USUAL_SIDES})
        side, name = draft.entry("sides", self.side), self.name.strip()
        old = f"{side.get('name') or titled(self.side)} "
        side.update(name=name, colour=self.colour)
        for word, unit in tables(draft.data.get("units")).items():
            called = str(unit.get("name") or titled(word))
            if plain(str(unit.get("side"))) == self.side and called.startswith(old) and old != f"{name} ":
                unit["name"] = f"{name} {called.removeprefix(old)}"


class AddKind(Tool):
    """`stats` is as a person would say it: `attack 4/2, movement 3, mounted`."""

    tool: Literal["kind"]
    name: str = Field(min_length=1, max_length=200)
    symbol: Symbol = "infantry"
    stats: str = Field(default="", max_length=1000)

    def apply(self, draft: Draft) -> None:
        kinds = draft.table("kinds")
        word = new_id(self.name, "kind", kinds)
        stats = dict(_stat(part) for part in re.split("[,;]", self.stats) if part.strip())
        kinds[word] = _named(word, self.name) | {"symbol": self.symbol} | stats


class AddUnit(Tool):
    tool: Literal["unit"]
    side: str
    kind: str | None = None
    name: str = Field(default="", max_length=200)
    place: str | None = None
    turn: int = Field(default=0, ge=0)

    def apply(self, draft: Draft) -> None:
        units = draft.table("units")
        taken = {*units, *draft.data.get("sides", USUAL_SIDES), *(draft.board.places if self.place else ())}
        side = draft.data.get("sides", {}).get(self.side, {}).get("name", self.side)
        word = new_id(self.name.strip() or f"{side} {self.kind or 'unit'}", "unit", taken)
        unit: Data = {"side": self.side}
        put(unit, "kind", self.kind)
        put(unit, "place", self.place and draft.written(self.place))
        put(unit, "turn", self.turn)
        units[word] = unit | _named(word, self.name)


class MoveUnit(Tool):
    tool: Literal["move"]
    unit: str
    place: str

    def apply(self, draft: Draft) -> None:
        unit, word = draft.entry("units", self.unit), draft.written(self.place)
        # Of several places to start in, the first is the one that is drawn.
        others = unit["place"][1:] if isinstance(unit.get("place"), list) else []
        others = [other for other in others if other != word]
        unit["place"] = [word, *others] if others else word


class RemoveUnit(Tool):
    tool: Literal["remove-unit"]
    unit: str

    def apply(self, draft: Draft) -> None:
        draft.entry("units", self.unit)
        del draft.table("units")[self.unit]


class PictureCounter(Tool):
    tool: Literal["counter"]
    table: Literal["kinds", "units"]
    id: str
    file: str | None

    def apply(self, draft: Draft) -> None:
        put(draft.entry(self.table, self.id), "picture", self.file)


def _named(word: str, name: str) -> Data:
    return {"name": name.strip()} if name.strip() not in ("", titled(word)) else {}


def _stat(typed: str) -> tuple[str, object]:
    try:
        if not (found := _STAT.fullmatch(plain(typed))):
            raise ValueError(typed)
        steps = [number(step) for step in found[2].split("/")] if found[2] else [True]
    except ValueError:
        raise Refused(f"{quoted(typed.strip())} is no stat. Write them like this: attack 4/2, movement 3.") from None
    return "_".join(re.findall("[a-z]+", found[1])), steps if len(steps) > 1 else steps[0]
