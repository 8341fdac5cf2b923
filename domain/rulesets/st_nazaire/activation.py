"""The German activation phase (4.5): the alarm spreads, and chits from the cup come onto the map."""

from hotwash.domain.kit import banded
from hotwash.domain.rulesets.st_nazaire import bombing
from hotwash.domain.rulesets.st_nazaire.forces import MOST_STRENGTH
from hotwash.domain.rulesets.st_nazaire.options import french_citizens, locks
from hotwash.domain.rulesets.st_nazaire.scenario import Game
from hotwash.domain.rulesets.st_nazaire.setup import place_stosstrupp
from hotwash.domain.rulesets.st_nazaire.units import CUP, GERMAN, ashore, put_in_cup

_CHITS = {strength: f"troops-{strength}" for strength in range(1, MOST_STRENGTH + 1)}
_STRENGTHS = {chit: strength for strength, chit in _CHITS.items()}


def activation(table: Game) -> None:
    french_citizens.add_chits(table, alarm_rose=_raise_alarm(table))
    if _troops_in_cup(table):
        table.cause = None
        modifiers = bombing.confusion(table, bombing.ACTIVATION)
        rows = banded(table.scenario.germans.activation)
        _place(table, *_draw(table, int(table.roll("activation", GERMAN, modifiers=modifiers, bands=rows).result)))
    table.end_phase()


def _raise_alarm(table: Game) -> bool:
    state, rose = table.state, False
    for level, alarm in enumerate(table.scenario.germans.alarms, 1):
        if alarm.turn <= state.turn and level > state.markers.number("alarm"):
            table.apply("alarm", str(level), f"The alarm spreads, and the cup gains {len(alarm.chits)} German chits.")
            table.mark("alarm", level)
            put_in_cup(table, *(_CHITS[strength] for strength in alarm.chits))
            rose = True
    return rose


def _troops_in_cup(table: Game) -> bool:
    return any(chit in _STRENGTHS for chit in table.state.markers.words(CUP))


def _draw(table: Game, required: int) -> tuple[list[str], int]:
    """The Stosstrupps' chits, and how many partisan chits were put aside while drawing them (A-21)."""
    troops: list[str] = []
    partisans = 0
    while len(troops) < required and _troops_in_cup(table):
        chit = table.deal("activation", GERMAN, CUP)
        if chit in _STRENGTHS:
            troops.append(chit)
        elif chit == french_citizens.CHIT:
            partisans += 1
    return troops, partisans


def _place(table: Game, troops: list[str], partisans: int) -> None:
    state, raid, drawn = table.state, table.scenario, table.cause
    while troops:
        table.cause = drawn
        area = table.roll(
            "placement", GERMAN, 3, digits=True, bands=raid.germans.placement,
            explain=lambda area: f"Read in order, the dice give {raid.board.name(area)}.",
        ).result  # fmt: skip
        held = any(party.place == area for party in ashore(state, raid))
        if partisans and area in raid.map.french_zone:
            partisans -= 1
            french_citizens.rise(table, area)
        elif held or area in locks.closed_areas(state, raid):
            bar = "commandos hold it" if held else "the tanker has gone"
            table.apply("placement", "back-in-cup", f"No Germans can form up in {raid.board.name(area)}: {bar}.")
            put_in_cup(table, troops.pop(0))
        else:
            place_stosstrupp(table, area, _STRENGTHS[troops.pop(0)])
    french_citizens.stay_at_home(table, partisans)
