"""What a roster says of a piece from VASSAL."""

from collections.abc import Mapping

from hotwash.domain.model import Value
from hotwash.domain.state import Unit


def piece_traits(unit: Unit) -> Mapping[str, Value]:
    """Its traits, with a flip told once and in the module's word: `reduced`, and not also `layer 2`."""
    called = unit.traits.text("called")
    if not called:
        return unit.traits
    added = called.removeprefix(unit.name).strip(" ()") if called.startswith(unit.name) else ""
    flip: dict[str, Value] = {added: True} if added.isalpha() else {"called": called}
    return flip | {name: value for name, value in unit.traits.items() if not name.startswith(("called", "layer"))}
