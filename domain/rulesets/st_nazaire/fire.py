"""The fire phase: assault parties, then Stosstrupps, then partisans."""

from collections.abc import Iterator

from hotwash.domain.kit import Objection, State, Unit
from hotwash.domain.rulesets.st_nazaire import small_arms
from hotwash.domain.rulesets.st_nazaire.options import french_citizens, jitter_fire, locks
from hotwash.domain.rulesets.st_nazaire.scenario import Game, Raid
from hotwash.domain.rulesets.st_nazaire.steps import one_of
from hotwash.domain.rulesets.st_nazaire.units import HOLD, add_ammo, ammo, ashore, germans, on_land


def fire(table: Game) -> bool:
    state, raid = table.state, table.scenario
    return (
        one_of(table, _parties_in_range(state, raid), commando_fire)
        or one_of(table, _troops_in_range(state, raid), german_fire)
        or french_citizens.partisans_fire(table)
    )


def _parties_in_range(state: State, raid: Raid) -> Iterator[Unit]:
    if ready := [party for party in on_land(state, raid, "assault") if party.id not in state.acted and ammo(party) > 0]:
        enemy = {unit.at for unit in germans(state, raid)}
        for party in ready:
            if not enemy.isdisjoint(raid.ground.beside[party.at]) or (party.allowed and _targets(state, raid, party)):
                yield party


def _targets(state: State, raid: Raid, party: Unit) -> list[Unit]:
    near = raid.ground.beside[party.at]
    return [enemy for enemy in germans(state, raid) if enemy.place in near or enemy.id in party.allowed]


def _troops_in_range(state: State, raid: Raid) -> Iterator[Unit]:
    enemy = {unit.at for unit in ashore(state, raid) + on_land(state, raid, "partisans")}
    for troop in on_land(state, raid, "stosstrupp"):
        if troop.id not in state.acted and (
            not enemy.isdisjoint(raid.ground.beside[troop.at]) or locks.boats_under_the_quay(state, raid, troop)
        ):
            yield troop


def commando_fire(table: Game, party: Unit) -> None:
    units, name = table.state.units, table.scenario.board.name
    targets = _targets(table.state, table.scenario, party)

    def why_not(word: str) -> Objection | None:
        if word not in units:
            return None
        objection = Objection("commando-fire", f"{units[word].name} is not a German in or next to {name(party.at)}.")
        return (
            objection.unless_allowed(party, word) if units[word] in germans(table.state, table.scenario) else objection
        )

    target = table.pick(
        "commando-fire",
        party,
        "target",
        f"Whom does {party.name} (strength {party.strength}) fire at? Ammo left: {ammo(party)}.",
        targets,
        or_else=(HOLD, "save the ammo"),
        hint=lambda unit: f"strength {unit.strength}, in {name(unit.place)}",
        why_not=why_not,
    )
    if target is not None:
        table.use_allowance(party, target)
        add_ammo(table, party, -1)
        small_arms.fire(table, party, target)


def german_fire(table: Game, troop: Unit) -> None:
    """A Stosstrupp fires at the strongest party in range. Between commandos and Wynn, chance decides (B-11)."""
    state, raid = table.state, table.scenario
    parties = small_arms.in_range(raid, troop, ashore(state, raid))
    bands = small_arms.in_range(raid, troop, on_land(state, raid, "partisans"))
    wynn = locks.boats_under_the_quay(state, raid, troop)
    targets = french_citizens.british_first(table, troop, parties + wynn, bands)
    if parties and wynn:
        choice = table.roll("wynn-or-commandos", troop, bands=((3, "commandos"), (6, "wynn")), hand="tie-break")
        targets = wynn if choice.result == "wynn" else parties
    target = small_arms.strongest(targets)
    if target in wynn:
        table.apply("wynn-under-fire", "exposed", f"{troop.name} looks down on {target.name} in the dock.", unit=troop)
    jitter_fire.jitter(table, troop, small_arms.fire(table, troop, target, targets))
