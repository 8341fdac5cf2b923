"""What `review`, `hint` and the rating of an order return. Figures are points of final lead, with 95% intervals."""

from typing import Literal, TypeAlias, TypedDict

from hotwash.projections.statistics import Estimate
from hotwash.replays.review.moments import Kind
from hotwash.replays.whatif.alternatives import Viewpoint

Cause: TypeAlias = Kind | Literal["mixed"]
MainCause: TypeAlias = Literal["choices", "dice", "both", "inconclusive"]

# `from` and `as` are keywords, so they cannot be declared in a class.
Span = TypedDict("Span", {"from": int, "to": int})
"""From just after one event to just after another."""
_KnownAs = TypedDict("_KnownAs", {"as": str | None})


class CurvePoint(Estimate):
    """The expected final lead just after event `n`."""

    n: int
    turn: int


class OrderEvent(TypedDict):
    """An event with no number. It also has those fields of its own type that are set, as in `domain/events.py`."""

    type: str


class ShownOrder(TypedDict):
    """An order as people read it, and as a page draws it."""

    text: str
    unit: str | None
    events: list[OrderEvent]
    """From its first word to the end of its step. An order that was not played has generated dice."""


class ObjectiveChances(TypedDict):
    """The share of games in which an objective is met, after each of two orders."""

    side: str
    text: str
    played: float
    better: float


class Mistake(_KnownAs):
    """An order for which a better was found. `whatif --at AT --try PLAYED --try BETTER` plays both.

    `as` names the side if it was judged with what it could not know drawn afresh, which `whatif --as` does too.
    """

    n: int
    turn: int
    side: str
    at: int
    question: str
    played: str
    better: str
    gain: float
    """For the side that gave the order."""
    low: float
    high: float
    games: int
    played_order: ShownOrder
    better_order: ShownOrder
    objectives: list[ObjectiveChances]
    """Those whose chance the better order clearly changes."""
    repeats: int | None
    """The `n` of a worse mistake that forgoes the same objective. The ledger counts only that one."""


class Ledger(TypedDict):
    """The first five add up to `final`. In a game that is not over, that is what is expected now."""

    expected: float
    choices: float
    dice: float
    umpire: float
    unexplained: float
    final: float


class RollWorth(TypedDict):
    """A roll or a draw of this `side`, and what it did to the lead that is measured."""

    n: int
    turn: int
    side: str
    text: str
    worth: float


class LostObjective(Span):
    """An objective that was not met, and the stretch in which its chance fell most."""

    side: str
    objective: str
    n: int | None
    """The mistake that cost it, or else the stretch's main event. None if no stretch stands out."""
    turn: int | None
    before: float
    after: float
    """Its chance at each end of the stretch; or, for a mistake, after the better order and after the one played."""
    cause: Cause | None
    text: str


class Effort(Viewpoint):
    """Whose lead was measured, and by what games."""

    side: str
    measure: str
    playouts: int
    unfinished: int
    fault: str | None
    """The first fault in a rule, with its file and line."""
    stopped: bool
    seed: int
    bots: dict[str, str]
    method: str
    seconds: float


class Review(Effort):
    over: bool
    verdict: MainCause
    headline: str
    """The verdict in a few words, with which `text` begins. It is empty if the review was stopped."""
    text: str
    mistakes: list[Mistake]
    """Worst first."""
    ledger: Ledger
    curve: list[CurvePoint]
    luckiest: list[RollWorth]
    unluckiest: list[RollWorth]
    objectives: list[LostObjective]
    spread: float
    """The standard deviation of the final lead in bots' games, as a scale for the other figures."""
    orders: int
    """How many orders were looked at."""
    games: int
    """The games played from each evenly spaced point of the curve."""
    caveat: str | None
    """Why bots' games of this scenario say little about people's, if that is so."""


class RatedOrder(ShownOrder):
    """An order, and the final lead that its side can expect after it."""

    words: str
    value: float
    low: float | None
    high: float | None
    gain: Estimate
    """Game by game: in a hint over the sensible bot's order, and in a rating over the order that was played."""


class Hint(Effort):
    """The best orders just after event `n`."""

    n: int
    question: str
    orders: list[RatedOrder]
    """Best first. The sensible bot's own is among them."""
    own: str | None
    """The words of the sensible bot's order."""
    clear: bool
    """Whether the first is clearly better than the sensible bot's."""
    games: int
    text: str


class Rating(Effort):
    """Another order in the place of the one that was given just after event `at`."""

    at: int
    order: RatedOrder
    against_better: Estimate | None
    """Its gain over the review's better order, if that was given."""
    verdict: Literal["best", "better", "unclear", "worse"]
    """Against the order that was played. `best` is better, and not clearly short of the review's."""
    games: int
    text: str
