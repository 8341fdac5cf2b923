"""A log played through, step by step."""

from collections import Counter
from dataclasses import dataclass

from hotwash.adapters.vassal.reading.commands import AddPiece, ChangePiece, Chat, Move, Remove, SetStack, Step, Undo
from hotwash.adapters.vassal.reading.logs import Log
from hotwash.adapters.vassal.reading.module import Module
from hotwash.adapters.vassal.reading.pieces import Appearance, Piece, appearance
from hotwash.adapters.vassal.reading.players import NOBODY
from hotwash.adapters.vassal.reading.rolls import Roll, RollReader
from hotwash.adapters.vassal.reading.stacks import Stacks
from hotwash.adapters.vassal.reading.traits import Trait
from hotwash.adapters.vassal.reading.turns import Turn, TurnReader

Change = tuple[Piece | None, Piece | None]
"""A piece before and after. None is not in the game."""


@dataclass(frozen=True)
class Happened:
    changes: tuple[Change, ...]
    mover: str | None
    rolls: tuple[Roll, ...]
    chat: tuple[Chat, ...]
    """Without the reports of rolls."""
    turn: Turn | None
    undoes: int | None
    """The index of the step that this takes back. If that was itself an undo, what it took back stands again."""


class Table:
    def __init__(self, log: Log, module: Module | None = None) -> None:
        self.pieces: dict[str, Piece] = {}
        """As they stand now: at the log's start, and then after each step."""
        self.not_understood: Counter[str] = Counter()
        """What only playing shows, beyond the log's own and the module's. Each piece counts once."""
        self._module = module
        self._sides = module.sides if module else tuple(player.side for player in log.players if player.side)
        self._unstacked = {window.id for window in module.windows if not window.stacks} if module else set()
        self._traits: dict[str, list[Trait]] = {}
        self._looks: dict[str, Appearance] = {}
        self._counted: set[tuple[str, str]] = set()
        self._stacks = Stacks()
        self._rolls = RollReader(module, log.players, log.steps)
        self._turns = TurnReader(module, log.start, log.steps)
        # Old saves may list a stack before its pieces.
        self._apply(tuple(sorted(log.start, key=lambda command: not isinstance(command, AddPiece))))

    @property
    def turn(self) -> Turn | None:
        return self._turns.current

    def step(self, step: Step) -> Happened:
        changes = self._apply(step)
        rolls, chat = self._rolls.read(step)
        players = [command.player for command in step if isinstance(command, Move)]
        for before, after in changes:
            if before and after:  # only its owner masks a piece, though another may be allowed to unmask it
                players.append(after.masked_by if after.masked_by != before.masked_by else None)
                players.append(after.hidden_by if after.hidden_by != before.hidden_by else None)
        players += [roll.player for roll in rolls] + [line.player for line in chat]
        mover = next((player for player in players if player and player != NOBODY), None)
        undoes = step[0].step if step and isinstance(step[0], Undo) else None
        return Happened(changes, mover, rolls, chat, self._turns.read(step), undoes)

    def _apply(self, step: Step) -> tuple[Change, ...]:
        for command in step:
            match command:
                case Move():
                    self._move(command)
                case SetStack():
                    self._stacks.set(command)
                case AddPiece():
                    self._traits[command.id] = list(command.traits)
                    self._redraw(command.id)
                    self._stacks.place(command.id, command.at)
                case ChangePiece() if command.id in self._traits:
                    self._change(command)
                case Remove():
                    self._remove(command.id)
        changes = [(self.pieces.get(id), self._piece(id)) for id in self._stacks.settle()]
        for before, after in changes:
            if after:
                self.pieces[after.id] = after
            elif before:
                del self.pieces[before.id]
        return tuple(change for change in changes if change[0] != change[1])

    def _move(self, move: Move) -> None:
        if move.id in self._traits:
            may_stack = self._looks[move.id].stacks and move.to[0] not in self._unstacked
            self._stacks.move(move.id, move.to, move.onto, may_stack)
        elif move.id in self._stacks:
            self._stacks.shift(move.id, move.to)
        else:  # VASSAL too does nothing, and the next log starts without the move
            self.not_understood["move of a piece that is not there"] += 1

    def _change(self, change: ChangePiece) -> None:
        traits = self._traits[change.id]
        for index, trait in change.traits:
            traits[index : index + 1] = [trait]
        if change.traits:
            self._redraw(change.id)
        if change.at and change.at != self._stacks.position(change.id):
            self._stacks.place(change.id, change.at)

    def _remove(self, id: str) -> None:
        if self._traits.pop(id, None) is not None:
            del self._looks[id]
            self._stacks.lift(id)
        else:
            self._stacks.dissolve(id)

    def _redraw(self, id: str) -> None:
        look = self._looks[id] = appearance(self._traits[id], self._module, self._sides)
        self._stacks.disturb(id)
        self.not_understood.update(sorted(what for what in look.missed if (id, what) not in self._counted))
        self._counted.update((id, what) for what in look.missed)

    def _piece(self, id: str) -> Piece | None:
        at, stack = self._stacks.position(id), self._stacks.stack_of(id)
        if at is None:
            return None
        look, deck = self._looks[id], stack.deck if stack else None
        face_down = deck is not None and deck.face_down
        return Piece(
            id,
            *at,
            stack=stack.id if stack else None,
            height=self._stacks.height(id),
            deck=deck.name if deck else None,
            name=look.name,
            basic_name=look.basic_name,
            levels=look.levels,
            masked_by=NOBODY if face_down else None if deck else look.masked_by,
            hidden_by=NOBODY if face_down else look.hidden_by,
            mask_name=look.mask_name,
            layers=look.layers,
            mask_layers=look.mask_layers,
            properties=look.properties,
            side=look.side,
        )
