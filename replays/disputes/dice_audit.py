"""Checks dice and dice keys against the one rule that makes a die legitimate.

An engine die is legitimate on a line if it is what the line's key gives at that event, where the key is the seed's
until a fork in the line's own ancestry derives the next, or if a correction in that ancestry carried it, once, from the
same question on a line that parted from this one no earlier than such a correction, and it was legitimate there.
"""

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple, TypeAlias

from hotwash.domain import events as ev
from hotwash.domain.engine import dice
from hotwash.replays.log.event_tree import EventTree, Node
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import ROOT, BranchForked

Chance: TypeAlias = ev.DiceRolled | ev.CardDrawn

SEED_EVENT = 2


class NewKey(NamedTuple):
    """A legitimate change of key. `tries` counts the dice that it replaced as the first; a what-if's has no bound."""

    fork: BranchForked
    tries: int | None


class DiceAudit:
    """Checks the rolls and keys of any line of one game. Each event is given with the stream that holds it there."""

    def __init__(self, log: GameLog, tree: EventTree) -> None:
        self._forks, self._events, self._nodes = log.journal.forks, log.streams.events, tree.nodes
        self._siblings = Counter(fork.hash for fork in self._forks.values())
        self._derived: dict[tuple[str, str], dict[str, int]] = {}
        second = self._events[ROOT][SEED_EVENT - 1 : SEED_EVENT]
        self._seed = next((event.key for event in second if isinstance(event, ev.DiceKeyed)), None)

    def fault(self, node: Node, stream: str, key: str | None, over: bool) -> str | None:
        """What is wrong with an event, given the key before it. Only the rules know a deck, so they check draws."""
        event, fork = node.event, self._forks.get(stream)
        if isinstance(event, ev.DiceKeyed):
            return self._key_fault(node.n, event, stream, key)
        if fork and node.n == self._key_due(fork):
            if fork.n == 1 and self._seed:
                return "This game began with a seed, and no line of it is without one."
            if key and not over and fork.why != "import":
                return "A line that leaves another in a seeded game begins with a new key."
        if isinstance(event, Chance) and event.original is not None:
            return self._carry_fault(node, event, stream)
        if key and isinstance(event, ev.DiceRolled) and event.source == "engine":
            faces = dice.seeded_faces(key, node.n, event)
            return None if faces == event.faces else f"The seed gives {_spaced(faces)}."
        return None

    def new_key(self, n: int, event: ev.DiceKeyed, stream: str, before: str | None) -> NewKey | None:
        """The fork that this key belongs to, if it does."""
        fork = self._forks.get(stream)
        if fork is None or n != self._key_due(fork):
            return None
        if event.key.startswith(dice.WHAT_IF) or event.redeal:
            return NewKey(fork, None) if fork.why == "what-if" and event.key.startswith(dice.WHAT_IF) else None
        keys = self._first_keys if fork.n == 1 else self._keys_after(before, fork) if before else {}
        return NewKey(fork, keys[event.key]) if event.key in keys else None

    @cached_property
    def what_ifs(self) -> set[str]:
        """The streams whose key goes back to a what-if's, which anyone can choose, and not to the seed."""
        found = set[str]()
        for stream, fork in self._forks.items():
            key = self._opening_key(stream) if fork.n == 1 else None
            if fork.why == "what-if" or fork.parent in found or (key and self._first_keys.get(key) is None):
                found.add(stream)
        return found

    def original(self, event: ev.Event) -> Node | None:
        """The event that a roll or draw says it was carried from."""
        return self._nodes.get(getattr(event, "original", None) or "")

    def _key_fault(self, n: int, event: ev.DiceKeyed, stream: str, before: str | None) -> str | None:
        if self.new_key(n, event, stream, before):
            return None
        if event.key.startswith(dice.WHAT_IF) or event.redeal:
            return "A what-if's key belongs only at the start of a saved what-if."
        if (stream, n) == (ROOT, SEED_EVENT):
            return None
        if before is None and self._seed is None:
            return "A game that began with no seed is never given one."
        return "A new key comes only where this line itself leaves another, and follows from the key before it."

    def _key_due(self, fork: BranchForked) -> int:
        """The end of a step that new rules had to close may come between a fork and its key."""
        closed = any(getattr(event, "closed", None) == "rules-changed" for event in self._events[fork.stream][:1])
        return fork.n + 1 + (closed and fork.n > 1)

    def _keys_after(self, key: str, fork: BranchForked) -> dict[str, int]:
        """Each key that a fork at this place may have, with the try that it stands for."""
        if (key, fork.hash) not in self._derived:
            tries = {dice.derive_key(key, fork.n, k): k + 2 for k in range(self._siblings[fork.hash])}
            self._derived[key, fork.hash] = tries
        return self._derived[key, fork.hash]

    def _opening_key(self, stream: str) -> str | None:
        return next((event.key for event in self._events[stream][:1] if isinstance(event, ev.DiceKeyed)), None)

    @cached_property
    def _first_keys(self) -> dict[str, int | None]:
        """The keys that a fork at event 1 may have. It has none before it, so it derives from another event 2."""
        allowed: dict[str, int | None] = {}
        for fork in (fork for fork in self._forks.values() if fork.n == 1):
            if self._seed and not allowed:
                allowed |= self._keys_after(self._seed, fork)
            key = self._opening_key(fork.stream) or ""
            if key in allowed or (fork.why == "what-if" and key.startswith(dice.WHAT_IF)):
                base = allowed.get(key)
                later = self._keys_after(key, fork).items()
                allowed |= {new: base and tries for new, tries in later if tries > (base or 0)}
        return allowed

    def _carry_fault(self, node: Node, event: Chance, stream: str) -> str | None:
        source, fork = self.original(event), self._forks.get(stream)
        if source is None or not isinstance(original := source.event, Chance):
            return "It is said to be carried over, and this game has no such roll or draw on any line."
        uses = (use for use in (source, *self._uses[source]) if use is not node and node.contains(use))
        if earlier := next(uses, None):
            return f"It repeats event {earlier.n}, and a roll or draw is used only once on a line."
        if fork is None or fork.why != "correction" or not source.contains(self._first_correction[stream]):
            return "It is said to be carried over, and no correction on the way to this line left that roll behind."
        if original.original is not None or _identity(original) != _identity(event):
            shown = _spaced(original.faces) if isinstance(original, ev.DiceRolled) else original.card
            return f"It is said to be carried from event {source.n} of another line, which is a different one: {shown}."
        return None

    @cached_property
    def _uses(self) -> dict[Node, list[Node]]:
        found = defaultdict(list)
        for node in self._nodes.values():
            if source := self.original(node.event):
                found[source].append(node)
        return found

    @cached_property
    def _first_correction(self) -> dict[str, Node]:
        """For each stream, the event after which its ancestry was first corrected."""
        found: dict[str, Node] = {}
        for stream, fork in self._forks.items():
            here = self._nodes.get(fork.hash) if fork.why == "correction" else None
            if first := found.get(fork.parent) or here:
                found[stream] = first
        return found


def question_of(key: str | None) -> list[str]:
    """A question's key without its step's number, which a correction may shift."""
    parts = (key or "").split("/", 3)
    return parts[:2] + parts[3:]


def _identity(event: Chance) -> list[object]:
    """What a carried roll or draw shares with its original."""
    fields = ("type", "rule", "side", "unit", "against", "sides", "each", "faces", "deck", "card", "source")
    opposed = getattr(event, "opposed", None)
    return [
        question_of(event.key),
        opposed and (opposed.dice, opposed.side),
        *(getattr(event, field, None) for field in fields),
    ]


def _spaced(faces: tuple[int, ...]) -> str:
    return " ".join(map(str, faces))
