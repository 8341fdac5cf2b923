"""A piece as it stands, and the name and the pictures that its traits give it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from hotwash.adapters.vassal.reading import traits
from hotwash.adapters.vassal.reading.module import Module
from hotwash.adapters.vassal.reading.sequences import whole
from hotwash.adapters.vassal.reading.text import fields_of, filled, is_expression, plain_text
from hotwash.domain.appearance import Layer

_LETTER_WIDTH = 0.6
"""Of the type's height. VASSAL measures a label in the player's own fonts, so its width can only be estimated."""


class Piece(NamedTuple):
    id: str
    window: str | None
    """None when it is on no map."""
    x: int
    y: int
    stack: str | None
    """VASSAL numbers some stacks afresh on each computer, so this may differ between one log and the next."""
    height: int
    deck: str | None
    name: str
    basic_name: str
    levels: tuple[int, ...]
    """Of its layers, innermost first. Each is from 1, and not positive when the layer is off."""
    masked_by: str | None
    hidden_by: str | None
    mask_name: str | None
    """What others call it while it is masked."""
    layers: tuple[Layer, ...]
    mask_layers: tuple[Layer, ...]
    """What others see while it is masked: the mask, and the traits outside it."""
    properties: dict[str, str]
    side: str | None


@dataclass
class Appearance:
    """All of a piece that does not depend on where it is."""

    name: str = ""
    basic_name: str = ""
    levels: tuple[int, ...] = ()
    masked_by: str | None = None
    hidden_by: str | None = None
    mask_name: str | None = None
    layers: tuple[Layer, ...] = ()
    mask_layers: tuple[Layer, ...] = ()
    properties: dict[str, str] = field(default_factory=dict)
    side: str | None = None
    stacks: bool = True
    missed: set[str] = field(default_factory=set)


def appearance(every: Iterable[traits.Trait], module: Module | None, sides: Iterable[str]) -> Appearance:
    """Traits work from the inside out, each on what those before it made."""
    every = tuple(every)
    painter = _Painter(every, module)
    for trait in every:
        painter.apply(trait)
    look = painter.look
    marked = next((value for name, value in look.properties.items() if name.casefold() == "side"), None)
    known = {side.casefold(): side for side in sides}
    look.side = look.side or (known.get(marked.casefold(), marked) if marked else None)
    return look


class _Painter:
    def __init__(self, every: tuple[traits.Trait, ...], module: Module | None) -> None:
        self._module = module
        self.look = Appearance()
        self._values: dict[str, str] = {}
        for trait in every:
            if isinstance(trait, traits.Marker):
                self.look.properties.update(zip(trait.names, trait.constants, strict=False))
            elif isinstance(trait, traits.DynamicProperty):
                self.look.properties[trait.name] = trait.value
            elif isinstance(trait, traits.Basic):
                self._values["BasicName"] = trait.name
            elif isinstance(trait, traits.Label) and trait.property:
                self._values[trait.property] = trait.text
        self._values |= self.look.properties

    def apply(self, trait: traits.Trait) -> None:
        look = self.look
        match trait:
            case traits.Basic():
                look.name = look.basic_name = trait.name
                self._draw(self._picture(trait.image))
            case traits.Levels():
                self._levels(trait)
            case traits.Label():
                self._label(trait)
            case traits.Mask() if trait.owner or not look.masked_by:
                look.masked_by, look.mask_name, look.mask_layers = trait.owner, trait.name, self._picture(trait.image)
            case traits.Invisible():
                look.hidden_by = trait.owner or look.hidden_by
            case traits.Rotation() if trait.angle:
                look.layers, look.mask_layers = (
                    _turned(look.layers, trait.angle),
                    _turned(look.mask_layers, trait.angle),
                )
            case traits.Access() if len(trait.sides) == 1:
                look.side = trait.sides[0]
            case traits.Moved() if trait.shown:
                self._moved(trait)
            case traits.Unstackable():
                look.stacks = False

    def _levels(self, trait: traits.Levels) -> None:
        level = min(trait.level, len(trait.images))
        if trait.follows and level > 0:
            followed = trait.follows.strip("{}$ ")
            if followed in self._values:
                level = min(max(1, whole(self._values[followed], trait.first) - trait.first + 1), len(trait.images))
            else:  # it keeps the level that VASSAL last worked out and saved
                self.look.missed.add("layer that follows an expression")
        self.look.levels += (level,)
        if level <= 0:
            return
        name = trait.names[level - 1] if level <= len(trait.names) else ""
        if trait.name:
            self._values |= {f"{trait.name}_Level": str(level), f"{trait.name}_Name": name.strip("+")}
        in_view = not trait.follows  # a mask hides the properties that a layer outside it would show
        if name:
            before, plus, after = name.partition("+")
            form = name if not plus else before + "$pieceName$" if before else "$pieceName$" + after
            self._rename(form, {}, masked_too=in_view)
        self._draw(self._picture(trait.images[level - 1], trait.offset, trait.scale), masked_too=in_view)

    def _label(self, trait: traits.Label) -> None:
        if not trait.text:
            return
        # A label outside a mask is in plain view, but what it quotes from inside is not.
        quotes = bool(fields_of(trait.text))
        values = self._values | {"pieceName": self.look.name}
        if is_expression(trait.text) or not all(name in values for name in fields_of(trait.text)):
            self.look.missed.add("label that the module computes")
            return
        text = filled(trait.text, values)
        if not is_expression(trait.name_format) and trait.name_format:
            self._rename(trait.name_format, {"label": text}, masked_too=not quotes)
        if text.strip() and trait.colour and self._module:
            size = len(text) * trait.size * _LETTER_WIDTH, trait.size
            piece = self._size()
            x, y = (
                trait.offset[axis] + (trait.edge[axis] * piece[axis] - trait.justified[axis] * size[axis]) / 2
                for axis in (0, 1)
            )
            layer = Layer(text=text, at=(x, y), size=size, colour=trait.colour, background=trait.background)
            self._draw((layer,), masked_too=not quotes)

    def _moved(self, trait: traits.Moved) -> None:
        width, height = self._size()
        for mark in self._picture(trait.image):
            at = (width + mark.size[0]) / 2 + trait.offset[0], (mark.size[1] - height) / 2 + trait.offset[1]
            self._draw((mark.model_copy(update={"at": at}),))

    def _rename(self, form: str, values: dict[str, str], masked_too: bool = True) -> None:
        look = self.look
        look.name = plain_text(filled(form, self._values | values | {"pieceName": look.name}))
        if look.mask_name is not None and masked_too:
            look.mask_name = plain_text(
                filled(form, dict.fromkeys(self._values, "") | values | {"pieceName": look.mask_name})
            )

    def _draw(self, layers: tuple[Layer, ...], masked_too: bool = True) -> None:
        self.look.layers += layers
        if self.look.mask_name is not None and masked_too:
            self.look.mask_layers += layers

    def _picture(self, image: str, offset: tuple[int, int] = (0, 0), scale: float = 1) -> tuple[Layer, ...]:
        if self._module is None or not image.strip():
            return ()
        found = self._module.picture(image)
        if found is None:
            if not image.startswith("/"):  # which is one of VASSAL's own icons
                self.look.missed.add("picture that is not in the module")
            return ()
        name, (width, height) = found
        return (Layer(picture=name, at=offset, size=(width * scale, height * scale)),)

    def _size(self) -> tuple[float, float]:
        sizes = [layer.size for layer in self.look.layers if layer.picture] or [(0, 0)]
        return max(size[0] for size in sizes), max(size[1] for size in sizes)


def _turned(layers: tuple[Layer, ...], angle: float) -> tuple[Layer, ...]:
    return tuple(layer.model_copy(update={"angle": (layer.angle + angle) % 360}) for layer in layers)
