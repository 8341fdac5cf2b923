"""16.4, the second destroyer: loading the two ships, and their ID numbers."""

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.st_nazaire.forces import COMMANDOS
from hotwash.domain.rulesets.st_nazaire.scenario import Game
from hotwash.domain.rulesets.st_nazaire.units import BRITISH, DONE, boats, free_berths

DOUBTFUL_ID = 51


def load(table: Game) -> bool:
    """Put one more party aboard a destroyer. When both are ready to sail, the rest stay behind, and this is False."""
    state, raid = table.state, table.scenario
    waiting = [
        unit for unit in state.units.values() if unit.kind in COMMANDOS and not unit.place and "boat" not in unit.traits
    ]
    for ship in boats(state, raid) if waiting else ():
        if ship.id not in state.acted and free_berths(state, raid, ship) > 0:
            _pick_a_party(table, ship, waiting)
            return True
    table.cite("destroyer-loading")
    for party in waiting:
        table.remove(party, "left in Falmouth")
    return False


def _pick_a_party(table: Game, ship: Unit, waiting: list[Unit]) -> None:
    raid = table.scenario
    planned = raid.fleet[ship.id].carries if ship.id in raid.fleet else ()

    def why_not(word: str) -> Objection | None:
        return Objection("destroyer-loading", f"{word} already has a ship.") if word in raid.commandos else None

    party = table.pick(
        "destroyer-loading",
        BRITISH,
        "passenger",
        f"Which party sails in {ship.name}? Berths left: {free_berths(table.state, raid, ship)}.",
        waiting,
        or_else=(DONE, "sail with those aboard"),
        default=next((name for name in planned if any(party.id == name for party in waiting)), DONE),
        hint=lambda party: f"{party.kind}, strength {party.strength}",
        why_not=why_not,
    )
    if party is None:
        table.act(ship)
    else:
        table.change(party, boat=ship.id, _sailed_in=ship.id)


def ship_hit(table: Game, number: int) -> str | None:
    """The destroyer that a harbour gun's hit falls on. A hit that falls on neither is still a shot taken."""
    ships = table.scenario.by_number
    while number == DOUBTFUL_ID and number not in ships:
        if table.reading("id-51") == "ignored":
            table.apply("id-51", "ignored", "ID 51 is neither ship's, and the shot is wasted.")
            return None
        number = table.roll("id-51", "german", 2, digits=True).total
    if number not in ships:
        table.apply("destroyer-ids", "ignored", f"ID {number} is neither ship's, and the shot is wasted.")
        return None
    name = table.scenario.fleet[ships[number]].name
    table.apply("destroyer-ids", "hit", f"ID {number} is {name}'s.")
    return ships[number]
