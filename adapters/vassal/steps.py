"""Turns logs into events: a step for the position that each starts from, and one for each of its own."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from hotwash.adapters.vassal.book import Book
from hotwash.adapters.vassal.gaps import differences
from hotwash.adapters.vassal.order import Outline
from hotwash.adapters.vassal.places import Places
from hotwash.adapters.vassal.reading.commands import Chat
from hotwash.adapters.vassal.reading.module import Module
from hotwash.adapters.vassal.reading.pieces import Piece
from hotwash.adapters.vassal.reading.rolls import Roll
from hotwash.adapters.vassal.reading.table import Happened, Table
from hotwash.adapters.vassal.reading.turns import Turn
from hotwash.adapters.vassal.sides import UNCLAIMED, Sides
from hotwash.adapters.vassal.units import Units, both, piece_name
from hotwash.domain import events as ev
from hotwash.domain import limits
from hotwash.domain.model import Audience
from hotwash.domain.state import State
from hotwash.projections.phrases import counted

_LAST_TURN = 10_000
_STEP_ENDED = ev.StepEnded()
_TOLD = (ev.UnitPlaced, ev.UnitMoved, ev.UnitRemoved, ev.UnitConcealed, ev.UnitRevealed, ev.RuleApplied)
"""The events about a piece that the story tells."""


class _Done(NamedTuple):
    """What an undo needs to know of a step: the number of its first event, and its rolls with theirs."""

    n: int
    rolls: list[tuple[int, Roll]]


class Steps:
    """With no module there are no places, and so no units: only rolls, chat and turns."""

    def __init__(
        self, state: State, module: Module | None, places: Places | None, sides: Sides, owners: Mapping[str, str]
    ) -> None:
        self._module, self.places, self._sides = module, places, sides
        self.out = Book(state, sides)
        self.units = Units(self.out, places, sides, owners) if places else None
        self.not_understood: Counter[str] = Counter()
        self._last: tuple[Outline, Table] | None = None

    def follow(self, earlier: Outline) -> None:
        """Go on from a log that the game already has."""
        table = Table(earlier.log, self._module)
        for step in earlier.log.steps:
            table.step(step)
        self._last = earlier, table

    def add(self, each: Outline, fixed: Mapping[str, str]) -> None:
        """`fixed` are the sides that the umpire has given pieces on another line."""
        log, table = each.log, Table(each.log, self._module)
        self._sides.seat(log.players)
        repeated = self._repeated(each)
        for step in log.steps[:repeated]:
            table.step(step)
        self._start(each, table, fixed)
        tracker = table.turn.tracker if table.turn else None
        done: dict[int, _Done] = {}
        for index, step in enumerate(log.steps[repeated:], repeated):
            happened = table.step(step)
            if happened.changes or happened.rolls or happened.chat or happened.turn or happened.undoes is not None:
                player = happened.mover or each.player
                self._begin(log.name, index + 1, player)
                if happened.undoes is not None:
                    self._undo(player, done.get(happened.undoes))
                done[index] = _Done(self.out.state.n + 1, self._play(happened, player))
                if happened.turn and tracker in (None, happened.turn.tracker):
                    self._turn(happened.turn, moved_on=happened.undoes is None)
                self.out.end_step(_STEP_ENDED)
        self.not_understood += Counter(log.not_understood) + table.not_understood
        self._last = each, table

    def _repeated(self, each: Outline) -> int:
        """A player who starts logging before stepping through the last log records all its steps again."""
        if self._last is None or self._last[0].start != each.start:
            return 0
        earlier = self._last[0].log.steps
        return len(earlier) if each.log.steps[: len(earlier)] == earlier else 0

    def _begin(self, file: str, step: int, player: str | None) -> None:
        self.out.because(self.out.emit(ev.StepImported(file=file, step=step, player=player)), "vassal")

    def _start(self, each: Outline, table: Table, fixed: Mapping[str, str]) -> None:
        self._begin(each.log.name, 0, each.player)
        if self._last:
            self._gap(*self._last, table)
        if self.units:
            self.units.set_out(table.pieces, fixed)
        if table.turn or not self.out.state.turn:
            self._turn(table.turn, moved_on=bool(self._last and self._last[1].turn != table.turn))
        self.out.end_step(_STEP_ENDED)

    def _gap(self, earlier: Outline, ended: Table, starts: Table) -> None:
        found = list(differences(ended.pieces, starts.pieces, self._where))
        was, now = ended.turn, starts.turn
        jumped = f" It ended in {was.name}, and this starts in {now.name}." if was and now and was != now else ""
        if not found and not (was and now and was.number != now.number):
            return
        self.out.rule = "gap"
        self.out.cause = self._say(
            f"This does not start where {earlier.log.name} ended: {counted(len(found), 'piece')} "
            f"{'differs' if len(found) == 1 else 'differ'}.{jumped} "
            "A log is missing, or something was changed off the record.",
            ev.CAUTION,
        )
        for before, after, text in found:
            self._say(text, ev.CAUTION, both(self._audience(before), self._audience(after)))

    def _undo(self, player: str | None, step: _Done | None) -> None:
        self.out.rule, who = "undo", player or "Someone"
        for n, roll in step.rolls if step else ():
            shown = " ".join(roll.labels or map(str, roll.faces or [roll.total]))
            self._say(f"{who} takes back a roll of {roll.button}, which gave {shown} at event {n}.", ev.CAUTION)
        if not (step and step.rolls):
            what = f"the step at event {step.n}" if step else "a step"
            self.out.cause = self._say(f"{who} takes back {what}.", "undone")

    def _play(self, happened: Happened, player: str | None) -> list[tuple[int, Roll]]:
        rolls = [(self._roll(roll, roll.player or player), roll) for roll in happened.rolls]
        before = len(self.out.events)
        if self.units:
            self.units.follow(happened.changes)
        told = any(isinstance(event, _TOLD) for event in self.out.events[before:])
        names = {name for change in happened.changes for piece in change if piece for name in _names(piece)}
        for line in happened.chat:
            repeats = (told and any(name in line.text for name in names)) or bool(
                happened.turn and happened.turn.name in line.text
            )
            self._chat(line, repeats)
        return rolls

    def _chat(self, line: Chat, repeats: bool) -> None:
        """A report that only repeats what the events say is kept, and left out of the story."""
        if line.player:
            self._say(f"{line.player}: {line.text}", "said", rule="chat")
        elif text := line.text.strip("* "):
            self._say(text, "_repeated" if repeats else "reported", rule="report")

    def _roll(self, roll: Roll, player: str | None) -> int:
        rule, out = self.out.button(roll.button), self.out
        side, sides = self._sides.of(player) or self._sides.named(UNCLAIMED), roll.sides or 0
        dice = 0 < len(roll.faces) <= limits.DICE and 2 <= sides <= limits.DIE_SIDES
        if not (dice and all(1 <= face <= sides for face in roll.faces)):
            self.not_understood["roll whose dice are not given one by one"] += 1
            return self._say(roll.line.strip("* ") or f"{roll.button}: {roll.total}", "reported", rule=rule)
        if roll.sides_assumed:
            self.not_understood[f"size of the dice of {roll.button}, taken to be {sides}"] += 1
        n = out.emit(
            ev.DiceRolled(
                cause=out.cause, rule=rule, side=side, player=player, sides=sides, faces=roll.faces, source="typed"
            )
        )
        if roll.labels or roll.total not in (None, sum(roll.faces)):
            shown = ", ".join(roll.labels) or str(roll.total)
            out.emit(ev.RuleApplied(cause=n, rule=rule, result="reported", text=f"The module reads it as {shown}."))
        return n

    def _turn(self, turn: Turn | None, *, moved_on: bool) -> None:
        """Turns only go forward here. A tracker that has no number counts one for each change."""
        state, phase = self.out.state, self.out.phase(turn)
        number = turn.number if turn and turn.number is not None and turn.number <= _LAST_TURN else None
        number = max(1, state.turn, state.turn + moved_on if number is None else number)
        if number > state.turn:
            self.out.emit(ev.TurnStarted(turn=number))
        elif phase == state.phase:
            return
        self.out.emit(ev.PhaseStarted(phase=phase))

    def _say(self, text: str, result: str, seen_by: Audience = None, rule: str | None = None) -> int:
        out = self.out
        return out.emit(
            ev.RuleApplied(cause=out.cause, rule=rule or out.rule, seen_by=seen_by, result=result, text=text)
        )

    def _where(self, piece: Piece) -> str:
        located = self.places.locate(piece.window, piece.x, piece.y) if self.places else None
        return located.name if located else piece.window or "no map"

    def _audience(self, piece: Piece | None) -> Audience:
        """With no module, nothing says which windows are private, so only the umpire is told of pieces."""
        return None if piece is None else self.units.audience(piece) if self.units else ()


def _names(piece: Piece) -> tuple[str, ...]:
    return (piece_name(piece), piece.mask_name) if piece.mask_name else (piece_name(piece),)
