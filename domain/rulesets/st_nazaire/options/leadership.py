"""D, commando leadership: leaders fall, and those who are left gather in the remnants."""

from collections.abc import Sequence

from hotwash.domain.kit import Objection, Unit, at_most, procedure
from hotwash.domain.rulesets.st_nazaire.forces import MOST_STRENGTH
from hotwash.domain.rulesets.st_nazaire.scenario import Game
from hotwash.domain.rulesets.st_nazaire.steps import one_of
from hotwash.domain.rulesets.st_nazaire.units import DONE, add_ammo, ammo, ashore

OPTION = "leadership"


@procedure
def leader_check(table: Game, party: Unit) -> None:
    """D: after a loss, two dice over twice the strength that is left kill the leader."""
    if table.option(OPTION) and not party.traits.flag("leaderless"):
        facts = f"{party.name} is down to strength {party.strength}, and a roll over twice that kills its leader"
        fate = table.roll(
            "leader", party, 2, bands=at_most(2 * party.strength, "survives", "killed"),
            explain=lambda result: f"{facts}. He {'has been killed' if result == 'killed' else 'is on his feet'}.",
        )  # fmt: skip
        if fate.result == "killed":
            table.change(party, leaderless=True)


def consolidate(table: Game) -> bool:
    """D-1: the next led party that can take in a remnant is asked whether it will."""
    if not table.option(OPTION):
        return False
    parties = ashore(table.state, table.scenario)
    remnants = [party for party in parties if party.traits.flag("leaderless")]
    return one_of(table, (party for party in parties if _can_join(party, remnants)), _gather)


def _gather(table: Game, party: Unit) -> None:
    units = table.state.units
    while joiners := _can_join(party, ashore(table.state, table.scenario)):
        remnant = table.pick(
            "consolidation",
            party,
            "remnant",
            f"Which leaderless party does {party.name} (strength {party.strength}) take in?",
            joiners,
            or_else=(DONE, "take in no more"),
            hint=lambda remnant: f"strength {remnant.strength}",
            why_not=lambda word: _objection(party, units[word]) if word in units else None,
        )
        if remnant is None:
            return
        add_ammo(table, party, ammo(remnant))
        table.change(party, strength=party.strength + remnant.strength)
        table.change(remnant, strength=0)
        table.remove(remnant, f"absorbed by {party.name}")


def _can_join(party: Unit, others: Sequence[Unit]) -> list[Unit]:
    if party.traits.flag("leaderless"):
        return []
    return [other for other in others if other.place == party.place and not _objection(party, other)]


def _objection(party: Unit, remnant: Unit) -> Objection | None:
    if remnant.kind != party.kind:
        return Objection("consolidation", f"{party.name} can take in only {party.kind} parties.")
    if not remnant.traits.flag("leaderless"):
        return Objection("consolidation", f"{remnant.name} still has its leader.")
    if party.strength + remnant.strength > MOST_STRENGTH:
        return Objection("consolidation", f"All of {remnant.name} would take {party.name} over six strength points.")
    if remnant.place != party.place:
        return Objection("consolidation-place", f"{remnant.name} is not in the same area as {party.name}.")
    return None
