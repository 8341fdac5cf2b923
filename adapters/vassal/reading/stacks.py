"""Where each piece is, and in which stack, kept as VASSAL keeps it."""

from collections import defaultdict
from dataclasses import dataclass, field

from hotwash.adapters.vassal.reading.commands import Deck, Position, SetStack


@dataclass(eq=False)
class Stack:
    id: str
    at: Position
    deck: Deck | None = None
    members: list[str] = field(default_factory=list)


class Stacks:
    def __init__(self) -> None:
        self._disturbed: dict[str, None] = {}
        self._lowest_change: dict[Stack, int] = {}
        self._heights: dict[str, int] = {}
        self._loose: dict[str, Position] = {}
        self._stack_of: dict[str, Stack] = {}
        self._stacks: dict[str, Stack] = {}
        self._filled: dict[Position, dict[str, Stack]] = defaultdict(dict)
        """The decks and the stacks with members at each position. Empty stacks pile up for as long as a game lasts."""
        self._emptied: dict[Position, Stack] = {}
        self._made = 0

    def __contains__(self, id: str) -> bool:
        return id in self._stacks

    def stack_of(self, piece: str) -> Stack | None:
        return self._stack_of.get(piece)

    def height(self, piece: str) -> int:
        """As of the last `settle`."""
        return self._heights[piece] if piece in self._stack_of else 0

    def disturb(self, piece: str) -> None:
        self._disturbed[piece] = None

    def settle(self) -> list[str]:
        """The pieces that may have changed since the last call, in the order that they were touched."""
        for stack, lowest in self._lowest_change.items():
            for height in range(lowest, len(stack.members)):
                self._heights[stack.members[height]] = height
                self.disturb(stack.members[height])
        disturbed = list(self._disturbed)
        self._disturbed.clear()
        self._lowest_change.clear()
        return disturbed

    def position(self, piece: str) -> Position | None:
        return self._stack_of[piece].at if piece in self._stack_of else self._loose.get(piece)

    def place(self, piece: str, at: Position) -> None:
        """Put a piece down by itself."""
        self.lift(piece)
        self._loose[piece] = at

    def lift(self, piece: str) -> None:
        self.disturb(piece)
        self._loose.pop(piece, None)
        if stack := self._stack_of.pop(piece, None):
            height = stack.members.index(piece)
            del stack.members[height]
            self._changed(stack, height)

    def move(self, piece: str, to: Position, onto: str | None, may_stack: bool) -> None:
        """A piece goes on top of the one named, or else to the bottom of whatever is there."""
        self.place(piece, to)
        if to[0] is None:
            return
        there = self._filled[to].values()
        if onto is not None and onto != piece and self.position(onto) == to:
            if onto not in self._stack_of:
                self._insert(onto, self._new(to), 0)
            stack = self._stack_of[onto]
            self._insert(piece, stack, stack.members.index(onto) + 1)
        elif stack_there := next((stack for stack in there if stack.deck or may_stack), None):
            self._insert(piece, stack_there, 0 if onto is None else len(stack_there.members))
        elif may_stack:
            self._insert(piece, self._new(to), 0)

    def set(self, command: SetStack) -> None:
        self.dissolve(command.id)
        stack = self._stacks[command.id] = Stack(command.id, command.at, command.deck)
        for piece in command.members:
            if self.position(piece) is not None:
                self._insert(piece, stack, len(stack.members))
        self._changed(stack, 0)

    def shift(self, id: str, to: Position) -> None:
        stack = self._stacks[id]
        self.set(SetStack(id=id, at=to, members=tuple(stack.members), deck=stack.deck))

    def dissolve(self, id: str) -> None:
        """Take a stack away, and leave its members loose where it was."""
        stack = self._stacks.pop(id, None)
        if stack is None:
            return
        for piece in stack.members:
            del self._stack_of[piece]
            self.place(piece, stack.at)
        self._filled[stack.at].pop(id, None)
        self._lowest_change.pop(stack, None)

    def _new(self, at: Position) -> Stack:
        """The stack that was last emptied here, which is where an undone move returns to, or else one of our own."""
        stack = self._emptied.get(at)
        if stack is None or stack.members or self._stacks.get(stack.id) is not stack:
            self._made += 1
            stack = Stack(f"stack-{self._made}", at)
            self._stacks[stack.id] = stack
        return stack

    def _insert(self, piece: str, stack: Stack, height: int) -> None:
        self.lift(piece)
        self._stack_of[piece] = stack
        stack.members.insert(height, piece)
        self._changed(stack, height)

    def _changed(self, stack: Stack, lowest: int) -> None:
        self._lowest_change[stack] = min(lowest, self._lowest_change.get(stack, lowest))
        if stack.members or stack.deck:
            self._filled[stack.at][stack.id] = stack
        else:
            self._filled[stack.at].pop(stack.id, None)
            self._emptied[stack.at] = stack
