"""A burst of fire on land, which works alike for all three sides."""

from collections.abc import Sequence

from hotwash.domain.kit import Outcome, Unit, at_most
from hotwash.domain.rulesets.st_nazaire.forces import BOATS
from hotwash.domain.rulesets.st_nazaire.losses import damage, lose
from hotwash.domain.rulesets.st_nazaire.options.locks import SMALL_ARMS
from hotwash.domain.rulesets.st_nazaire.scenario import Game, Raid


def in_range(raid: Raid, firer: Unit, enemies: Sequence[Unit]) -> list[Unit]:
    near = raid.ground.beside[firer.at]
    return [enemy for enemy in enemies if enemy.place in near]


def strongest(units: Sequence[Unit]) -> Unit:
    return max(units, key=lambda unit: unit.strength)


def fire(table: Game, firer: Unit, target: Unit) -> Outcome:
    raid = table.scenario
    cover = raid.land.cover.get(raid.board.terrain[target.at], 0)
    afloat, heavy = target.kind in BOATS, firer.strength - raid.land.heavy_fire
    bands = at_most(firer.strength, "hit", "miss")
    if heavy > 0 and not afloat:
        bands = ((heavy, "heavy"), *bands)
    shot = table.roll("small-arms", firer, against=target, modifiers=[(cover, "cover")], bands=bands)
    if shot.result == "miss":
        return shot
    if afloat:
        damage(table, target, by=firer, weapon="small arms", modifiers=[SMALL_ARMS])
    else:
        lose(table, target, raid.land.heavy_losses if shot.result == "heavy" else 1, by=firer, weapon="small arms")
    return shot
