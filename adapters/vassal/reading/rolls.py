"""The rolls in a step. Most have no command of their own, and are read from reports and properties."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from hotwash.adapters.vassal.reading.commands import Chat, DiceProperty, ShowFaces, Step, Undo
from hotwash.adapters.vassal.reading.module import DEFAULT_REPORT, Button, Module
from hotwash.adapters.vassal.reading.players import Player
from hotwash.adapters.vassal.reading.sequences import numbers
from hotwash.adapters.vassal.reading.text import read_back
from hotwash.domain import limits

_VASL = re.compile(r"\*\*\* \((.{1,40}? (DR|dr))\) ([1-6](?:,[1-6])?) \*\*\*[^<]{0,40}<(.{0,100}?)>")
_SIGNED = re.compile(r"<([^<>]{1,100})>")
_NOTATION = re.compile(r"(?<![a-z0-9])([0-9]{0,2}) ?d([0-9]{1,3})(?![0-9])", re.IGNORECASE)
_USUAL_SIDES = (6, 8, 10, 12, 20, 100)


@dataclass(frozen=True)
class Roll:
    button: str
    player: str | None
    sides: int | None
    """None if it is not known, or if the dice are special ones that differ."""
    faces: tuple[int, ...]
    """Every die, from 1 and before anything is added. Empty unless the files give them all."""
    total: int | None
    """As VASSAL gave it, with whatever the button adds."""
    line: str
    labels: tuple[str, ...] = ()
    sides_assumed: bool = False
    """Whether `sides` comes from the button's name or the faces seen, rather than from the module."""


@dataclass
class _Evidence:
    """What a step holds about one roll."""

    button: str
    report: Chat | None
    values: dict[str, tuple[int, ...]] = field(default_factory=dict)
    shown: tuple[int, ...] | None = None
    player: str | None = None
    is_vasl: bool = False


