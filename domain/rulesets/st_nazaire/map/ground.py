"""What follows from the map alone, worked out once: adjacent areas, and what each step costs."""

from collections.abc import Iterator

from hotwash.domain.kit import MoveCosts, Reach
from hotwash.domain.rulesets.st_nazaire.map.schema import SINGLE, Harbour


class Ground:
    def __init__(self, harbour: Harbour) -> None:
        self._harbour = harbour
        self.beside = {area: frozenset({area, *ends}) for area, ends in harbour.lines.items()}
        """Each area and those adjacent to it: as far as small arms carry."""
        self.by_water = MoveCosts(harbour.waters, lambda here: harbour.channels[here].items())
        self.on_foot = MoveCosts(harbour.areas, lambda here: harbour.lines[here].items())
        self.guided = MoveCosts(harbour.areas, self._guided_steps)
        """A-1: with French help, every line within the French Zone costs as a single line."""
        self._avoiding: dict[tuple[str, ...], MoveCosts] = {(): self.on_foot}

    def roads(self, start: str, closed: tuple[str, ...] = ()) -> Reach:
        """The way on foot from an area to every other, whoever may be standing in it."""
        if closed not in self._avoiding:
            lines = self._harbour.lines
            self._avoiding[closed] = MoveCosts(
                lines, lambda here: [line for line in lines[here].items() if line[0] not in closed]
            )
        return self._avoiding[closed].ways_from(start)

    def _guided_steps(self, here: str) -> Iterator[tuple[str, int]]:
        zone = self._harbour.french_zone
        for there, cost in self._harbour.lines[here].items():
            yield there, SINGLE if here in zone and there in zone else cost
