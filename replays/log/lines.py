"""One line of play, from the first event to a branch's last, with keyframes for seeking."""

from bisect import bisect_right
from collections import deque
from functools import cached_property

from hotwash.domain.engine.referee import Referee
from hotwash.domain.errors import Damaged, Impossible, Refused
from hotwash.domain.events import Event, GameStarted, StepEnded
from hotwash.domain.model import SPECTATOR, known, plain
from hotwash.domain.state import State
from hotwash.projections.views import advance, opening_of

CLOSEST_KEYFRAMES = 128
MOST_KEYFRAMES = 256
RECENT_FRAMES, RECENT_GAP = 4, 8


class Line:
    """A branch's events: number `n` is `events[n - 1]`. It grows in place as its game is played or refreshed."""

    def __init__(self, name: str, stream: str, events: list[Event], hashes: list[str]) -> None:
        self.name, self.stream, self.events, self.hashes = name, stream, events, hashes
        self._opening, self._looked_at = opening_of(events), len(events)
        self._keyframes = [State.start(self._opening)]
        self._recent: deque[State] = deque(maxlen=RECENT_FRAMES)
        """Positions that were lately sought, since play asks for the same few many times."""

    def __len__(self) -> int:
        return len(self.events)

    @property
    def opening(self) -> GameStarted:
        if self._looked_at < len(self):
            self._opening, self._looked_at = opening_of(self.events), len(self)
        return self._opening

    @cached_property
    def referee(self) -> Referee:
        """The rules are loaded only when something is to be played or judged."""
        return Referee(self.opening)

    def side(self, word: str | None) -> str | None:
        """A typed viewpoint, checked: a side's, the spectator's, or with None the umpire's."""
        return SPECTATOR if word and plain(word) == SPECTATOR else self.playing_side(word)

    def playing_side(self, word: str | None) -> str | None:
        """The same, for what a spectator cannot do, such as to score."""
        if word and plain(word) == SPECTATOR:
            sides = ", ".join(self.opening.rulebook.sides)
            raise Refused(f"Bots cannot play or score for a spectator. Name one of the sides: {sides}.")
        return None if word is None else known("side", word, self.opening.rulebook.sides)

    def state(self, n: int | None = None, side: str | None = None) -> State:
        """The state just after event `n`, or the last, as a side knew it. It is the caller's to change."""
        n = len(self) if n is None else n
        frames, gap = self._keyframes, max(CLOSEST_KEYFRAMES, len(self) // MOST_KEYFRAMES)
        keyframe = frames[bisect_right(frames, n, key=lambda frame: frame.n) - 1]
        recent = [frame for frame in tuple(self._recent) if frame.n <= n < frames[-1].n + gap]
        nearest = max((keyframe, *recent), key=lambda frame: frame.n)
        state = nearest.copy()
        try:
            while frames[-1].n + gap <= n:
                advance(state, self.events, frames[-1].n + gap)
                frames.append(state.copy())
            advance(state, self.events, n)
        except Impossible as cause:
            raise Damaged(f"The line {self.name} is damaged: {cause}. `hotwash verify` says more.") from None
        if n - nearest.n >= RECENT_GAP:
            self._recent.append(state.copy())
        return state if side is None else state.view(side)

    def step_start(self, n: int) -> int:
        """The last event, at or before `n`, after which a step begins."""
        while n > 1 and not isinstance(self.events[n - 1], StepEnded):
            n -= 1
        return n

    def has(self, n: int, digest: str) -> bool:
        return 0 < n <= len(self) and self.hashes[n - 1].startswith(digest)

    def shared_with(self, other: "Line") -> int:
        """The number of the last event that two lines have in common."""
        numbers = range(min(len(self), len(other)))
        return bisect_right(numbers, False, key=lambda index: self.hashes[index] != other.hashes[index])
