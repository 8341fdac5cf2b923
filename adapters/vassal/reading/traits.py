"""The traits that decide what a piece is called and how it looks, each with its state, in our own terms."""

from collections.abc import Callable
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from hotwash.adapters.vassal.reading.players import Roster
from hotwash.adapters.vassal.reading.sequences import Fields, decimal, numbers, split, whole
from hotwash.adapters.vassal.reading.text import plain_text
from hotwash.domain.model import Colour, Model


class Basic(Model):
    kind: Literal["basic"] = "basic"
    image: str
    name: str


class Levels(Model):
    """VASSAL's Layer: a picture for each level, such as a counter's reduced side."""

    kind: Literal["levels"] = "levels"
    name: str = ""
    images: tuple[str, ...]
    names: tuple[str, ...] = Field(description="Each replaces the piece's name, or has a + where that goes.")
    offset: tuple[int, int]
    scale: float = 1
    follows: str = Field(default="", description="The property that sets the level.")
    first: int = Field(default=1, description="That property's value at level 1.")
    level: int = Field(description="From 1, and not positive when the layer is off.")


class Mask(Model):
    kind: Literal["mask"] = "mask"
    image: str
    name: str
    owner: str | None


class Invisible(Model):
    kind: Literal["invisible"] = "invisible"
    owner: str | None


class Label(Model):
    kind: Literal["label"] = "label"
    text: str
    size: int
    colour: Colour | None
    background: Colour | None
    edge: tuple[int, int] = Field(description="Where on the piece it is fixed: -1, 0 or 1, across and down.")
    justified: tuple[int, int] = Field(description="Which part of the label is fixed there, likewise.")
    offset: tuple[int, int]
    name_format: str
    property: str


class Rotation(Model):
    kind: Literal["rotation"] = "rotation"
    angle: float = Field(description="Degrees clockwise.")


class Marker(Model):
    kind: Literal["marker"] = "marker"
    names: tuple[str, ...]
    constants: tuple[str, ...]


class DynamicProperty(Model):
    kind: Literal["property"] = "property"
    name: str
    value: str


class Access(Model):
    kind: Literal["access"] = "access"
    sides: tuple[str, ...]
    owner: str | None


class Moved(Model):
    kind: Literal["moved"] = "moved"
    image: str
    offset: tuple[int, int]
    shown: bool


class Unstackable(Model):
    kind: Literal["unstackable"] = "unstackable"


Trait: TypeAlias = Annotated[
    Basic | Levels | Mask | Invisible | Label | Rotation | Marker | DynamicProperty | Access | Moved | Unstackable,
    Field(discriminator="kind"),
]

MENU_TRAITS = frozenset(
    {
        *("button", "clone", "cmt", "delete", "deselect", "globalhotkey", "globalkey", "hideCmd", "locCommand"),
        *("locmsg", "macro", "menuSeparator", "nonRect", "nonRect2", "pivot", "placemark", "playSound", "replace"),
        *("report", "return", "sendto", "setpieceprop", "setprop", "submenu", "translate", "basicName"),
    }
)
"""Traits that only give commands. What a command did is in the log, so nothing is lost by leaving them out."""


def _basic(kind: Fields, state: str, roster: Roster) -> Trait:
    return Basic(image=kind.text(3), name=kind.text(4))


def _levels(kind: Fields, state: str, roster: Roster) -> Trait:
    return Levels(
        name=kind.text(19),
        images=kind.listed(16) or ("",),
        names=kind.listed(17),
        offset=(kind.whole(14), kind.whole(15)),
        scale=abs(decimal(kind.text(31), 1)),
        follows=kind.text(23) if kind.flag(22) else "",
        first=kind.whole(24, 1),
        level=Fields(state, ";").whole(0, -1),
    )


def _old_levels(kind: Fields, state: str, roster: Roster) -> Trait:
    levels = [Fields(level, ",") for level in kind.all[9:]]
    return Levels(
        images=tuple(level.text(0) for level in levels) or ("",),
        names=tuple(level.text(1) for level in levels),
        offset=(kind.whole(7), kind.whole(8)),
        level=Fields(state, ";").whole(0, -1),
    )


def _mask(kind: Fields, state: str, roster: Roster) -> Trait:
    return Mask(image=kind.text(2), name=kind.text(5, "?"), owner=roster.owner(split(state, ";")[0]))


def _invisible(kind: Fields, state: str, roster: Roster) -> Trait:
    return Invisible(owner=roster.owner(state))


def _label(kind: Fields, state: str, roster: Roster) -> Trait:
    sides = {"l": -1, "t": -1, "r": 1, "b": 1}
    return Label(
        text=plain_text(state) if state.lower().startswith("<html") else state,
        size=max(1, kind.whole(3, 10)),
        background=_colour(kind.text(4)),
        colour=_colour(kind.text(5, "0,0,0")),
        edge=(sides.get(kind.text(8), 0), sides.get(kind.text(6, "t"), 0)),
        justified=(sides.get(kind.text(11), 0), sides.get(kind.text(10, "b"), 0)),
        offset=(kind.whole(9), kind.whole(7)),
        name_format=kind.text(12, "$pieceName$ ($label$)"),
        property=kind.text(16),
    )


def _rotation(kind: Fields, state: str, roster: Roster) -> Trait:
    facings = kind.whole(1)
    return Rotation(angle=(whole(state) * 360 / facings if facings > 1 else -decimal(state)) % 360)


def _marker(kind: Fields, state: str, roster: Roster) -> Trait:
    names, values = split(";".join(kind.all[1:]), ","), Fields(state, ",")
    return Marker(names=tuple(names), constants=tuple(map(values.text, range(len(names)))))


def _property(kind: Fields, state: str, roster: Roster) -> Trait:
    return DynamicProperty(name=kind.text(1), value=state)


def _access(kind: Fields, state: str, roster: Roster) -> Trait:
    return Access(sides=kind.listed(1), owner=roster.owner(state) if state else None)


def _moved(kind: Fields, state: str, roster: Roster) -> Trait:
    return Moved(image=kind.text(1), offset=(kind.whole(2), kind.whole(3)), shown=state == "true")


def _colour(text: str) -> str | None:
    parts = numbers(text)[:3]
    return "#" + bytes(parts).hex() if len(parts) == 3 and all(0 <= part < 256 for part in parts) else None


READERS: dict[str, Callable[[Fields, str, Roster], Trait]] = {
    "piece": _basic,
    "emb2": _levels,
    "emb": _old_levels,
    "obs": _mask,
    "hide": _invisible,
    "label": _label,
    "rotate": _rotation,
    "mark": _marker,
    "PROP": _property,
    "restrict": _access,
    "markmoved": _moved,
    "immob": lambda kind, state, roster: Unstackable(),
}
"""By the first field of a trait's type."""
