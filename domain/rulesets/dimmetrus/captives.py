"""Captives: civilians who go where their guards go, and wounded soldiers who are carried off."""

from hotwash.domain.kit import Casualty, State, Unit, procedure
from hotwash.domain.rulesets.dimmetrus.hiding import expose
from hotwash.domain.rulesets.dimmetrus.points import CARRIED_OFF, rescore
from hotwash.domain.rulesets.dimmetrus.reserve import is_lying
from hotwash.domain.rulesets.dimmetrus.routes import Mover, Route
from hotwash.domain.rulesets.dimmetrus.scenario import Dimmetrus, Game
from hotwash.domain.rulesets.dimmetrus.units import (
    COALITION,
    INSURGENTS,
    guards,
    is_civilian,
    is_guard,
    is_hidden,
    is_shaken,
    on_table,
)
from hotwash.domain.rulesets.dimmetrus.walking import walk

ABDUCTED, ABDUCTED_UNSEEN = "civilians-taken-away", "civilians-taken-away-unseen"


def is_captive(state: State, civilian: Unit) -> bool:
    """A hidden guard does not count for a civilian on the table, whose moves would give him away."""
    return any(_keeps(guard, civilian) for guard in state.units_at(civilian.at))


def _keeps(guard: Unit, civilian: Unit) -> bool:
    return guard.side == INSURGENTS and is_guard(guard) and (is_hidden(civilian) or not is_hidden(guard))


def prisoners(state: State, figure: Unit) -> list[Casualty]:
    return [casualty for casualty in state.casualties.values() if casualty.carrier == figure.id]


@procedure
def escort(table: Game, guard: Unit, path: tuple[str, ...], *, leaves: bool = False) -> None:
    """Move a figure. The last guard to quit a place takes its civilians with him."""
    state, origin = table.state, guard.at
    held = [c for c in on_table(state, INSURGENTS) if c.at == origin and is_civilian(c) and _keeps(guard, c)]
    walk(table, guard, path)
    if leaves:
        _leave(table, guard)
    taken = [c for c in held if not is_shaken(c) and not is_captive(state, c)]
    for civilian in taken if is_hidden(guard) else expose(table, taken).values():
        walk(table, civilian, path, "is taken along to", "captives")
        if leaves:
            table.cite("control")
            table.remove(civilian, "taken off the board")
            audience, table.audience = table.audience, civilian.seen_by
            tally = ABDUCTED_UNSEEN if is_hidden(civilian) else ABDUCTED
            table.mark(tally, state.markers.number(tally) + 1)
            table.audience = audience


def _leave(table: Game, guard: Unit) -> None:
    table.cite("leaving")
    table.because(table.remove(guard, "off the board for good"))
    for prisoner in prisoners(table.state, guard):
        rescore(table, table.set_casualty(prisoner, carrier=None, fate=CARRIED_OFF))


def capturable(state: State, scenario: Dimmetrus, mover: Mover) -> dict[str, Route]:
    """The unguarded wounded soldiers that an insurgent can get to, with the way to each."""
    found = {}
    for name, casualty in sorted(state.casualties.items()):
        if not is_lying(casualty) or not casualty.place or mover.is_far_from(casualty.place):
            continue
        if not guards(state, scenario, casualty.place, COALITION) and (route := mover.to(casualty.place)):
            found[name] = route
    return found


def capture(table: Game, figure: Unit, casualty: Casualty, route: Route) -> None:
    walk(table, figure, route.path)
    table.apply(
        "capture", "taken", f"{figure.name} seizes {casualty.name}, who lies wounded and unguarded.", unit=figure
    )
    rescore(table, table.set_casualty(casualty, "captured", carrier=figure.id, place=None))


@procedure
def drop_prisoners(table: Game, figure: Unit) -> None:
    table.cite("capture")
    for prisoner in prisoners(table.state, figure):
        rescore(table, table.set_casualty(prisoner, "serious", carrier=None, place=figure.place))
