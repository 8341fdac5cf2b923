"""What is found in a base whose whole garrison has been wiped out."""

from collections.abc import Sequence

from hotwash.domain.kit import Unit, procedure
from hotwash.domain.rulesets.angola.options import psywar_effects as effects
from hotwash.domain.rulesets.angola.reinforcements import bring
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.sides import player
from hotwash.domain.rulesets.angola.stacks import arrive

FINDS = ((3, "nothing"), (5, "intel"), (6, "arms-depot"))


@procedure
def check(table: Game, side: str, defenders: Sequence[Unit], place: str) -> None:
    had_base = any(table.scenario.symbols[unit.kind] == "base" for unit in defenders)
    if not table.option("base-capture") or not had_base or any(unit.in_play for unit in defenders):
        return
    match table.roll("base-capture", side, against=place, bands=FINDS).result:
        case "intel":
            prompt = f"{player(side)} chooses what the captured papers tell him."
            what = table.choose("psywar-intel", side, "effect", prompt, list(effects.INTEL), hints=effects.INTEL)
            effects.examine(table, side, what)
        case "arms-depot":
            if name := effects.pick_guerrilla(table, "base-capture", side):
                arrive(table, bring(table, name, place))