class RollReader:
    def __init__(self, module: Module | None, players: Iterable[Player], steps: Iterable[Step]) -> None:
        self._has_module = module is not None
        self._buttons = {button.name: button for button in module.buttons} if module else {}
        self._names = {player.side: player.name for player in players if player.side}
        self._names |= {player.name: player.name for player in players}
        # A die's size is assumed once for all the log. Roll by roll, a d10 would be a d6 whenever it rolled low.
        self._highest: dict[str, int] = defaultdict(int)
        for step in () if module else steps:
            for evidence in self._evidence(step):
                self._highest[evidence.button] = max((self._highest[evidence.button], *_unaided_faces(evidence)))

    def read(self, step: Step) -> tuple[tuple[Roll, ...], tuple[Chat, ...]]:
        """A step's rolls, and the chat that is not the report of one."""
        found = list(self._evidence(step))
        reports = {id(evidence.report) for evidence in found}
        chat = tuple(command for command in step if isinstance(command, Chat) and id(command) not in reports)
        return tuple(map(self._roll, found)), chat

    def _evidence(self, step: Step) -> Iterator[_Evidence]:
        """A button's report comes before its properties, and a special button's faces before both."""
        if step and isinstance(step[0], Undo):
            return
        found: list[_Evidence] = []
        report: Chat | None = None
        current: _Evidence | None = None
        for command in step:
            if isinstance(command, ShowFaces):
                found.append(current := _Evidence(command.button, None, shown=command.faces))
            elif isinstance(command, Chat) and command.player is None:
                report = command
                if current and current.shown is not None and current.report is None and not current.values:
                    current.report, report = command, None
                elif current := self._reported(command):
                    found.append(current)
                    report = None
            elif isinstance(command, DiceProperty):
                if current and current.values.get("line") == command.numbers and "result" not in current.values:
                    current.button = command.button  # buttons may share one wording
                if not (current and current.button == command.button and command.part not in current.values):
                    found.append(current := _Evidence(command.button, report))
                current.values[command.part], report = command.numbers, None
            else:
                current = report = None
        yield from filter(self._is_roll, found)

    def _reported(self, report: Chat) -> _Evidence | None:
        """The roll that a line tells of, by its wording alone. Old logs have nothing more."""
        if vasl := _VASL.match(report.text):
            return _Evidence(vasl[1], report, {"line": numbers(vasl[3])}, player=vasl[4], is_vasl=True)
        forms = [(button.name, button.format) for button in self._buttons.values() if not button.special]
        for name, form in (*forms, (None, DEFAULT_REPORT)):
            values = read_back("*" + form if form.startswith("*") else "* " + form, report.text)
            if not values or not (result := numbers(values.get("result", ""))):
                continue
            if name is None or values.get("name", name) == name:
                player = next(
                    (value for key, value in values.items() if key.lower() in ("playername", "playerid")), None
                )
                given = {"line": result, "raw": numbers(values.get("rawRolls", ""))}
                return _Evidence(values.get("name", name or ""), report, given, player=player)
        return None

    def _is_roll(self, evidence: _Evidence) -> bool:
        """A designer may name any property `combat_result`, so one of those is not enough by itself."""
        if evidence.shown is not None or "line" in evidence.values:
            return True
        if not evidence.values.get("result"):
            return False
        named = evidence.report is not None and evidence.button in evidence.report.text and not self._has_module
        return evidence.button in self._buttons or "keep" in evidence.values or named

    def _roll(self, evidence: _Evidence) -> Roll:
        line = evidence.report.text if evidence.report else ""
        roll = Roll(evidence.button, self._player(evidence.player, line), None, (), None, line)
        button = self._buttons.get(evidence.button)
        if evidence.shown is not None:
            return _special(roll, evidence, button)
        result = _result(evidence)
        if evidence.is_vasl:
            return replace(roll, sides=6, faces=result, total=sum(result))
        total = evidence.values.get("total", ())
        if button and not button.special:
            added = 0 if button.reports_total else button.add_to_total
            roll = replace(roll, total=total[0] if total else sum(result) + added, sides_assumed=button.asks)
            return _with_faces(roll, _faces(evidence, button), button.sides)
        faces = _unaided_faces(evidence)
        highest = max((self._highest[evidence.button], *faces))
        notation = _NOTATION.search(evidence.button)
        sides = int(notation[2]) if notation else next((size for size in _USUAL_SIDES if size >= highest), 0)
        roll = replace(roll, total=total[0] if total else sum(result), sides_assumed=True)
        # A button that has shown more than its die can adds something, and none of its numbers is a face.
        return _with_faces(roll, faces if highest <= sides else (), sides if notation or faces else 0)

    def _player(self, given: str | None, line: str) -> str | None:
        signed = given or next(iter(_SIGNED.findall(line)), None)
        if signed in self._names:
            return self._names[signed]
        named = {name for name in self._names.values() if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", signed or line)}
        return named.pop() if len(named) == 1 else signed


def _result(evidence: _Evidence) -> tuple[int, ...]:
    return evidence.values.get("result") or evidence.values.get("line", ())


def _faces(evidence: _Evidence, button: Button) -> tuple[int, ...]:
    if raw := evidence.values.get("raw"):
        return raw
    if button.keeps_some:  # the dice that were kept are not a fair sample
        return ()
    shown = evidence.values.get("summary", ()) if button.reports_total else _result(evidence)
    if not shown and button.dice == 1 and not button.asks:
        shown = (_result(evidence)[0] - button.add_to_total,)
    return tuple(value - button.plus for value in shown) if button.asks or len(shown) == button.dice else ()


def _unaided_faces(evidence: _Evidence) -> tuple[int, ...]:
    """With no module, a lone number may be one die or the sum of several."""
    result, notation = _result(evidence), _NOTATION.search(evidence.button)
    count = int(notation[1] or 1) if notation else None
    faces = result if len(result) > 1 else evidence.values.get("summary") or (result if count == 1 else ())
    return faces if count is None or not (notation and notation[1]) or len(faces) == count else ()


def _with_faces(roll: Roll, faces: tuple[int, ...], sides: int) -> Roll:
    if not 2 <= sides <= limits.DIE_SIDES:
        return replace(roll, sides_assumed=False)
    fit = len(faces) <= limits.DICE and all(1 <= face <= sides for face in faces)
    return replace(roll, sides=sides, faces=faces if fit else ())


def _special(roll: Roll, evidence: _Evidence, button: Button | None) -> Roll:
    shown, dice = evidence.shown or (), button.special if button else ()
    faces = tuple(index + 1 for index in shown)
    if len(dice) != len(shown) or not all(0 <= index < len(die) for index, die in zip(shown, dice, strict=True)):
        total = _result(evidence)
        return replace(roll, faces=faces if min(faces, default=0) > 0 else (), total=total[0] if total else None)
    up = [die[index] for index, die in zip(shown, dice, strict=True)]
    sizes = {len(die) for die in dice}
    return replace(
        roll,
        sides=sizes.pop() if len(sizes) == 1 else None,
        faces=faces,
        total=sum(face.value for face in up),
        labels=tuple(face.label or str(face.value) for face in up),
    )
