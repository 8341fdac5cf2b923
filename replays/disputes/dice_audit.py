"""Checks that engine dice follow from the seed, that carried rolls match their originals, and that dice keys chain."""

from collections import Counter
from functools import cached_property

from hotwash.domain import events as ev
from hotwash.domain.engine import dice
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import ROOT
from hotwash.replays.log.lines import Line

SEED_EVENT = 2


class DiceAudit:
    """Checks one line's rolls and dice keys. Each check returns what is wrong, or None."""

    def __init__(self, log: GameLog, line: Line) -> None:
        self._log, self._line = log, line
        self._forks = Counter(fork.hash for fork in log.journal.forks.values())
        self._what_ifs = {fork.n + 1 for fork in log.journal.ancestry(line.stream) if fork.why == "what-if"}
        self._carried: dict[str, int] = {}

    def key(self, n: int, event: ev.DiceKeyed, before: str | None) -> str | None:
        if event.key.startswith(dice.WHAT_IF) or event.redeal:
            sound = n in self._what_ifs and event.key.startswith(dice.WHAT_IF)
            return None if sound else "A what-if's key belongs only at the start of a saved what-if."
        if before is None:
            return None if n == SEED_EVENT else "A game that began with no seed is never given one."
        # The end of a step that new rules had to close may come between a fork and its key.
        for fork in range(max(n - 2, 1), n):
            if event.key in (dice.derive_key(before, fork, k) for k in range(self._forks[self._line.hashes[fork - 1]])):
                return None
        return "A new key comes only where a branch begins, and follows from the key before it."

    def chance(self, n: int, event: ev.DiceRolled | ev.CardDrawn, key: str | None) -> str | None:
        """A seeded draw is not checked here, since only the rules know which cards were left."""
        if event.original is not None:
            return self._original(n, event, event.original)
        faces = _seeded(n, event, key)
        return faces and f"The seed gives {faces}."

    def _original(self, n: int, event: ev.DiceRolled | ev.CardDrawn, digest: str) -> str | None:
        if digest not in self._originals:
            return "It is said to be carried over, and this game has no such roll or draw on any line."
        stream, at, original = self._originals[digest]
        if self._line.has(at, digest) or self._carried.setdefault(digest, n) != n:
            return f"It repeats event {self._carried.get(digest, at)}, and a roll or draw is used only once on a line."
        if original.original is not None or _identity(original) != _identity(event):
            shown = _spaced(original.faces) if isinstance(original, ev.DiceRolled) else original.card
            return f"It is said to be carried over from event {at} of another line, which is a different one: {shown}."
        faces = _seeded(at, original, self._key_at(stream, at))
        return faces and f"It is carried over from event {at} of another line, where the seed gives {faces}."

    @cached_property
    def _originals(self) -> dict[str, tuple[str, int, ev.DiceRolled | ev.CardDrawn]]:
        streams, journal = self._log.streams, self._log.journal
        found = {}
        for stream in (ROOT, *journal.forks):
            streams.check(stream)
            for row, event in zip(streams.rows[stream], streams.events[stream], strict=False):
                if isinstance(event, ev.DiceRolled | ev.CardDrawn):
                    found[row.hash] = stream, journal.start(stream) + row.version, event
        return found

    @cached_property
    def _keys(self) -> dict[str, list[tuple[int, str]]]:
        start = self._log.journal.start
        return {
            stream: [(n, e.key) for n, e in enumerate(events, start(stream) + 1) if isinstance(e, ev.DiceKeyed)]
            for stream, events in self._log.streams.events.items()
        }

    def _key_at(self, stream: str, n: int) -> str | None:
        forks = self._log.journal.forks
        while not (keys := [key for at, key in self._keys.get(stream, ()) if at <= n]) and stream in forks:
            stream, n = forks[stream].parent, forks[stream].n
        return keys[-1] if keys else None


def _seeded(n: int, event: ev.DiceRolled | ev.CardDrawn, key: str | None) -> str | None:
    """The faces that the seed gives, if they are not those logged."""
    if key is None or event.source != "engine" or not isinstance(event, ev.DiceRolled):
        return None
    faces = dice.numbers(key, dice.label(key, n, event.key), len(event.faces), event.sides)
    return None if faces == event.faces else _spaced(faces)


def _identity(event: ev.DiceRolled | ev.CardDrawn) -> list[object]:
    """What a carried roll or draw shares with its original."""
    fields = ("type", "rule", "side", "unit", "against", "sides", "faces", "deck", "card", "source")
    return [getattr(event, field, None) for field in fields]


def _spaced(faces: tuple[int, ...]) -> str:
    return " ".join(map(str, faces))
