"""Hidden figures are the insurgent player's notes. One that is seen is put on the table, and stays there."""

from collections.abc import Iterable, Sequence
from itertools import count

from hotwash.domain.kit import State, Unit, procedure, titled
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.units import (
    ACTED_UNSEEN,
    COALITION,
    INSURGENTS,
    is_civilian,
    is_hidden,
    note,
    on_table,
)

ENTERED = "_entered"
"""The buildings whose ground floor the coalition has assaulted."""
KNOWN = "_known"
"""The buildings that it has cleared, or in which it has seen somebody or met a trap."""


def hidden(state: State) -> list[Unit]:
    return [unit for unit in state.units.values() if unit.place and is_hidden(unit)]


@procedure
def expose(table: Game, figures: Iterable[Unit], rule: str = "spotting") -> dict[str, Unit]:
    """Put hidden figures on the table. Returns each under the id that it had.

    A note's id tells where the figure began and how many were with it, so figures are numbered afresh as they are seen.
    """
    table.cite(rule)
    shown = {}
    for figure in sorted(figures, key=lambda u: (u.at, u.kind, str(sorted({**u.traits, "_counter": ""}.items())))):
        shown[figure.id] = _put_on_table(table, figure) if is_hidden(figure) else figure
    return shown


def expose_place(table: Game, place: str, rule: str = "spotting") -> dict[str, Unit]:
    return expose(table, [figure for figure in hidden(table.state) if figure.place == place], rule)


def spot(table: Game, lookouts: Sequence[str] | None = None) -> None:
    """Expose whoever shares a room with a soldier, or is in the open and in sight of one."""
    ground, unseen = table.scenario.ground, hidden(table.state)
    if not unseen:
        return
    if lookouts is None:
        lookouts = [soldier.at for soldier in on_table(table.state, COALITION)]

    def is_seen(place: str) -> bool:
        if place in ground.house_of:
            return place in lookouts
        return any(ground.range(lookout, place) is not None for lookout in lookouts)

    expose(table, [figure for figure in unseen if is_seen(figure.at)])


def _put_on_table(table: Game, noted: Unit) -> Unit:
    state, stem = table.state, "civilian" if is_civilian(noted) else "insurgent"
    number = next(k for k in count(1) if not state.anyone(f"{stem}-{k}"))
    name, traits = f"{stem}-{number}", {**noted.traits, "_counter": f"{stem[:3].title()} {number}"}
    with table.secretly(INSURGENTS):
        if noted.id in state.markers.words(ACTED_UNSEEN):
            note(table, ACTED_UNSEEN, [name])
        table.remove(noted, f"put on the table as {titled(name)}")
        figure = table.place(name, noted.side, noted.kind, noted.place, strength=noted.strength, traits=traits)
    table.reveal(figure)
    if house := table.scenario.ground.house_of.get(figure.at):
        note(table, KNOWN, [house.id])
    return figure
