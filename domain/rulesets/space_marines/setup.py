"""Set-up: the squad, the APC's crew, the satchel, and the wounds and ammo that the trip in has left."""

from hotwash.domain.kit import Unit, banded
from hotwash.domain.rulesets.space_marines.scenario import Game
from hotwash.domain.rulesets.space_marines.units import AMBASSADOR, APC, MARINES, SATCHEL, aboard, apc_at, marines
from hotwash.domain.rulesets.space_marines.wounds import wound, wounds_left

NOBODY = "nobody"


def set_up(table: Game) -> bool:
    """Do the next stage, and say whether there was any left."""
    for name, stage in STAGES.items():
        if name not in table.state.acted:
            table.act(name)
            stage(table)
            return True
    return False


def muster(table: Game) -> None:
    scenario = table.scenario
    if pieces := scenario.extra_rubble.in_use:
        table.apply("extra-rubble", str(pieces), "Loose rubble is added to the open ground.")
    table.cite("forces")
    waiting = [*scenario.squad, (AMBASSADOR, AMBASSADOR, "The Ambassador")]
    for unit, kind, name in waiting:
        if unit not in table.state.units:
            table.place(unit, MARINES, kind, None, name=name)
    if APC not in table.state.units:
        table.place(APC, MARINES, APC, scenario.apc.space, name="The APC")


def crew_the_apc(table: Game) -> None:
    apc = table.scenario.apc
    prompt = f"Who starts in the APC? It may have {apc.crew}, and each costs {apc.wound_rolls} more wound rolls."
    for seat in range(apc.crew):
        outside = [marine.id for marine in marines(table) if marine.place is None]
        who = table.choose("apc-crew", MARINES, "unit", prompt, [NOBODY, *outside], default=NOBODY)
        if who == NOBODY:
            table.apply("apc-crew", NOBODY, f"Nobody {'else ' if seat else ''}starts in the APC.")
            return
        table.move(table.state.units[who], apc_at(table), how="starts in the APC at")


def issue_the_satchel(table: Game) -> None:
    if squad := marines(table):
        default = next((marine for marine in reversed(squad) if marine.place is None), squad[0])
        prompt = "Who carries the satchel charge?"
        bearer = table.pick("satchel-handling", MARINES, "unit", prompt, squad, default=default.id)
        table.apply("satchel-handling", "issued", f"{bearer.name} carries the satchel charge.", unit=bearer)
        table.change(bearer, gear=SATCHEL)


def starting_wounds(table: Game) -> None:
    """Two Marines roll, and there are two more rolls for each man in the APC."""
    crew = [marine for marine in marines(table) if aboard(table, marine)]
    drawn: list[str] = []
    for _ in range(table.scenario.wound_rolls):
        _wound_at_random(table, drawn)
    for crewman in crew:
        for _ in range(table.scenario.apc.wound_rolls):
            if table.reading("apc-wounds") == "the-crew":
                roll_for_wounds(table, crewman)
            else:
                _wound_at_random(table, drawn)


def _wound_at_random(table: Game, drawn: list[str]) -> None:
    if lots := [marine.id for marine in marines(table) if marine.id not in drawn]:
        table.cause = None
        drawn.append(table.draw("starting-wounds", MARINES, "the squad", lots))
        roll_for_wounds(table, table.state.units[drawn[-1]])


def roll_for_wounds(table: Game, marine: Unit) -> None:
    wounds = int(table.roll("starting-wounds", marine, bands=banded(table.scenario.charts.starting_wounds)).result)
    if wounds >= wounds_left(table, marine):
        wounds = wounds_left(table, marine) - 1
        table.apply("walking-wounded", "survives", f"{marine.name} is badly hurt, but still on his feet.", unit=marine)
    if wounds > 0:
        wound(table, marine, wounds)


def flamer_ammo(table: Game) -> None:
    scenario = table.scenario
    for marine in marines(table):
        tokens = scenario.weapons[scenario.marines[marine.kind].weapon].ammo
        if tokens is not None:
            table.cause = None
            roll = table.roll("flamer-ammo", marine, 2, modifiers=[(tokens, "tokens to begin with")])
            table.change(marine, ammo=roll.total)


STAGES = {
    "muster": muster,
    "apc-crew": crew_the_apc,
    "satchel": issue_the_satchel,
    "starting-wounds": starting_wounds,
    "flamer-ammo": flamer_ammo,
}
