"""The convoy: its card, getting in and out, and its fire and move in the support phase."""

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.gothic_serpent import carrying, fire, movement, react, support, victory
from hotwash.domain.rulesets.gothic_serpent.checks import check
from hotwash.domain.rulesets.gothic_serpent.map.ground import City
from hotwash.domain.rulesets.gothic_serpent.scenario import CONVOY, RaidTable
from hotwash.domain.rulesets.gothic_serpent.sight import in_sight, nearest
from hotwash.domain.rulesets.gothic_serpent.units import US, can_fight, convoy_street, humvees, in_convoy, is_flying

CARD = "convoy-card"
LEAVE = "leave"


def call_convoy(table: RaidTable, team: Unit) -> None:
    if support.gets_through(table, team):
        table.mark(CARD, team.id)


def load(table: RaidTable, team: Unit) -> None:
    table.cite("convoy")
    state = table.state
    carrying.pass_to(table, humvees(state)[0], carrying.charges(state, team) + carrying.lying_at(state, team.at))


def board(table: RaidTable, team: Unit) -> None:
    table.apply("convoy", "boards", f"{team.name} boards the convoy.", unit=team)
    table.change(team, aboard=CONVOY, running=None)
    load(table, team)


def alight(table: RaidTable, team: Unit) -> None:
    table.apply("convoy", "alights", f"{team.name} gets out of the convoy.", unit=team)
    table.change(team, aboard=None)


def put_down_stranded_riders(table: RaidTable) -> None:
    """A team whose convoy or Black Hawk is no longer where it is goes on foot."""
    state = table.state
    street = convoy_street(state)
    for team in state.units.values():
        if "aboard" in team.traits:
            ride = state.units.get(team.traits.text("aboard"))
            if team.place != (ride and ride.place if is_flying(team) else street):
                table.cite("convoy")
                table.change(team, aboard=None)


def convoy_acts(table: RaidTable) -> bool:
    """Every HUMVEE fires at the closest target. Then the convoy moves once, and its card is handed back."""
    state, city = table.state, table.scenario.city
    if CONVOY in state.acted:
        return False
    holder = state.units.get(state.markers.text(CARD))
    if holder or table.reading("convoy-fire") == "always":
        for humvee in humvees(state):
            if humvee.id not in state.acted and can_fight(humvee) and (targets := in_sight(state, city, humvee)):
                table.act(humvee)
                table.cite("support-cards")
                movement.show_itself(table, humvee)
                fire.fire(table, humvee, nearest(table, humvee, targets))
                return True
    if CARD not in state.markers:
        return False
    table.act(CONVOY)
    table.cite("support-cards")
    table.mark(CARD, None)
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


def drive(table: RaidTable, holder: Unit) -> None:
    state, city = table.state, table.scenario.city
    lead = humvees(state)[0]
    origin = lead.at
    successes = check(table, lead, "move")
    if not successes:
        table.apply("convoy", "stalls", "The convoy stays where it is.")
        return
    ways = routes(city, origin, successes)
    word = table.choose(
        "move",
        holder,
        "route",
        f"{holder.name} holds the convoy's card. Where does the convoy go from {origin}?",
        [*sorted(ways), movement.STAY],
        hints={LEAVE: "drive out of the city with all aboard"},
        why_not=lambda word: (
            Objection("move", f"The convoy cannot reach {word} from {origin} on a Move of {successes}.")
            if word in city.board.places or word == LEAVE
            else None
        ),
    )
    if word == movement.STAY:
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
        movement.show_itself(table, humvee)
    react.to_move(table, lead, origin)
