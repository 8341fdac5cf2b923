"""A module (.vmod): all that its logs need in order to be understood, as plain data."""

from collections import Counter
from xml.etree.ElementTree import Element

from pydantic import Field

from hotwash.adapters.vassal.reading.archive import Archive, children, descendants, flag, kind, naming, storable
from hotwash.adapters.vassal.reading.pictures import Pictures, stored_name
from hotwash.adapters.vassal.reading.sequences import split, whole
from hotwash.adapters.vassal.reading.text import plain_text
from hotwash.adapters.vassal.reading.windows import Window, WindowReader, window_elements
from hotwash.domain.errors import Refused
from hotwash.domain.model import Model

DEFAULT_REPORT = "** $name$ = $result$ *** <$PlayerName$>"
_TURN_LEVELS = ("CounterTurnLevel", "ListTurnLevel")
_UNREAD = {"DrawPile": "deck", "RandomTextButton": "random text button", "ModuleExtension": "extension"}


class Face(Model):
    label: str
    value: int


class Button(Model):
    """A button that rolls dice."""

    name: str
    dice: int = 2
    sides: int = 6
    plus: int = Field(default=0, description="Added to each die.")
    add_to_total: int = 0
    reports_total: bool = False
    keeps_some: bool = Field(default=False, description="Whether it reports only some of its dice.")
    asks: bool = Field(default=False, description="Whether a player or a property may change these numbers.")
    format: str = Field(default=DEFAULT_REPORT, description="As plain text.")
    special: tuple[tuple[Face, ...], ...] = Field(default=(), description="The faces of each special die.")


class TurnLevel(Model):
    format: str
    names: tuple[str, ...] = Field(default=(), description="For a list. A counter has none.")
    levels: tuple["TurnLevel", ...] = ()


class Tracker(Model):
    id: str
    name: str
    format: str
    levels: tuple[TurnLevel, ...]


class Module(Model):
    name: str
    version: str = ""
    description: str = ""
    sides: tuple[str, ...] = ()
    windows: tuple[Window, ...] = ()
    buttons: tuple[Button, ...] = ()
    trackers: tuple[Tracker, ...] = ()
    image_sizes: dict[str, tuple[int, int]] = {}
    not_understood: dict[str, int] = {}

    def picture(self, name: str) -> tuple[str, tuple[int, int]] | None:
        """The stored name and the size of the picture that a piece names."""
        return _picture(name, self.image_sizes)


def read_module(name: str, data: bytes) -> tuple[Module, Pictures]:
    return naming(name, lambda: _read(storable(name), data))


def build_file(archive: Archive) -> Element:
    for name in ("buildFile.xml", "buildFile"):
        if name in archive:
            root = archive.xml(name)
            if kind(root) == "ModuleExtension":
                raise Refused("It is an extension, which cannot be read. Give the module (.vmod) that it extends.")
            return root
    raise Refused("It has no buildFile, so it is not a module. Give the .vmod that the game is played with.")


def _read(name: str, data: bytes) -> tuple[Module, Pictures]:
    archive = Archive(data)
    root = build_file(archive)
    pictures = Pictures(name, archive)
    missed = _unread(root, archive)
    missed["picture that cannot be read"] = pictures.unreadable
    reader = WindowReader(lambda image: _picture(image, pictures.sizes), missed)
    windows = tuple(reader.window(id, element) for id, element in window_elements(root).items())
    sides = (entry.text for roster in children(root, "PlayerRoster") for entry in roster if entry.text)
    module = Module(
        name=root.get("name") or name,
        version=root.get("version", ""),
        description=root.get("description", ""),
        sides=tuple(dict.fromkeys(sides)),
        windows=windows,
        buttons=tuple(map(_button, descendants(root, "DiceButton", "InternetDiceButton", "SpecialDiceButton"))),
        trackers=tuple(_tracker(index, element) for index, element in enumerate(descendants(root, "TurnTracker"))),
        image_sizes=pictures.sizes,
        not_understood=dict(sorted((+missed).items())),
    )
    return module, pictures


def _picture(name: str, sizes: dict[str, tuple[int, int]]) -> tuple[str, tuple[int, int]] | None:
    stored = stored_name(name, sizes) if name else None
    return (stored, sizes[stored]) if stored else None


def _unread(root: Element, archive: Archive) -> Counter[str]:
    missed: Counter[str] = Counter()
    for element in root.iter():
        if "." in element.tag and not element.tag.startswith("VASSAL."):
            missed[f"class {element.tag[:100]}"] += 1
        elif kind(element) in _UNREAD:
            missed[_UNREAD[kind(element)]] += 1
        elif kind(element) == "PredefinedSetup" and flag(element, "useFile") and not flag(element, "isMenu"):
            missed["set-up whose file is missing"] += element.get("file", "") not in archive
    return missed


def _button(element: Element) -> Button:
    name = element.get("name") or element.get("label") or element.get("text", "")
    if kind(element) == "SpecialDiceButton":
        dice = tuple(tuple(map(_face, children(die, "SpecialDieFace"))) for die in children(element, "SpecialDie"))
        return Button(name=name, dice=len(dice), format=plain_text(element.get("format", "")), special=dice)
    given = [element.get(number, "0") for number in ("nDice", "nSides", "plus", "addToTotal")]
    return Button(
        name=name,
        dice=whole(element.get("nDice"), 2),
        sides=whole(element.get("nSides"), 6),
        plus=whole(element.get("plus")),
        add_to_total=whole(element.get("addToTotal")),
        reports_total=flag(element, "reportTotal"),
        keeps_some=flag(element, "keepDice"),
        asks=flag(element, "prompt") or any(number and whole(number, 0) != whole(number, 1) for number in given),
        format=plain_text(element.get("reportFormat", DEFAULT_REPORT)),
    )


def _face(element: Element) -> Face:
    return Face(label=plain_text(element.get("text", "")), value=whole(element.get("value")))


def _tracker(index: int, element: Element) -> Tracker:
    every_level = " ".join(f"$level{number}$" for number in range(1, 5))
    return Tracker(
        id=f"TurnTracker{index}",
        name=element.get("name", ""),
        format=element.get("turnFormat", every_level),
        levels=tuple(map(_turn_level, children(element, *_TURN_LEVELS))),
    )


def _turn_level(element: Element) -> TurnLevel:
    return TurnLevel(
        format=element.get("turnFormat", "$value$"),
        names=tuple(split(element.get("list", ""), ",")) if kind(element) == "ListTurnLevel" else (),
        levels=tuple(map(_turn_level, children(element, *_TURN_LEVELS))),
    )
