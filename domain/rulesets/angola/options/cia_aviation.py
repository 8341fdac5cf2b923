"""The CIA helicopter flies defensive close air support."""

from hotwash.domain.kit import procedure
from hotwash.domain.rulesets.angola.air_combat import THROUGH, intercept, take_off
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.options import helicopters
from hotwash.domain.rulesets.angola.prompts import unit_hint
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.sides import player
from hotwash.domain.rulesets.angola.units import faction


@procedure
def defensive_support(table: Game, side: str, place: str) -> int:
    """The column shift that the defenders get. Like an interceptor, the helicopter needs no activation."""
    if not table.option("cia-aviation"):
        return 0
    front = Front(table.state, table.scenario, side)
    ready = [unit for unit in front.ready("helicopter") if faction(unit) == "cia"]
    able = [unit for unit in ready if not helicopters.out_of_range(front, unit, place)]
    if not able:
        return 0
    prompt = f"{player(side)} may fly the CIA helicopter in defence of {front.name(place)}."
    helicopter = table.pick(
        "cia-aviation", side, "defensive-support", prompt, able, or_else=("decline", ""), hint=unit_hint(table)
    )
    if helicopter is None:
        return 0
    table.use_allowance(helicopter, place)
    helicopters.note_range(table, front, helicopter, place)
    take_off(table, helicopter)
    if intercept(table, helicopter, place)[0] != THROUGH:
        return 0
    table.apply("cia-aviation", "shift", f"{helicopter.name} supports the defenders: 1 column left.", unit=helicopter)
    return -1
