"""King of the Hill: a whole rule set in one file."""

from hotwash.domain.kit import (
    SETUP,
    Chart,
    Choice,
    Objection,
    Objective,
    RuleSet,
    Scenario,
    State,
    Table,
    Unit,
    Verdict,
    Whim,
    Word,
    at_least,
)


class Hill(Scenario):
    range: int
    squads: dict[Word, tuple[Word, ...]]
    map: Chart

    def chart(self) -> Chart:
        return self.map

    def on_hill(self, unit: Unit) -> bool:
        return self.board.terrain.get(unit.place or "") == "hill"


def step(table: Table[Hill]) -> None:
    """Do the next thing: set up, or let one squad act. All that a step needs to know is in the state."""
    state = table.state
    if state.phase == SETUP:
        table.cite("act")
        for side, places in table.scenario.squads.items():
            for number, place in enumerate(places, 1):
                table.place(f"{side}-{number}", side, "squad", place)
        table.end_phase()
    elif waiting := [unit for unit in on_map(state) if unit.id not in state.acted]:
        act(table, waiting[0])
    else:
        table.end_phase()


def act(table: Table[Hill], squad: Unit) -> None:
    table.act(squad)
    board = table.scenario.board
    enemies = [unit for unit in on_map(table.state) if unit.side != squad.side]
    targets = [enemy.id for enemy in enemies if board.span(squad.at, enemy.at) <= table.scenario.range]

    def why_not(word: str) -> Objection | None:
        return Objection("fire", f"{word} is out of range.") if word in [enemy.id for enemy in enemies] else None

    prompt = f"{squad.name}: fire at a squad, move to a hex, or hold?"
    options = [*targets, *board.neighbours[squad.at], "hold"]
    order = table.choose("act", squad, "action", prompt, options, why_not=why_not)
    if order in targets:
        fire(table, squad, table.state.units[order])
    elif order != "hold":
        table.move(squad, order)


def fire(table: Table[Hill], firer: Unit, target: Unit) -> None:
    on_hill = table.scenario.on_hill
    in_cover = on_hill(target) and (table.reading("cover") == "always" or not on_hill(firer))
    modifiers = [(-1, "on the hill")] if in_cover else []
    shot = table.roll("fire", firer, against=target, modifiers=modifiers, bands=at_least(4, "hit", "miss"))
    if shot.result == "hit":
        table.casualty(target, "down", hit_by=firer)
        if target.strength == 0:
            table.remove(target, "wiped out")


def end_turn(table: Table[Hill]) -> None:
    for squad in filter(table.scenario.on_hill, on_map(table.state)):
        table.score(squad.side, 1, "hill", f"{squad.name} holds the hill")


def finish(table: Table[Hill]) -> Verdict:
    vp = table.state.vp
    winner = None if vp["blue"] == vp["red"] else max(vp, key=lambda side: vp[side])
    objectives = tuple(Objective(side=side, text="Hold the hill longest", met=side == winner) for side in vp)
    return Verdict(f"{winner.title()} is king of the hill." if winner else "A draw.", winner, objectives)


def sensible(view: State, scenario: Hill, question: Choice, whim: Whim) -> str:
    """Make for the hill, and shoot from it."""
    squad, board = view.units[question.unit or ""], scenario.board
    if scenario.on_hill(squad):
        return whim.pick([word for word in question.options if word in view.units] or ["hold"])
    hill = [place for place, terrain in board.terrain.items() if terrain == "hill"]
    return min(board.neighbours[squad.at], key=lambda place: min(board.span(place, top) for top in hill))


def on_map(state: State) -> list[Unit]:
    """The umpire may have moved a squad off the map, or emptied it."""
    return [unit for unit in state.units.values() if unit.place and unit.strength]


RULES = RuleSet(
    name="hill",
    version=1,
    package=__name__,
    scenario=Hill,
    step=step,
    end_turn=end_turn,
    finish=finish,
    sensible=sensible,
)
