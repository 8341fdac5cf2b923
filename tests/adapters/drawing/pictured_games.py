"""A small game on a map of two windows, whose pieces are pictures, as an import from VASSAL makes it."""

from functools import cache
from io import BytesIO

from PIL import Image

from hotwash.adapters.storage.games import game_rows
from hotwash.adapters.storage.pictures import picture_entries
from hotwash.domain import events as ev
from hotwash.domain.appearance import MASK, VASSAL, Layer, Look, Spot, look_marker
from hotwash.domain.maps.schema import Board, Chart, Place, Window
from hotwash.domain.rulebook import Rule
from hotwash.domain.scenarios import loading
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.store import MemoryStore

COLOURS = {
    "board": (0, 128, 0),
    "corner": (255, 0, 255),
    "foot": (0, 0, 255),
    "guns": (255, 255, 0),
    "spy": (255, 0, 0),
    "back": (0, 255, 255),
}


def encoded(image):
    image.save(out := BytesIO(), "PNG")
    return out.getvalue()


def rectangle(place, x, y, width, height, name):
    return Place(id=place, name=name, shape=((x, y), (x + width, y), (x + width, y + height), (x, y + height)))


def chart():
    """Two boards of 300 by 300, the second turned round, with squares of 100; and a holding box beside them."""
    boards = tuple(Board(file="board", at=(300 * k, 0), size=(300, 300), reversed=bool(k)) for k in (0, 1))
    squares = [rectangle(f"s{x}{y}", x * 100, y * 100, 100, 100, f"0{x}0{y}") for x in range(6) for y in range(3)]
    return Chart(
        counter=40,
        places=(*squares, rectangle("main", 0, 0, 600, 300, "Main Map"), rectangle("box", 640, 0, 200, 100, "Dead")),
        windows=(
            Window(name="Main Map", at=(0, 0), size=(600, 300), boards=boards),
            Window(name="Dead pile", at=(640, 0), size=(200, 100)),
        ),
    )


def look(picture, place, at, height=0):
    return Look(layers=(Layer(picture=picture, size=(40, 40)),), spot=Spot(place=place, at=at), height=height)


def placed(unit, side, shown, seen_by=None, **traits):
    fields = {"unit": unit, "side": side, "name": unit.title(), "strength": 1, "seen_by": seen_by}
    kind = next(iter(opening().rulebook.kinds))
    return ev.UnitPlaced(kind=kind, place=shown.spot.place, traits=shown.traits() | traits, **fields)


@cache
def opening():
    plain = loading.opening(loading.built_in("freeform"))
    fields = {name: getattr(plain, name) for name in ev.GameStarted.model_fields}
    buttons = {name: Rule(title=name.title(), origin="source", text="A button.") for name in ("fire", "morale")}
    book = plain.rulebook.model_copy(update={"rules": plain.rulebook.rules | buttons})
    return ev.GameStarted(**fields | {"chart": chart(), "ruleset": VASSAL, "rulebook": book})


def events():
    """Blue has guns on top of foot, and a wreck in the box. Red has a masked spy."""
    return [
        opening(),
        placed("guns", "blue", look("guns", "s11", (150, 150), 1)),
        placed("foot", "blue", look("foot", "s11", (150, 150))),
        placed("wreck", "blue", look("lost", "box", (700, 50))),
        placed("spy", "red", look("spy", "s41", (440, 160)), ("red",), **{MASK: "mask-1"}),
        ev.MarkerChanged(marker=look_marker("mask-1"), value=look("back", "s41", (440, 160)).model_dump_json()),
        ev.MarkerChanged(marker="mask-1", value=True, place="s41"),
        ev.StepEnded(),
        ev.TurnStarted(turn=1),
        ev.StepEnded(),
    ]


def rows(more=()):
    board = Image.new("RGB", (300, 300), COLOURS["board"])
    board.paste(COLOURS["corner"], (0, 0, 50, 50))
    counters = {name: Image.new("RGB", (80, 80), COLOURS[name]) for name in ("foot", "guns", "spy", "back")}
    pictures = [(name, encoded(image)) for name, image in ({"board": board} | counters).items()]
    return game_rows([*events(), *more], picture_entries(pictures, chart()))


def pictured_log(more=()):
    return GameLog(MemoryStore(rows(more)))
