"""The demolition phase: each demolition party at a target may set a charge."""

from hotwash.domain.kit import Objection, State, Unit
from hotwash.domain.rulesets.st_nazaire.options import locks
from hotwash.domain.rulesets.st_nazaire.scenario import Game, Raid
from hotwash.domain.rulesets.st_nazaire.steps import one_of
from hotwash.domain.rulesets.st_nazaire.targets import effects, stands, worth
from hotwash.domain.rulesets.st_nazaire.units import HOLD, add_ammo, ammo, on_land


def demolition(table: Game) -> bool:
    state = table.state
    ready = [party for party in on_land(state, table.scenario, "demolition") if ammo(party) > 0]
    sites = set(standing_sites(state, table.scenario).values()) if ready else ()
    return one_of(table, (party for party in ready if party.place in sites), set_charge)


def standing_sites(state: State, raid: Raid) -> dict[str, str]:
    """Each target that a charge can still destroy, with the area where it must be set."""
    return {
        name: locks.site(state, raid, name)
        for name, target in raid.targets.items()
        if target.charge and stands(state, name)
    }


def set_charge(table: Game, party: Unit) -> None:
    state, raid = table.state, table.scenario
    here = [name for name, area in standing_sites(state, raid).items() if area == party.place]

    def why_not(word: str) -> Objection | None:
        if word not in raid.targets:
            return None
        cause = f"{raid.targets[word].name} is not a standing target in {raid.board.name(party.place)}."
        return Objection("demolition", cause)

    target = table.pick(
        "demolition",
        party,
        "demolition",
        f"What does {party.name} blow up? Charges left: {ammo(party)}.",
        here,
        or_else=(HOLD, "keep the charge"),
        hint=lambda name: worth(raid, name),
        why_not=why_not,
    )
    if target is None:
        return
    add_ammo(table, party, -1)
    if target == raid.locks.caisson and locks.caisson_open(state):
        table.apply("open-caisson-charges", "set", f"{party.name} gets at the caisson in its recess.", unit=party)
    effects(table, "demolition", party, target, raid.targets[target].charge)
