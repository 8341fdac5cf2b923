"""The naval attack phase (4.2): the boats' covering fire, then harbour fire, then dockside fire."""

from functools import partial

from hotwash.domain.kit import State, Unit, at_most, procedure
from hotwash.domain.rulesets.st_nazaire import second_destroyer
from hotwash.domain.rulesets.st_nazaire.forces import GUNS
from hotwash.domain.rulesets.st_nazaire.losses import damage
from hotwash.domain.rulesets.st_nazaire.options import jitter_fire, locks
from hotwash.domain.rulesets.st_nazaire.restoration import is_lit
from hotwash.domain.rulesets.st_nazaire.scenario import Game, Raid
from hotwash.domain.rulesets.st_nazaire.steps import once, one_of
from hotwash.domain.rulesets.st_nazaire.units import BRITISH, GERMAN, HOLD, ashore, boats, has_charge, in_action


def naval_attack(table: Game) -> bool:
    return (
        once(table, BRITISH, covering_fire)
        or once(table, GERMAN, harbour_fire)
        or one_of(table, _flak_with_targets(table.state, table.scenario), dockside_fire)
    )


def covering_fire(table: Game) -> None:
    """The flotilla shoots at guns and searchlights, less well with each shot."""
    state, raid = table.state, table.scenario
    shots = -(-sum(raid.crafts[boat.kind].guns for boat in boats(state, raid)) // raid.sea.guns_for_a_shot)
    needs = raid.sea.covering_fire[:shots]
    for shot, need in enumerate(needs, 1):
        guns = [gun for kind in sorted(GUNS) for gun in in_action(state, kind)]
        if not guns:
            return
        table.cause = None
        gun = table.pick(
            "covering-fire",
            BRITISH,
            "gun",
            f"What do the boats fire at? A die of {need} or less silences it.",
            guns,
            or_else=(HOLD, "no more covering fire this turn"),
            hint=lambda gun: gun.name,
        )
        if gun is None:
            return
        rows, explain = at_most(need, "silenced", "miss"), partial(_describe_covering_fire, shot, len(needs), need)
        if table.roll("covering-fire", BRITISH, against=gun, bands=rows, explain=explain).result != "miss":
            table.change(gun, silenced=True, beam=None)


def _describe_covering_fire(shot: int, shots: int, need: int, result: str) -> str:
    outcome = "They miss" if result == "miss" else "It is silenced"
    return f"This is shot {shot} of the {shots} that the boats' guns allow, which needs {need} or less. {outcome}."


def harbour_fire(table: Game) -> None:
    """Campbeltown and burning boats are hit at once. Then the guns throw Triads until they miss."""
    state, raid = table.state, table.scenario
    guns = len(in_action(state, "harbour-gun"))
    if not guns:
        return
    exposed = {boat.id: boat for boat in boats(state, raid) if not locks.sheltered(table, boat)}
    marked = [boat for boat in exposed.values() if has_charge(raid, boat) or boat.traits.flag("burning")]
    for boat in marked[: raid.sea.most_hits]:
        table.cause = None
        mark = "carries the charge" if has_charge(raid, boat) else "is burning"
        table.apply("harbour-fire", "hit", f"The harbour guns cannot miss {boat.name}, since she {mark}.")
        _shell(table, boat)
    need = raid.sea.harbour_fire[:guns][-1]

    def explain(result: str) -> str:
        outcome = "They miss, and check their fire" if result == "miss" else "It does, and the other two give an ID"
        return f"With {guns} of the harbour guns in action, the first die must show {need} or less. {outcome}."

    rows = at_most(100 * need + 66, "hit", "miss")
    for _ in range(len(marked), raid.sea.most_hits):
        table.cause = None
        triad = table.roll("harbour-fire", GERMAN, 3, digits=True, bands=rows, explain=explain)
        if triad.result == "miss":
            return
        number = triad.total % 100
        struck = second_destroyer.ship_hit(table, number) if raid.second_destroyer else raid.by_number.get(number)
        if struck in exposed and exposed[struck].in_play:
            _shell(
                table, exposed[struck], "" if raid.second_destroyer else f"ID {number} is {exposed[struck].name}'s. "
            )
        elif struck:
            text = f"The ID is that of {raid.fleet[struck].name}, which is no longer there to be hit."
            table.apply("harbour-fire", "wasted", text)


@procedure
def _shell(table: Game, boat: Unit, why_her: str = "") -> None:
    lit = is_lit(table.state, boat.at)
    facts = f"{why_her}{'A' if lit else 'No'} searchlight is on {table.scenario.board.name(boat.at)}."
    darkness = 0 if lit else table.scenario.sea.darkness
    damage(table, boat, weapon="harbour guns", modifiers=[(darkness, "darkness")], facts=facts)


def firing_flak(state: State, raid: Raid) -> list[Unit]:
    """The flak guns that are in action, and have no commandos next to them to worry about."""
    parties = {party.at for party in ashore(state, raid)}
    return [gun for gun in in_action(state, "flak") if parties.isdisjoint(raid.ground.beside.get(gun.at, ()))]


def _flak_with_targets(state: State, raid: Raid) -> list[Unit]:
    zones = {boat.at for boat in boats(state, raid)}
    return [gun for gun in firing_flak(state, raid) if any(locks.flak_reaches(raid, gun, zone) for zone in zones)]


def dockside_fire(table: Game, gun: Unit) -> None:
    """A flak gun fires at one of the boats that it can reach."""
    state, raid = table.state, table.scenario
    targets = [boat.id for boat in boats(state, raid) if locks.flak_reaches(raid, gun, boat.at)]
    boat = state.units[table.tie_break("luck-of-the-draw", gun, targets)]
    if boat.place == raid.locks.basin:
        table.apply("wynn-basin-flak", "exposed", f"{gun.name} can bear on {boat.name} in the basin.", unit=gun)
    choice = f"picked by lot from the {len(targets)} boats" if targets[1:] else "the only boat"
    facts = f"{boat.name}, in {raid.board.name(boat.at)}, is {choice} that {gun.name} can reach."
    shot = table.roll(
        "dockside-fire", gun, against=boat, bands=at_most(raid.sea.dockside_fire, "hit", "miss"),
        explain=lambda result: f"{facts} A {result}.",
    )  # fmt: skip
    if shot.result == "hit":
        damage(table, boat, by=gun, weapon="dockside fire")
    jitter_fire.jitter(table, gun, shot)
