"""The convoy fires and moves in the support phase."""

from hotwash.domain.kit import Convoy, Objection, State, Unit
from hotwash.domain.rulesets.gothic_serpent import carrying, fire, movement, react, victory
from hotwash.domain.rulesets.gothic_serpent.checks import SUCCESSES, check
from hotwash.domain.rulesets.gothic_serpent.map.ground import City
from hotwash.domain.rulesets.gothic_serpent.scenario import CONVOY, Game, Raid
from hotwash.domain.rulesets.gothic_serpent.sight import in_sight, nearest, stop_hiding
from hotwash.domain.rulesets.gothic_serpent.support import CONVOY_CARD
from hotwash.domain.rulesets.gothic_serpent.units import US, can_fight, humvees, in_convoy, teams, where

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


def convoys(state: State, raid: Raid) -> list[Convoy]:
    """Any team in the convoy's street may ask for its card. A leader needs only one success, so leaders ask first."""
    if not (vehicles := humvees(state)):
        return []
    units = [*vehicles, *(unit for unit in _column(state) if unit.kind != "humvee")]
    near = [] if CONVOY_CARD in state.markers else teams(state, {vehicles[0].place})
    callers = [team.id for team in sorted(near, key=lambda team: (not team.traits.flag("leader"), not in_convoy(team)))]
    return [Convoy(CONVOY, "The convoy", [unit.id for unit in units], "call-convoy", callers, {LEAVE: raid.city.exit})]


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
    successes = check(table, lead, "move", explain=lambda got: _explain(table, lead, got))
    if not successes:
        table.apply("convoy", "stalls", "The convoy stays where it is.")
        return
    allowed = [street for street in lead.allowed if street in city.streets and street != origin]
    ways = dict.fromkeys(allowed, ()) | routes(city, origin, successes)

    def why_not(word: str) -> Objection | None:
        goal = "the way out" if word == LEAVE else city.board.name(word)
        cause = f"The convoy cannot reach {goal} from {city.board.name(origin)} on a Move of {successes}."
        too_far = Objection("move", cause)
        if word in city.streets and word != origin:
            return too_far.unless_allowed(lead, word)
        return too_far if word in city.board.places or word == LEAVE else None

    word = table.pick(
        "move",
        holder,
        "route",
        f"{holder.name} holds the convoy's card. Where does the convoy go from {city.board.name(origin)}?",
        sorted(ways),
        or_else=movement.STAY,
        hint=lambda word: "drive out of the city with all aboard" if word == LEAVE else "",
        why_not=why_not,
    )
    if word is None:
        return
    table.use_allowance(lead, word)
    table.cite("convoy")
    carrying.put_in_convoy(table, carrying.lying_at(state, origin))
    via = ways[word]
    # A move is two streets at most, so there is one on the way at most.
    if via and table.scenario.house_rules.convoy_seen_on_the_way and react.newly_in_sight(table, lead, origin, via[0]):
        _advance(table, via[0], ())
        _draw_reactions(table, origin)
        origin, via = via[0], ()
    if not humvees(state):
        return
    if word == LEAVE:
        _advance(table, city.exit, ())
        victory.extract(table, _column(table.state))
    else:
        _advance(table, word, via)
        _draw_reactions(table, origin)


def _explain(table: Game, lead: Unit, successes: int) -> str:
    reach = ("gets nowhere", "may drive one street", "may drive up to two streets")[successes]
    return f"With {SUCCESSES[successes]}, the convoy at {where(table, lead)} {reach}."


def _column(state: State) -> list[Unit]:
    return [unit for unit in state.units_of(US) if unit.place and in_convoy(unit)]


def _advance(table: Game, street: str, via: tuple[str, ...]) -> None:
    table.cite("move")
    for unit in _column(table.state):
        if unit.place != street:
            table.move(unit, street, via=via, how="drives to" if unit.kind == "humvee" else "rides to")


def _draw_reactions(table: Game, origin: str) -> None:
    vehicles = humvees(table.state)
    for humvee in vehicles:
        stop_hiding(table, humvee)
    react.to_move(table, vehicles[0], origin)
