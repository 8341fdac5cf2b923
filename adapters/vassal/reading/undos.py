"""Which step each undo takes back. A log does not say, so it is the latest one that the undo mirrors."""

from hotwash.adapters.vassal.reading.commands import AddPiece, ChangePiece, Chat, Move, Remove, SetStack, Step, Undo
from hotwash.adapters.vassal.reading.decoding import UNDONE
from hotwash.adapters.vassal.reading.text import plain_text

_FURTHEST = 100
"""How many steps that it does not mirror an undo may pass over, such as other players' chat."""


def linked(steps: list[Step]) -> tuple[Step, ...]:
    """The steps, with each undo headed by the index of what it takes back, and without the lines that it repeats."""
    result = list(steps)
    targets: dict[int, int] = {}
    undone: set[int] = set()
    latest = -1
    for index, step in enumerate(steps):
        if not any(isinstance(command, Undo) or _repeats(command) for command in step):
            latest = index
            continue
        candidates = range(latest, max(-1, latest - _FURTHEST), -1)
        mirrored = _mirrored(step)
        target = next((at for at in candidates if at not in undone and _matches(mirrored, steps[at])), None)
        if target is not None:
            # Undos in a row go further and further back, and may take back an earlier undo.
            targets[index], latest = target, target - 1
            undone.add(target)
            undone.discard(targets.get(target, -1))
        result[index] = (Undo(step=target), *(command for command in step if not isinstance(command, (Undo, Chat))))
    return tuple(result)


def _repeats(command: object) -> bool:
    return isinstance(command, Chat) and command.player is None and command.text.startswith(UNDONE)


def _mirrored(undo: Step) -> tuple[list[str], set[str]]:
    return [line.removeprefix(UNDONE) for line in _lines(undo) if line.startswith(UNDONE)], _touched(undo)


def _matches(mirrored: tuple[list[str], set[str]], step: Step) -> bool:
    (lines, touched), own = mirrored, _touched(step)
    if (touched or own) and touched.isdisjoint(own):
        return False
    typed = [plain_text(chat.text) for chat in step if isinstance(chat, Chat) and chat.player is not None]
    if typed:  # the repeat shows the speaker as the module does, which may not be by name
        return bool(lines) and plain_text(lines[0]).endswith(typed[-1])
    return sorted(lines) == sorted(_lines(step)) or (not lines and bool(touched))


def _lines(step: Step) -> list[str]:
    return [chat.text for chat in step if isinstance(chat, Chat) and chat.player is None]


def _touched(step: Step) -> set[str]:
    return {command.id for command in step if isinstance(command, (AddPiece, ChangePiece, Move, Remove, SetStack))}
