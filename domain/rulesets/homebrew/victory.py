"""Victory: places held, exits, and who has won. Losses are scored as they happen."""

from hotwash.domain.kit import GameOver, Objective, State, Unit, Verdict, procedure
from hotwash.domain.rulesets.homebrew.facts import Facts
from hotwash.domain.rulesets.homebrew.gamefile import Game, GameFile
from hotwash.domain.rulesets.homebrew.language.formulas import whole
from hotwash.domain.rulesets.homebrew.schema import Exit, Hold, Victory

EXITED = "off by an exit"
_ON_POINTS = Victory()


def holder(state: State, place: str) -> str:
    return state.markers.text(f"held-{place}")


def hand_out_places(table: Game) -> None:
    for side, places in (table.scenario.victory or _ON_POINTS).held.items():
        for place in table.scenario.places(places):
            _take(table, place, side)
    take_places(table)


def take_places(table: Game) -> None:
    """A place belongs to the last side that stood there alone and in plain sight."""
    objectives, present = table.scenario.objectives, dict[str, set[str]]()
    for unit in table.state.units.values() if objectives else ():
        if unit.place in objectives and unit.seen_by is None:
            present.setdefault(unit.at, set()).add(unit.side)
    for place, sides in present.items():
        if len(sides) == 1 and holder(table.state, place) not in sides:
            _take(table, place, *sides)


@procedure
def _take(table: Game, place: str, side: str) -> None:
    table.cite("victory")
    table.mark(f"held-{place}", side, place=place)


def exit_for(game: GameFile, unit: Unit) -> Exit | None:
    exits = (game.victory or _ON_POINTS).exits
    return next((way for way in exits if way.side == unit.side and unit.place in game.places(way.places)), None)


def exit_points(state: State, game: GameFile, unit: Unit) -> int:
    way = exit_for(game, unit)
    return whole(Facts.of(state, game, unit).value(way.points)) if way else 0


def leave(table: Game, unit: Unit) -> None:
    points = exit_points(table.state, table.scenario, unit)
    table.reveal(unit)
    table.remove(unit, EXITED)
    table.score(unit.side, points, "victory", f"{unit.name} gets away", unit=unit.id)


def score_turn(table: Game) -> None:
    rules = table.scenario.victory or _ON_POINTS
    _score_places(table, every_turn=True)
    if _outright(table.state, table.scenario) or (rules.enough and max(table.state.vp.values()) >= rules.enough):
        raise GameOver


def fought_out(state: State, game: GameFile) -> bool:
    """Whether at most one side has anything left to play with."""
    return bool(game.victory and state.gone) and len(game.sides) > 1 and len(_in_the_field(state, game)) < 2


def ended(state: State, game: GameFile) -> bool:
    """Whether the file's own condition for the end is met."""
    return bool(game.victory and Facts(state, game, next(iter(game.sides))).value(game.victory.ends))


def finish(table: Game) -> Verdict:
    state, game = table.state, table.scenario
    rules, vp = game.victory or _ON_POINTS, state.vp
    _score_places(table, every_turn=False)
    leaders = [side for side in vp if vp[side] == max(vp.values())]
    score = " to ".join(map(str, sorted(vp.values(), reverse=True)))
    winner, how = leaders[0] if len(leaders) == 1 else None, f"on points, {score}"
    if winner is None and rules.ties in leaders:
        winner, how = rules.ties, f"with the points level, {score}"
    survivors = _in_the_field(state, game) | {unit.side for unit in state.gone.values() if unit.fate == EXITED}
    if rules.last_side_wins and fought_out(state, game) and len(survivors) == 1:
        winner, how = min(survivors), "as the last side in the field"
    winner, how = _outright(state, game) or (winner, how)
    objectives = [Objective(side=side, text="Win the game", met=side == winner) for side in vp]
    objectives += [
        Objective(side=side, text=f"Hold {hold_name(game, hold)}", met=_holds_all(state, game, hold, side))
        for hold in rules.hold
        for side in ([hold.side] if hold.side else vp)
    ]
    result = f"Victory for {game.named_sides[winner].name} {how}." if winner else f"Level on points, {score}."
    return Verdict(result, winner, tuple(objectives))


def hold_name(game: GameFile, hold: Hold) -> str:
    return hold.name or ", ".join(map(game.board.name, game.places(hold.places)))


def _in_the_field(state: State, game: GameFile) -> set[str]:
    sides = {unit.side for unit in state.units.values()}
    if len(sides) > 1:
        return sides
    due = (listed for name, listed in game.units.items() if listed.turn and not state.anyone(name))
    return sides | {listed.side for listed in due if Facts(state, game, listed.side).value(listed.when)}


def _holds_all(state: State, game: GameFile, hold: Hold, side: str) -> bool:
    return hold.side in (None, side) and all(holder(state, place) == side for place in game.places(hold.places))


def _outright(state: State, game: GameFile) -> tuple[str, str] | None:
    for hold in (game.victory or _ON_POINTS).hold:
        for side in game.sides if hold.wins else ():
            if _holds_all(state, game, hold, side):
                return side, f"by holding {hold_name(game, hold)}"
    return None


def _score_places(table: Game, *, every_turn: bool) -> None:
    state, game = table.state, table.scenario
    for hold in [hold for hold in (game.victory or _ON_POINTS).hold if hold.every_turn == every_turn]:
        for side in [hold.side] if hold.side else game.sides:
            held = [game.board.name(place) for place in game.places(hold.places) if holder(state, place) == side]
            if hold.all and _holds_all(state, game, hold, side):
                table.score(side, hold.points, "victory", f"Holding {hold_name(game, hold)}")
            elif not hold.all:
                table.score(side, hold.points * len(held), "victory", f"Holding {', '.join(held)}")
