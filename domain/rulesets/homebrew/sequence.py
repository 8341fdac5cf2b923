"""The sequence of play: each phase begins by itself, and then its sides give orders until they have finished."""

from hotwash.domain.kit import SETUP, Dice, GameOver, State
from hotwash.domain.rulesets.homebrew import hiding, initiative, reactions, setup, victory
from hotwash.domain.rulesets.homebrew.facts import Facts
from hotwash.domain.rulesets.homebrew.forces import stat_name
from hotwash.domain.rulesets.homebrew.gamefile import Game, GameFile
from hotwash.domain.rulesets.homebrew.orders import END_PHASE, Orders, give, is_open
from hotwash.domain.rulesets.homebrew.resolution import Resolution
from hotwash.domain.rulesets.homebrew.schema import Phase, each
from hotwash.domain.rulesets.homebrew.units import set_trait

BEGUN, FINISHED = "phase:begun", "finished:"
"""Actors that are no unit. They are in `state.acted` once the phase has begun, and a side has finished."""
LAST_TO_ACT = "_last-to-act"
END_OF_TURN = "turn"


def step(table: Game) -> None:
    state, game = table.state, table.scenario
    if state.phase == SETUP:
        setup.set_up(table)
        return
    phase = game.sequence[state.phase]
    if BEGUN not in state.acted:
        table.act(BEGUN)
        _begin(table, phase)
    elif not _next_order(table, phase):
        _end_phase(table)
        return
    hiding.spot(table)
    victory.take_places(table)
    if victory.fought_out(state, game) or victory.ended(state, game):
        table.cause = None
        raise GameOver


def end_turn(table: Game) -> None:
    _lapse(table, END_OF_TURN)
    victory.score_turn(table)


def _begin(table: Game, phase: Phase) -> None:
    state, game = table.state, table.scenario
    sides = each(phase.side) or tuple(game.sides)
    if state.phase == next(iter(game.phases)) and game.initiative:
        initiative.roll(table, Dice.require(game.initiative))
    if not Facts(state, game, sides[0]).value(phase.when):
        _end_phase(table)
        return
    _lapse(table, state.phase)
    setup.reinforce(table, sides)
    resolution = Resolution(table)
    for name in phase.automatic:
        for unit in [unit for unit in state.units.values() if unit.side in sides and unit.place]:
            reactions.roll_automatic(resolution, name, unit)


def _next_order(table: Game, phase: Phase) -> bool:
    """False if no side has anything left to order."""
    state, game = table.state, table.scenario
    waiting = _waiting(state, game, phase)
    for side in waiting:
        orders = Orders(state, game, side)
        if not (orders.offered or (game.free_entries and (orders.words or not phase.automatic))):
            continue
        if not give(table, orders):
            table.act(FINISHED + side)
            if len(waiting) == 1:
                table.end_phase()
        elif phase.alternate:
            table.mark(LAST_TO_ACT, (str(state.turn), state.phase, side))
        return True
    return False


def _waiting(state: State, game: GameFile, phase: Phase) -> list[str]:
    """The sides that have not finished, with the next to act first."""
    sides = initiative.in_order(state, phase, list(each(phase.side) or game.sides))
    sides = sides[: 1 if is_open(state, game, phase) else None]
    last = state.markers.words(LAST_TO_ACT)
    if phase.alternate and last[:2] == (str(state.turn), state.phase) and last[-1] in sides:
        after = sides.index(last[-1]) + 1
        sides = sides[after:] + sides[:after]
    return [side for side in sides if FINISHED + side not in state.acted]


def _end_phase(table: Game) -> None:
    """A turn in which nobody had anything to order waits for the players, so that a game cannot run on by itself."""
    state, game = table.state, table.scenario
    if state.phase == next(reversed(game.phases)) and all(
        ":" in actor and FINISHED not in actor for actor in state.steps
    ):
        prompt = "Nobody had anything to order in this turn. What now?"
        if table.choose("sequence", next(iter(game.sides)), "idle", prompt, [END_PHASE, "end-game"]) != END_PHASE:
            raise GameOver
    table.end_phase()


def _lapse(table: Game, moment: str) -> None:
    for name in [stat_name(name) for name, rule in table.scenario.states.items() if rule.until == moment]:
        for unit in [unit for unit in table.state.units.values() if name in unit.traits]:
            table.cite("sequence")
            set_trait(table, unit, name, None)
