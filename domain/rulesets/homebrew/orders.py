"""The menu of a phase: the file's actions, movement, and the entries that are left to the players."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial

from hotwash.domain.kit import Objection, State, Unit
from hotwash.domain.rulesets.freeform.orders import ENTRIES
from hotwash.domain.rulesets.homebrew import actions, hiding, movement, reactions, victory
from hotwash.domain.rulesets.homebrew.facts import Facts
from hotwash.domain.rulesets.homebrew.gamefile import Game, GameFile
from hotwash.domain.rulesets.homebrew.resolution import Resolution
from hotwash.domain.rulesets.homebrew.schema import EXIT, MOVE, Phase
from hotwash.domain.rulesets.homebrew.texts import title
from hotwash.domain.rulesets.homebrew.units import DONE, orders_this

END_PHASE = "end-phase"


def is_open(state: State, game: GameFile, phase: Phase) -> bool:
    """Whether the file leaves it to the players who acts next, so that one of them keeps the log for all."""
    return not (phase.side or phase.alternate or game.victory or game.initiative or hiding.in_play(state, game))


class Orders:
    """What a side can order now."""

    def __init__(self, state: State, game: GameFile, side: str) -> None:
        self.state, self.game, self.side = state, game, side
        self.phase = phase = game.sequence[state.phase]
        self.open = is_open(state, game, phase)
        self.limit = phase.orders or (None if self.open else 1)
        self.words = game.orders_in(phase)
        self.ready = [
            unit
            for unit in state.units.values()
            if (unit.side == side or self.open) and unit.place and unit.strength and not self._spent(unit)
        ]
        self._around: dict[str, movement.Surroundings] = {}
        self._eligibility: dict[tuple[str, str], actions.Eligibility] = {}

    @cached_property
    def offered(self) -> list[str]:
        """In a game with no units, a side takes an action itself."""
        if self.open and not self.state.units:
            return [word for word in self.words if word in self.game.actions]
        return [word for word in self.words if next(self.able(word), None)]

    def around(self, side: str) -> movement.Surroundings:
        if side not in self._around:
            self._around[side] = movement.Surroundings(self.state, self.game, side)
        return self._around[side]

    def eligibility(self, word: str, side: str) -> actions.Eligibility:
        if (word, side) not in self._eligibility:
            self._eligibility[word, side] = actions.Eligibility(self.state, self.game, word, side)
        return self._eligibility[word, side]

    def able(self, word: str) -> Iterator[Unit]:
        if word in (MOVE, EXIT):
            return (unit for unit in self.ready if not self._cannot_go(word, unit))
        return (unit for unit in self.ready if self.eligibility(word, unit.side).able(unit))

    def why_not_unit(self, word: str, name: str) -> Objection | None:
        unit = self.state.units.get(name)
        if unit is None or not unit.is_seen_by(self.side):
            return None
        if unit.side != self.side and not self.open:
            return Objection("sequence", f"{unit.name} is on another side.")
        if unit not in self.ready:
            return Objection("sequence", f"{unit.name} can be given no more orders in this phase.")
        if word in (MOVE, EXIT):
            return self._cannot_go(word, unit)
        return self.eligibility(word, unit.side).why_unable(unit)

    def why_not(self, word: str) -> Objection | None:
        if word in self.words:
            return Objection(word if word != EXIT else "victory", f"No unit can {word} now.")
        if word in self.game.actions or word == MOVE:
            return Objection("sequence", f"Nobody may {word} in this phase.")
        return None

    def _spent(self, unit: Unit) -> bool:
        if not (self.limit and DONE in unit.traits):
            return False
        given = orders_this(self.state, unit, "phase")
        # A reaction is not one of the phase's orders, unless the phase lists it too.
        return sum(order in self.words for order in given) >= self.limit

    def _cannot_go(self, word: str, unit: Unit) -> Objection | None:
        if word == EXIT and victory.exit_for(self.game, unit) is None:
            return Objection("victory", f"{unit.name} is not at one of its side's exits.")
        if self.game.movement and (self.limit or 0) > 1 and MOVE in orders_this(self.state, unit, "phase"):
            return Objection(MOVE, f"{unit.name} has already moved in this phase.")
        return self.around(unit.side).objection(unit)


def give(table: Game, orders: Orders) -> bool:
    """Ask a side for one order, and carry it out. False if the side has finished."""
    game, side = table.scenario, orders.side
    barred = ENTRIES.objections(table, side) if game.free_entries else {}
    options = [*orders.offered, *(entry for entry in game.free_entries if entry not in barred), END_PHASE]
    hints = {word: game.actions[word].text for word in orders.offered if word in game.actions}
    prompt = "What happens next?" if orders.open else f"{game.named_sides[side].name}: what is the next order?"
    unit = None
    with hiding.discreetly(table, side):
        word = table.choose(
            "sequence",
            side,
            "action",
            prompt,
            options,
            hints=hints,
            why_not=_either(barred.get, orders.why_not),
            anyone=orders.open,
        )
        if word in orders.offered and table.state.units:
            rule, verb = ("victory" if word == EXIT else word), title(word, game.actions.get(word))
            able = [unit.id for unit in orders.able(word)]
            why_not = partial(orders.why_not_unit, word)
            name = table.choose(rule, side, "unit", f"{verb}: which unit?", able, why_not=why_not, anyone=orders.open)
            unit = table.state.units[name]
    table.act(unit if unit and unit.seen_by is None else side)
    if word == END_PHASE:
        return False
    if word not in orders.offered:
        ENTRIES.orders[word].carry_out(table, side)
    elif unit is None:
        roller = table.choose(word, side, "side", "Who does it?", list(game.sides), anyone=True)
        Resolution(table).carry_out(word, Facts(table.state, game, roller))
    elif word == MOVE:
        if movement.move(table, unit, orders.around(unit.side)):
            reactions.after_move(table, unit)
    elif word == EXIT:
        victory.leave(table, unit)
    else:
        actions.act(table, word, unit, orders.ready)
    return True


def _either(*objectors: Callable[[str], Objection | None]) -> Callable[[str], Objection | None]:
    return lambda word: next(filter(None, (objector(word) for objector in objectors)), None)
