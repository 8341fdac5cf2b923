"""Tools for testing a rule set. These names, and `python -m hotwash.adapters.testing`, are kept between releases."""

from hotwash.adapters.testing.positions import Position, covers, piece

__all__ = ["Position", "covers", "piece"]
