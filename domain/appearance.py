"""Exactly where a piece stands and how it looks, for games whose pieces are pictures on a picture of a map."""

from functools import lru_cache

from pydantic import Field, ValidationError

from hotwash.domain.maps.grids import Point
from hotwash.domain.model import Colour, Model, Value, Values

VASSAL = "vassal"
"""The rule set of a game that is played in VASSAL."""

MASK = "_mask"
"""The trait of a masked unit that names the marker which stands in for it. Whoever sees the unit skips the marker."""

_LAYERS, SPOT, _HEIGHT = "_layers", "_spot", "_height"


class Layer(Model):
    """A picture or a line of text on a counter. Measures are in the map's units, from the counter's middle."""

    picture: str | None = None
    text: str | None = None
    at: Point = Field(default=(0, 0), description="Its middle.")
    size: Point = Field(description="A picture's width and height. For text, the height is that of its type.")
    angle: float = Field(default=0, description="Degrees clockwise, about the counter's middle.")
    colour: Colour | None = None
    background: Colour | None = None


class Spot(Model):
    """A piece's middle, for as long as it is in this place. Anywhere else it stands where its place says."""

    place: str
    at: Point


class Look(Model):
    layers: tuple[Layer, ...] = Field(default=(), description="From the bottom up.")
    spot: Spot | None = None
    height: int = Field(default=0, description="How many pieces are under it in its stack.")

    def traits(self) -> dict[str, Value]:
        """A unit's traits for this look. They are apart so that a move does not repeat the layers."""
        traits: dict[str, Value] = {
            _LAYERS: tuple(layer.model_dump_json(exclude_defaults=True) for layer in self.layers),
            SPOT: self.spot.model_dump_json() if self.spot else "",
            _HEIGHT: self.height,
        }
        return {name: value for name, value in traits.items() if value}


def look_marker(marker: str) -> str:
    """The marker that holds another marker's look, as JSON."""
    return f"_look-{marker}"


def marker_of(name: str) -> str:
    """The marker whose look this one holds, or else this one."""
    return name.removeprefix(look_marker(""))


def unit_look(traits: Values) -> Look:
    return _look(traits.words(_LAYERS), traits.text(SPOT), traits.number(_HEIGHT))


def marker_look(markers: Values, marker: str) -> Look:
    return _parsed(markers.text(look_marker(marker), "{}"))


@lru_cache(maxsize=8192)
def _parsed(look: str) -> Look:
    try:
        return Look.model_validate_json(look)
    except ValidationError:
        return Look()


@lru_cache(maxsize=8192)
def _layer(layer: str) -> Layer:
    return Layer.model_validate_json(layer)


@lru_cache(maxsize=8192)
def _look(layers: tuple[str, ...], spot: str, height: int) -> Look:
    """Anyone can write a trait, and one that makes no sense leaves the unit with a plain counter."""
    try:
        return Look(
            layers=tuple(map(_layer, layers)),
            spot=Spot.model_validate_json(spot) if spot else None,
            height=height,
        )
    except ValidationError:
        return Look()
