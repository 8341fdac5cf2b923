"""PSYWAR: secret allocation, combat, and the loss and return of markers."""

from hotwash.domain.kit import Objection, State
from hotwash.domain.rulesets.angola.front import Front, suppression
from hotwash.domain.rulesets.angola.options import psywar_effects as effects
from hotwash.domain.rulesets.angola.prompts import ask, pick_place
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.sides import ANTI_COMMUNIST, COMMUNIST, ENEMY, PLAYER, SIDES, player
from hotwash.domain.rulesets.angola.wording import after

_BLACK_OPS = {"eliminate-marker": "Eliminate an enemy PSYWAR marker", "suppress": "Suppress an enemy-occupied hex"}
_EFFECTS = (effects.INTEL, effects.MOBILISE, _BLACK_OPS)
_RULES = {1: "psywar-intel", 2: "psywar-mobilisation", 3: "psywar-black-op"}


def box(side: str) -> str:
    """The name of the marker that counts a side's available PSYWAR markers."""
    return f"{side}-psywar"


def allocation(side: str) -> str:
    """The name of the secret marker that says how many of them it has committed."""
    return f"{side}-psywar-committed"


def available(state: State, side: str) -> int:
    return max(state.markers.number(box(side)), 0)


def gain(table: Game, side: str, markers: int) -> None:
    table.mark(box(side), max(available(table.state, side) + markers, 0))


def deploy(table: Game) -> None:
    if table.option("psywar"):
        table.cite("psywar-markers")
        for side, markers in table.scenario.psywar.markers.items():
            gain(table, side, markers)


def receive(table: Game) -> None:
    """Markers arrive as reinforcements, and come back from the refit track."""
    if not table.option("psywar"):
        return
    state = table.state
    for owner, turns in table.scenario.psywar.reinforcements.items():
        if state.turn in turns:
            table.apply("psywar-markers", "received", f"{player(owner)} receives PSYWAR reinforcements.")
            gain(table, owner, turns.count(state.turn))
    for side in SIDES:
        if returning := state.markers.number(_track(side, state.turn)):
            table.apply("psywar-markers", "returned", f"{player(side)} has PSYWAR markers back from the refit track.")
            gain(table, side, returning)
            table.mark(_track(side, state.turn), None)


def step(table: Game) -> None:
    if side := next((side for side in SIDES if side not in table.state.acted), None):
        table.act(side)
        _allocate(table, side)
    else:
        _resolve(table)
        table.end_phase()


def _allocate(table: Game, side: str) -> None:
    markers = available(table.state, side)
    word = "commit-0"
    if markers:
        prompt = f"{player(side)} commits PSYWAR markers in secret, and keeps the rest in reserve."
        hints = {f"commit-{count}": f"{markers - count} in reserve" for count in range(min(markers, 100) + 1)}
        word = ask(table, "psywar-allocation", side, "allocation", prompt, list(hints), hints)
    table.cite("psywar-allocation")
    with table.secretly(side):
        table.mark(allocation(side), int(word.removeprefix("commit-")))


def _resolve(table: Game) -> None:
    committed = {side: table.state.markers.number(allocation(side)) for side in SIDES}
    counts = " and ".join(f"{PLAYER[side]} {committed[side]}" for side in SIDES)
    table.apply("psywar-allocation", "revealed", f"PSYWAR markers committed: {counts}.")
    for side in SIDES:
        table.mark(allocation(side), None)
    if not any(committed.values()):
        table.apply("psywar-zero-out", "no-combat", "Nothing is committed, so there is no PSYWAR combat.")
        return
    attacker = max(SIDES, key=lambda side: committed[side])
    if committed[COMMUNIST] == committed[ANTI_COMMUNIST]:
        attacker = table.roll("psywar-tie", COMMUNIST, bands=((3, COMMUNIST), (6, ANTI_COMMUNIST))).result
    differential = committed[attacker] - committed[ENEMY[attacker]]
    table.apply("psywar-combat", attacker, f"{player(attacker)} attacks at a differential of +{differential}.")
    chart, markers = table.scenario.psywar, f"{committed[attacker]} to {committed[ENEMY[attacker]]}"
    explain = after(table, "psywar", f"Markers at {markers} are the {chart.column(differential).least:+g} column")
    result = table.roll("psywar", attacker, bands=chart.bands(differential), explain=explain).result
    if result in ("BB", "D3") and available(table.state, attacker) > committed[attacker]:
        table.apply("psywar-reserve", "safe", f"{player(attacker)}'s markers in reserve are out of harm's way.")
    if result == "BB":
        table.apply("psywar-blowback", "blowback", "The campaign blows back on the attacker.")
        _eliminate(table, attacker)
    elif result == "D3":
        mirrors = table.reading("d3") == "mirrors-a3"
        table.apply("psywar-d3", table.reading("d3"))
        _reward(table, ENEMY[attacker], 3 if mirrors else 2, exposed=True)
    elif result != "none":
        side = attacker if result[0] == "A" else ENEMY[attacker]
        exposed = committed[ENEMY[side]] > 0 or (result == "A3" and table.reading("a3-reserve") == "exposed")
        _reward(table, side, int(result[1]), exposed=exposed)


def _reward(table: Game, side: str, level: int, *, exposed: bool) -> None:
    """The winner takes an effect of this level or a lower one. `exposed`: an enemy marker can be hit."""
    front = Front(table.state, table.scenario, side)
    barred: dict[str, Objection] = {}
    if not (exposed and available(table.state, ENEMY[side])):
        barred["eliminate-marker"] = Objection("psywar-black-op", "The enemy has no marker outside his reserve.")
    if not front.targets():
        barred["suppress"] = Objection("psywar-black-op", "The enemy occupies no hex.")
    for higher in _EFFECTS[level:]:
        barred |= dict.fromkeys(higher, Objection(_RULES[level], "That takes a better result."))
    hints = {word: hint for effect in _EFFECTS for word, hint in effect.items() if word not in barred}
    prompt = f"{player(side)} chooses what the PSYWAR result gives him."
    word = table.choose(_RULES[level], side, "effect", prompt, list(hints), hints=hints, why_not=barred.get)
    if word in effects.INTEL:
        effects.examine(table, side, word)
    elif word in effects.MOBILISE:
        effects.mobilise(table, side)
    elif word == "eliminate-marker":
        _eliminate(table, ENEMY[side])
    else:
        place = pick_place(table, "psywar-black-op", side, "suppress", "Which hex is suppressed?", front.targets())
        table.apply("psywar-black-op", "suppressed", f"A black operation suppresses {front.name(place)}.")
        table.mark(suppression(place), True, place=place)


def _eliminate(table: Game, side: str) -> None:
    gain(table, side, -1)
    track = _track(side, table.state.turn + table.roll("psywar-refit", side).total)
    table.mark(track, table.state.markers.number(track) + 1)


def _track(side: str, turn: int) -> str:
    return f"{side}-psywar-due-turn-{turn}"
