"""What a piece gives a unit: its markers as stats, and a face for each step."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from hotwash.adapters.vassal.ids import slug
from hotwash.adapters.vassal.reading.module import Module
from hotwash.adapters.vassal.reading.pieces import appearance
from hotwash.adapters.vassal.reading.traits import Levels, Moved, Trait
from hotwash.domain.appearance import Layer

TAKEN = frozenset(
    {
        *("acted", "arrives", "count", "enemies_near", "faces", "facing", "friends_near", "hidden", "id", "kind"),
        *("losses", "moved", "name", "picture", "place", "printed", "side", "states", "steps", "strength"),
        *("terrain", "turn", "when"),
    }
)
"""The words that mean something else for a unit."""

_OF_STEPS = re.compile("step|reduc|flip|loss|strength", re.IGNORECASE)
_WHOLE_FACE = 0.9
"""The share of a counter's width and height that a picture must cover to be a face, and not a mark on one."""


def marker_key(marker: str) -> str:
    return slug(marker, "marker").replace("-", "_")


def stats(markers: Mapping[str, str], renamed: Mapping[str, str | Literal[False]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for marker, text in markers.items():
        key = marker_key(marker)
        stat = renamed.get(key, key != "side" and (f"printed_{key}" if key in TAKEN else key))
        if stat and text.strip():
            found[stat] = marker_value(text)
    return found


def marker_value(text: str) -> bool | int | float | str:
    text = text.strip()
    if re.fullmatch(r"[-+]?[0-9]{1,6}(\.[0-9]+)?", text):
        return float(text) if "." in text else int(text)
    return {"true": True, "false": False}.get(text.casefold(), text)


def faces(traits: Sequence[Trait], module: Module) -> list[tuple[Layer, ...]]:
    """Its look as it stands, and at each later level of the one layer that plainly holds its steps."""
    traits = [trait for trait in traits if not isinstance(trait, Moved)]
    first = appearance(traits, module, ()).layers
    candidates = [
        (index, trait)
        for index, trait in enumerate(traits)
        if isinstance(trait, Levels) and not trait.follows and _turns_over(trait, first, module)
    ]
    said = [(index, trait) for index, trait in candidates if _OF_STEPS.search(" ".join([trait.name, *trait.names]))]
    # A layer that is off, and says nothing of steps, is more often a state such as "disrupted".
    chosen = said or [(index, trait) for index, trait in candidates if trait.level > 0 and len(trait.images) > 1]
    if len(chosen) != 1:
        return [first]
    ((index, layer),) = chosen
    later = (layer.model_copy(update={"level": k + 1}) for k in range(max(layer.level, 0), len(layer.images)))
    return [first, *(appearance([*traits[:index], each, *traits[index + 1 :]], module, ()).layers for each in later)]


def face_data(layers: Sequence[Layer], file: str, scale: float) -> dict[str, Any]:
    """A face as a file writes it, in the map's units."""

    def written() -> Iterator[dict[str, Any]]:
        for layer in layers:
            measures = {key: [round(each * scale, 4) for each in getattr(layer, key)] for key in ("at", "size")}
            picture = {"picture": f"{file}/{layer.picture}"} if layer.picture else {}
            yield layer.model_dump(exclude_defaults=True) | measures | picture

    return {"layers": list(written())}


def _turns_over(layer: Levels, face: Sequence[Layer], module: Module) -> bool:
    sizes = [found[1] for image in layer.images if (found := module.picture(image))]
    under = next((each.size for each in face if each.picture), (0, 0))
    return bool(sizes) and all(size[k] * layer.scale >= _WHOLE_FACE * under[k] for size in sizes for k in (0, 1))
