"""A burst of fire on land, which works alike for all three sides."""

from collections.abc import Sequence

from hotwash.domain.kit import Outcome, Unit, at_most
from hotwash.domain.rulesets.st_nazaire.forces import BOATS
from hotwash.domain.rulesets.st_nazaire.losses import damage, lose
from hotwash.domain.rulesets.st_nazaire.options.locks import SMALL_ARMS
from hotwash.domain.rulesets.st_nazaire.scenario import Game, Raid

_RESULTS = {"heavy": "The fire is deadly.", "hit": "It hits.", "miss": "It misses."}


def in_range(raid: Raid, firer: Unit, enemies: Sequence[Unit]) -> list[Unit]:
    near = raid.ground.beside[firer.at]
    return [enemy for enemy in enemies if enemy.place in near]


def strongest(units: Sequence[Unit]) -> Unit:
    return max(units, key=lambda unit: unit.strength)


def fire(table: Game, firer: Unit, target: Unit, among: Sequence[Unit] = ()) -> Outcome:
    """`among` are the targets of which this was the strongest, when no player chose it."""
    raid = table.scenario
    cover = raid.land.cover.get(raid.board.terrain[target.at], 0)
    afloat, heavy = target.kind in BOATS, firer.strength - raid.land.heavy_fire
    bands = at_most(firer.strength, "hit", "miss")
    if heavy > 0 and not afloat:
        bands = ((heavy, "heavy"), *bands)
    place = raid.board.name(target.at)

    def explain(result: str) -> str:
        rivals = ", ".join(f"{unit.name} ({unit.strength})" for unit in among if unit is not target)
        choice = (
            f"{target.name} ({target.strength}) is picked, since no other target is stronger: {rivals}. "
            if rivals
            else ""
        )
        deadly = f", and {heavy} or less is deadly" if len(bands) > 2 else ""
        return (
            f"{choice}{target.name} has {'cover' if cover else 'no cover'} in {place}. {firer.name} has strength "
            f"{firer.strength}, so that or less hits{deadly}. {_RESULTS[result]}"
        )

    modifiers = [(cover, f"cover in {place}")]
    shot = table.roll("small-arms", firer, against=target, modifiers=modifiers, bands=bands, explain=explain)
    if shot.result == "miss":
        return shot
    if afloat:
        damage(table, target, by=firer, weapon="small arms", modifiers=[SMALL_ARMS])
    else:
        lose(table, target, raid.land.heavy_losses if shot.result == "heavy" else 1, by=firer, weapon="small arms")
    return shot
