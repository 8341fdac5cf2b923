"""The convoy fires and moves in the support phase."""

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.gothic_serpent import carrying, fire, movement, react, victory
from hotwash.domain.rulesets.gothic_serpent.checks import check
from hotwash.domain.rulesets.gothic_serpent.map.ground import City
from hotwash.domain.rulesets.gothic_serpent.scenario import CONVOY, Game
from hotwash.domain.rulesets.gothic_serpent.sight import in_sight, nearest, stop_hiding
from hotwash.domain.rulesets.gothic_serpent.support import CONVOY_CARD
from hotwash.domain.rulesets.gothic_serpent.units import US, can_fight, humvees, in_convoy

LEAVE = "leave"


def convoy_acts(table: Game) -> bool:
    """Every HUMVEE fires at the closest target. Then the convoy moves once, and its card is handed back."""
    state, city = table.state, table.scenario.city
    if CONVOY in state.acted:
        return False
    holder = state.units.get(state.markers.text(CONVOY_CARD))
    if holder or table.reading("convoy-fire") == "always":
        for humvee in humvees(state):
            if humvee.id not in state.acted and can_fight(humvee) and (targets := in_sight(state, city, humvee)):
                table.act(humvee)
                table.cite("support-cards")
                stop_hiding(table, humvee)
                fire.fire(table, humvee, nearest(table, humvee, targets))
                return True
    if CONVOY_CARD not in state.markers:
        return False
    table.act(CONVOY)
    table.cite("support-cards")
    table.mark(CONVOY_CARD, None)
    if holder and humvees(state):
        drive(table, holder)
    return True


def routes(city: City, start: str, streets: int) -> dict[str, tuple[str, ...]]:
    """Where the convoy can get to, each with the streets on the way. Leaving the city takes one street's move."""
    found: dict[str, tuple[str, ...]] = {start: ()}
    for _ in range(streets):
        for street, way in list(found.items()):
            onward = city.streets_by.get(street, ()) + ((LEAVE,) if street == city.exit else ())
            for there in onward:
                found.setdefault(there, (*way, street))
    return {there: way[1:] for there, way in found.items() if there != start}


def drive(table: Game, holder: Unit) -> None:
    state, city = table.state, table.scenario.city
    lead = humvees(state)[0]
    origin = lead.at
    successes = check(table, lead, "move")
    if not successes:
        table.apply("convoy", "stalls", "The convoy stays where it is.")
        return
    ways = routes(city, origin, successes)
    word = table.pick(
        "move",
        holder,
        "route",
        f"{holder.name} holds the convoy's card. Where does the convoy go from {origin}?",
        sorted(ways),
        or_else=movement.STAY,
        hint=lambda word: "drive out of the city with all aboard" if word == LEAVE else "",
        why_not=lambda word: (
            Objection("move", f"The convoy cannot reach {word} from {origin} on a Move of {successes}.")
            if word in city.board.places or word == LEAVE
            else None
        ),
    )
    if word is None:
        return
    table.cite("convoy")
    carrying.pass_to(table, lead, carrying.lying_at(state, origin))
    column = [unit for unit in state.units_of(US) if unit.place and in_convoy(unit)]
    goal, via = (city.exit, ()) if word == LEAVE else (word, ways[word])
    table.cite("move")
    for unit in column:
        if unit.place != goal:
            table.move(unit, goal, via=via, how="drives to" if unit.kind == "humvee" else "rides to")
    if word == LEAVE:
        victory.extract(table, column)
        return
    for humvee in humvees(state):
        stop_hiding(table, humvee)
    react.to_move(table, lead, origin)
