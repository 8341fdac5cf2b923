"""The refit phase: air units that have flown, and broken ground units, each roll to come back."""

from hotwash.domain.kit import at_least
from hotwash.domain.rulesets.angola.losses import REFIT_BOX
from hotwash.domain.rulesets.angola.options import additional_rules
from hotwash.domain.rulesets.angola.reinforcements import reinforce
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.wording import after


def refit_one(table: Game) -> None:
    state, needs = table.state, table.scenario.refit
    flown = (unit for unit in state.units.values() if unit.traits.flag("refitting"))
    broken = (unit for unit in state.gone.values() if unit.fate == REFIT_BOX and unit.id in table.scenario.units)
    unit = next((unit for unit in (*flown, *broken) if unit.id not in state.acted), None)
    if unit is None:
        table.end_phase()
        return
    table.act(unit)
    modifiers = additional_rules.refit_modifiers(table, unit) if unit.in_play else []
    need, sort = (needs.air, "An air unit that has flown") if unit.in_play else (needs.ground, "A broken ground unit")
    bands, explain = at_least(need, "ready", "waiting"), after(table, "refit", f"{sort} needs {need} or more")
    if table.roll("refit", unit, modifiers=modifiers, bands=bands, explain=explain).result == "waiting":
        return
    if unit.in_play:
        table.change(unit, refitting=None)
    else:
        reinforce(table, unit.id, "refit")
