"""How often each part of a plan was carried out and how often a bot undid what was tried: counts, results and words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from hotwash.replays.whatif.plan import LaterEdit, Part, PartOutcome

MOST_REASONS = 3


class Reason(TypedDict):
    text: str
    games: int


class PartResult(TypedDict):
    """What came of one later order or edit. An order is due once for each unit in each turn."""

    text: str
    name: str
    edit: bool
    given: int
    """The games in which it was given at least once."""
    reasons: list[Reason]
    """Why it was not, in the other games, commonest first."""
    times_due: int
    times_given: int
    missed_because: str | None
    """The commonest reason why it was due and not given, in the games that did give it."""
    arrived: int | None
    """The games in which every unit reached the place that it was to head for."""


@dataclass
class PartTally:
    totals: Counter[str] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)
    misses: Counter[str] = field(default_factory=Counter)

    def count(self, outcome: PartOutcome) -> None:
        if outcome.arrived is not None:
            self.totals.update(heads=1, arrived=int(outcome.arrived))
        if outcome.given:
            self.totals.update(games=1, times=outcome.given)
            self.misses.update(outcome.missed)
        else:
            self.reasons[commonest(Counter(outcome.missed))[0]["text"]] += 1

    def merge(self, later: "PartTally") -> None:
        self.totals.update(later.totals)
        self.reasons.update(later.reasons)
        self.misses.update(later.misses)

    def result(self, part: Part) -> PartResult:
        return {
            "text": part.text,
            "name": part.name,
            "edit": isinstance(part, LaterEdit),
            "given": self.totals["games"],
            "reasons": commonest(self.reasons),
            "times_due": self.totals["times"] + self.misses.total(),
            "times_given": self.totals["times"],
            "missed_because": next((reason["text"] for reason in commonest(self.misses)), None),
            "arrived": self.totals["arrived"] if self.totals["heads"] else None,
        }


def commonest(counts: Counter[str]) -> list[Reason]:
    """Ties go by the alphabet, so that the order does not depend on how the games were shared out."""
    return [{"text": text, "games": counts[text]} for text in sorted(counts, key=lambda text: (-counts[text], text))]


def reasons_text(reasons: Sequence[Reason]) -> str:
    listed = [f"{reason['text'].removesuffix('.')} ({reason['games']:,})." for reason in reasons[:MOST_REASONS]]
    more = len(reasons) - MOST_REASONS
    return " ".join(listed + [f"And {more:,} more."] * (more > 0))


def part_text(part: PartResult, games: int) -> str:
    """`From turn 6 on, Chalk 4: head for the exit. Given in 9 of 10 games (90%). ...`"""
    given, due, done = part["given"], part["times_due"], "Made" if part["edit"] else "Given"
    text = f"{part['name']}. {done} in {given:,} of {games:,} games ({given / games:.0%})."
    if part["reasons"]:
        text += f" Why not: {reasons_text(part['reasons'])}"
    if part["arrived"] is not None:
        text += f" Got there in {part['arrived']:,}."
    if part["missed_because"]:
        text += f" Missed {due - part['times_given']:,} of the {due:,} times that it was due."
        text += f" The commonest cause: {part['missed_because']}"
    return text
